#include "analysis/why/why.h"

#include <inttypes.h>

#include "analysis/why/chain.h"
#include "analysis/why/question.h"

struct why {
    story *told;
    decision_pages *kept;
};

why *why_open(const char *folder, error *err) {
    story *told = story_open(folder, err);
    if (!told)
        return NULL;
    why *self = memory_new(1, sizeof *self);
    self->told = told;
    self->kept = decision_pages_new(names_count(story_agents(told)));
    return self;
}

void why_close(why *self) {
    if (!self)
        return;
    decision_pages_destroy(self->kept);
    story_close(self->told);
    free(self);
}

void why_add_round(why *self, const Wits__Round *round) {
    decision_pages_add_round(self->kept, round);
}

bool why_catch_up(why *self, error *err) {
    for (const Wits__Record *record; (record = story_next_record(self->told));)
        if (record->kind_case == WITS__RECORD__KIND_ROUND)
            why_add_round(self, record->round);
    return story_is_sound(self->told, err);
}

story *why_story(const why *self) {
    return self->told;
}

/* Fails if the run has no such agent. */
static bool open_witness(why *self, const char *typed, witness *out, error *err) {
    decision_pages_tidy(self->kept);
    const char *name;
    if (!story_find_agent(self->told, typed, &name, err))
        return false;
    *out = (witness){name,
                     decision_pages_open(self->kept, names_find(story_agents(self->told), name))};
    return true;
}

static json_t *answer_with(why *self, witness asked, const reading *meant) {
    json_t *others = json_array();
    vec_each (other, &meant->others)
        json_array_append_new(others, step_for_line(asked, *other));
    bool is_cut = false;
    json_t *answer = meant->best ? chain_follow(story_agents(self->told), self->kept, asked,
                                                meant->best, &is_cut)
                                 : NULL;
    return json_pack("{so* sb so ss*}", "answer", answer, "cut", is_cut, "others", others,
                     "spelling", meant->spelling);
}

json_t *why_note(why *self, const char *agent, uint64_t note, error *err) {
    witness asked;
    if (!open_witness(self, agent, &asked, err))
        return NULL;
    const decision_log_lines *notes = &asked.book->notes;
    const decision_log_line *line = decision_log_find_note(asked.book, note);
    if (line)
        return answer_with(self, asked, &(reading){.best = line});
    if (notes->count == 0)
        error_set(err, "%s made no notes", asked.name);
    else
        error_set(err, "%s made no note %" PRIu64 "; its last is %" PRIu64, asked.name, note,
                  vec_last(notes)->id);
    return NULL;
}

json_t *why_message(why *self, const char *agent, uint64_t message, error *err) {
    witness asked;
    if (!open_witness(self, agent, &asked, err))
        return NULL;
    const decision_log_line *line = decision_log_find_message(asked.book, message);
    if (line)
        return answer_with(self, asked, &(reading){.best = line});
    error_set(err, "%s sent no message %" PRIu64, asked.name, message);
    return NULL;
}

json_t *why_ask(why *self, const char *agent, const char *words, uint64_t tick, error *err) {
    witness asked;
    reading meant = {0};
    if (!open_witness(self, agent, &asked, err) || !question_read(asked, words, tick, &meant, err))
        return NULL;
    json_t *answer = answer_with(self, asked, &meant);
    reading_free(&meant);
    return answer;
}
