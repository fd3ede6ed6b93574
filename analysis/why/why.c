#include "analysis/why/why.h"

#include <inttypes.h>

#include "analysis/why/chain.h"
#include "analysis/why/question.h"
#include "analysis/why/step.h"
#include "common/base/text.h"

struct why {
    story *told;
    testimony heard;
};

why *why_open(const char *folder, error *err) {
    story *told = story_open(folder, err);
    if (!told)
        return NULL;
    why *self = memory_new(1, sizeof *self);
    self->told = told;
    self->heard.decisions = decision_pages_new(story_agents(told));
    return self;
}

void why_close(why *self) {
    if (!self)
        return;
    decision_pages_destroy(self->heard.decisions);
    change_log_free(&self->heard.world);
    story_close(self->told);
    free(self);
}

void why_add_record(why *self, const Wits__Record *record) {
    if (record->kind_case == WITS__RECORD__KIND_ROUND) {
        decision_pages_add_round(self->heard.decisions, record->round);
    } else if (record->kind_case == WITS__RECORD__KIND_BATCH) {
        decision_pages_add_births(self->heard.decisions, record->batch);
        change_log_add(&self->heard.world, record->batch);
    }
}

bool why_catch_up(why *self, error *err) {
    for (const Wits__Record *record; (record = story_next_record(self->told));)
        why_add_record(self, record);
    return story_is_sound(self->told, err);
}

story *why_story(const why *self) {
    return self->told;
}

/* Fails unless it is an agent, or something has happened to it. */
static bool open_witness(why *self, const char *typed, witness *out, error *err) {
    decision_pages_tidy(self->heard.decisions);
    const names *known[] = {decision_pages_agents(self->heard.decisions),
                            &self->heard.world.subjects};
    arena memory = {0};
    uint32_t found = NONE;
    for (size_t i = 0; i < COUNT_OF(known) && found == NONE; i++)
        if ((found = names_find(known[i], text_composed(&memory, typed))) != NONE)
            *out = decision_pages_open(self->heard.decisions, names_text(known[i], found));
    arena_free(&memory);
    if (found != NONE)
        return true;
    suggestion hint = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        vec_each (name, &known[i]->entries)
            suggestion_consider(&hint, name->text);
    }
    error_set(err, "this run has no agent named \"%s\", and nothing of that name changed", typed);
    suggestion_explain(&hint, err, "`wits log` shows what happened");
    return false;
}

static json_t *answer_with(why *self, witness asked, const reading *meant) {
    json_t *others = json_array();
    vec_each (other, &meant->others)
        json_array_append_new(others, step_for_line(asked, *other));
    bool is_cut = false;
    json_t *answer =
        meant->best ? chain_follow_line(&self->heard, asked, meant->best, &is_cut) : NULL;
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

static json_t *answer_with_change(why *self, uint32_t change) {
    bool is_cut;
    json_t *answer = chain_follow_change(&self->heard, change, &is_cut);
    return json_pack("{so sb s[]}", "answer", answer, "cut", is_cut, "others");
}

/* The decision that began the action which this event tells of, or NULL. A walk may have been ended
 * by the action after it. */
static const decision_log_line *find_deed(witness doer, uint64_t tick, const Wits__Event *event) {
    const char *verb = text_equal(event->kind, "failed")  ? event->verb
                       : text_equal(event->kind, "enter") ? "go"
                                                          : event->kind;
    size_t count = tick > 0 ? decision_log_count_until(&doer.book->actions, tick - 1) : 0;
    size_t reach = text_equal(event->kind, "go") ? 2 : 1;
    const decision_log_line *found = NULL;
    arena memory = {0};
    for (size_t back = 1; !found && back <= MIN(reach, count); back++) {
        const decision_log_line *action = &doer.book->actions.items[count - back];
        if (text_equal(decision_log_action(doer.book, action, &memory)->verb, verb))
            found = action;
    }
    arena_free(&memory);
    const decision_log_line *intent =
        found ? decision_log_find_intent(doer.book, found->tick) : NULL;
    return intent ? intent : found;
}

json_t *why_entry(why *self, const story_entry *entry, error *err) {
    const Wits__Event *event = entry->event;
    if (entry->note)
        return why_note(self, entry->agent, entry->note->id, err);
    if (event && event->message && !event->bounce)
        return why_message(self, entry->agent, event->message->id, err);
    decision_pages_tidy(self->heard.decisions);
    witness doer = decision_pages_open(self->heard.decisions, entry->agent);
    reading meant = {.best = event && !event->cause ? find_deed(doer, entry->tick, event) : NULL};
    uint32_t change =
        event && !meant.best ? change_log_find(&self->heard.world, entry->tick, event) : NONE;
    return change == NONE ? answer_with(self, doer, &meant) : answer_with_change(self, change);
}

/* Of what it did and what happened to it, the one that the words fit better. */
static json_t *answer_either(why *self, witness asked, const reading *meant, wording *words,
                             uint64_t tick) {
    id_list changes = {0};
    unsigned score = words->is_about_a_belief
                         ? 0
                         : change_log_search(&self->heard.world, asked.name, words, tick, &changes);
    bool is_of_world = changes.count > 0 && (!meant->best || score > meant->score);
    json_t *answer =
        is_of_world ? answer_with_change(self, changes.items[0]) : answer_with(self, asked, meant);
    for (size_t i = is_of_world; i < changes.count; i++)
        json_array_append_new(json_object_get(answer, "others"),
                              step_for_change(&self->heard.world, changes.items[i]));
    vec_free(&changes);
    return answer;
}

json_t *why_ask(why *self, const char *subject, const char *words, uint64_t tick, error *err) {
    witness asked;
    wording parsed = {0};
    reading meant = {0};
    bool is_read = open_witness(self, subject, &asked, err) &&
                   wording_init(&parsed, words, asked.name, err) &&
                   question_read(asked, words, tick, &meant, err);
    json_t *answer = is_read ? answer_either(self, asked, &meant, &parsed, tick) : NULL;
    wording_free(&parsed);
    reading_free(&meant);
    return answer;
}
