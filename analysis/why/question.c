#include "analysis/why/question.h"

#include "analysis/why/fit.h"
#include "common/base/text.h"

enum { MOST_OTHERS = 10, MOST_OF_ONE_SORT = 4, MOST_REPEATS = 2 };

typedef struct {
    const decision_log_line *line;
    bool is_answer; /* It meets every word, and in time. */
    bool is_late;
    unsigned score;
    topic_rank rank;
    uint32_t topic; /* Lines with one verb and subject share it. */
} candidate;

typedef struct {
    const decision_log *book;
    wording asked;
    uint64_t tick;
    /* Names and verbs, each with the last type that the agent gave it, or NULL. */
    names known;
    text_list types;
    names type_names, topics;
    VEC(candidate) found;
    arena scratch;
} inquiry;

/* An act names only its target, so its type comes from the sighting before. */
static void recall_type(inquiry *self, topic *about) {
    uint32_t subject = names_add(&self->known, about->subject);
    if (about->rank == TOPIC_ACT)
        names_add(&self->known, about->verbs);
    vec_extend(&self->types, names_count(&self->known));
    const char **type = &self->types.items[subject];
    if (*about->type && *about->subject && about->rank != TOPIC_ROUTINE)
        *type = names_text(&self->type_names, names_add(&self->type_names, about->type));
    else if (!*about->type && *type)
        about->type = *type;
}

static void consider(inquiry *self, const decision_log_line *line) {
    arena_reset(&self->scratch);
    topic about = topic_of(self->book, line, &self->scratch);
    recall_type(self, &about);
    bool is_open = wording_is_open(&self->asked);
    bool is_late = line->tick > self->tick;
    fit how = wording_fit(&self->asked, &about);
    if (is_open ? is_late : how.score == 0)
        return;
    bool is_wanted = about.rank != TOPIC_ACT || !self->asked.is_about_a_belief;
    const char *name = *about.subject ? about.subject : *about.type ? about.type : about.details[0];
    uint32_t key =
        names_add(&self->topics, arena_format(&self->scratch, "%s %s", about.verbs,
                                              about.rank == TOPIC_ACT ? about.subject : name));
    /* What it holds last is what it believes, however that came about. */
    topic_rank rank = self->asked.is_about_a_belief ? MIN(about.rank, TOPIC_BELIEF) : about.rank;
    vec_push(&self->found, (candidate){line, how.is_whole && is_wanted && !is_late, is_late,
                                       how.score, rank, key});
}

static int best_first(const void *left, const void *right) {
    const candidate *a = left;
    const candidate *b = right;
    if (a->is_answer != b->is_answer)
        return COMPARE(b->is_answer, a->is_answer);
    if (a->score != b->score)
        return COMPARE(b->score, a->score);
    if (a->rank != b->rank)
        return COMPARE(b->rank, a->rank);
    if (a->is_late != b->is_late)
        return COMPARE(a->is_late, b->is_late);
    /* The nearest to the tick that was asked about. */
    return a->is_late ? COMPARE(a->line->offset, b->line->offset)
                      : COMPARE(b->line->offset, a->line->offset);
}

/* A few of each sort, each on another topic, but for earlier times of the answer itself. */
static void choose_others(const inquiry *self, reading *out) {
    bool is_open = wording_is_open(&self->asked);
    size_t *of_topic = memory_new(names_count(&self->topics), sizeof *of_topic);
    size_t of_sort[UINT8_MAX + 1] = {0};
    vec_each (each, &self->found) {
        bool is_rival = each->is_answer && 2 * each->score >= self->found.items[0].score;
        if (out->others.count == MOST_OTHERS || (out->best && !is_rival))
            break;
        bool may_repeat = out->best && !is_open && each->topic == self->found.items[0].topic;
        if (of_topic[each->topic]++ > (may_repeat ? MOST_REPEATS : 0) || each->line == out->best)
            continue;
        if (of_sort[each->line->change]++ < MOST_OF_ONE_SORT)
            vec_push(&out->others, each->line);
    }
    free(of_topic);
}

static char *respell(inquiry *self, const char *words) {
    char *rest = arena_text(&self->scratch, words);
    for (const char *word; (word = strsep(&rest, " "));) {
        if (!wording_needs(&self->asked, word) || names_find(&self->known, word) != NONE ||
            names_find(&self->type_names, word) != NONE)
            continue;
        suggestion hint = {.typed = word};
        vec_each (name, &self->known.entries)
            suggestion_consider(&hint, name->text);
        vec_each (name, &self->type_names.entries)
            suggestion_consider(&hint, name->text);
        if (hint.best && *hint.best && text_is_printable(hint.best))
            return memory_copy_text(hint.best);
    }
    return NULL;
}

static void gather(inquiry *self) {
    vec_each (line, &self->book->notes)
        consider(self, line);
    vec_each (line, &self->book->messages)
        consider(self, line);
    vec_each (line, &self->book->actions)
        if (!decision_log_find_intent(self->book, line->tick))
            consider(self, line);
    vec_sort(&self->found, best_first);
}

static void inquiry_free(inquiry *self) {
    wording_free(&self->asked);
    names_free(&self->known);
    names_free(&self->type_names);
    names_free(&self->topics);
    vec_free(&self->types);
    vec_free(&self->found);
    arena_free(&self->scratch);
}

static void suggest_anything(witness asked, uint64_t tick, line_list *out) {
    reading open = {0};
    question_read(asked, "", tick, &open, &(error){{0}});
    if (open.best)
        vec_push(out, open.best);
    vec_each (other, &open.others)
        vec_push(out, *other);
    reading_free(&open);
}

bool question_read(witness asked, const char *words, uint64_t tick, reading *out, error *err) {
    inquiry self = {asked.book, .tick = tick};
    bool is_read = wording_init(&self.asked, words, asked.name, err);
    if (is_read) {
        gather(&self);
        if (self.found.count > 0 && self.found.items[0].is_answer) {
            out->best = self.found.items[0].line;
            out->score = self.found.items[0].score;
        } else {
            out->spelling = respell(&self, words);
        }
        choose_others(&self, out);
        if (self.found.count == 0 && !wording_is_open(&self.asked))
            suggest_anything(asked, tick, &out->others);
    }
    inquiry_free(&self);
    return is_read;
}

void reading_free(reading *self) {
    vec_free(&self->others);
    free(self->spelling);
}
