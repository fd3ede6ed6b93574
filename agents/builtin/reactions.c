/* Reactions. One starts for each match as it comes true, and not again while that stays true. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"
#include "common/logic/print.h"
#include "common/wire/sensations.h"

/* What starts this soon after coming in is the place's doing. */
enum { TICKS_FROM_THE_DOOR = 10 };

typedef struct {
    uint32_t index;
    bool may_start;
    names holding; /* The matches that it has started for, and that still hold. */
    intention *out;
    bool has_started;
} review;

/* If the same thing drives it off whenever it comes in, the place is as bad as one that hurts. */
static void count_alarm(mind *self, const char *alarm, const char *title) {
    intention *broken_off = &self->task;
    if (self->memory.now > self->memory.entered + TICKS_FROM_THE_DOOR)
        return;
    const char *here =
        mind_phrase(self, "%s\n%s", atlas_place_name(&self->memory, self->memory.here), alarm);
    if (broken_off->last_alarm && text_equal(broken_off->last_alarm, here) &&
        broken_off->last_alarm_visit != self->memory.entered && !intention_is_at_rest(broken_off))
        hazard_add(self, self->memory.here, NONE, mind_phrase(self, "\"%s\"", title));
    text_replace(&broken_off->last_alarm, here);
    broken_off->last_alarm_visit = self->memory.entered;
}

static uint64_t note_feeling(mind *self, const Wits__Reaction *reaction) {
    buffer words = {0};
    sensations_add_words(&words, reaction->feels, reaction->n_feels);
    Wits__Note *note = NOTE(&self->memory.notes, REMARK, SEEN);
    note->remark = wire_text(mind_phrase(self, "it feels %s", buffer_text(&words)));
    vec_free(&words);
    return note->id;
}

/* `asked` is NULL for a reaction to feelings alone. */
static void consider(mind *self, review *so_far, inquiry *asked, const term *values) {
    const Wits__Reaction *reaction = wits_profile(self->agent)->reactions[so_far->index];
    buffer match = {0};
    for (uint32_t i = 0; asked && i < asked->query.head.count; i++) {
        print_constant(&match, &self->commons->words,
                       term_resolve(asked->query.head.args[i], values));
        buffer_add_text(&match, ",");
    }
    bool is_new = names_find(&self->answered.items[so_far->index], buffer_text(&match)) == NONE;
    if (!is_new || (so_far->may_start && !so_far->has_started))
        names_add(&so_far->holding, buffer_text(&match));
    if (is_new && so_far->may_start && !so_far->has_started) {
        Wits__Task *task =
            task_bind(self, reaction->task,
                      mind_list_values(self, asked ? &asked->query : &(rule){0}, values));
        *so_far->out = (intention){
            FOR_A_REACTION, so_far->index, .own_copy = wire_clone(&task->base),
            .note = asked ? mind_note_match(self, &asked->verdicts, &asked->query, values)
                          : note_feeling(self, reaction)};
        so_far->has_started = true;
        count_alarm(self, mind_phrase(self, "%u %s", so_far->index, buffer_text(&match)),
                    task->title);
    }
    vec_free(&match);
}

static void consider_matches(mind *self, review *so_far, const Wits__Goal *when) {
    inquiry asked;
    error err;
    if (!inquiry_open(self, &asked, when, 1, &err)) {
        wits_fail(self->agent, err.message);
        return;
    }
    facts matches = {0};
    term *values = rule_new_bindings(&asked.query);
    model_collect(partial_truths(asked.verdicts.beliefs), &asked.query, values, &matches);
    const relation *rows = facts_relation(&matches, 0);
    for (uint32_t row = rows ? rows->count : 0; row-- > 0;) {
        for (uint32_t i = 0; i < rows->arity; i++)
            values[term_variable_index(asked.query.head.args[i])] = relation_row(rows, row)[i];
        consider(self, so_far, &asked, values);
    }
    if (!judgement_is_sound(&asked.verdicts, &err))
        wits_fail(self->agent,
                  mind_phrase(self, "a reaction's `when` cannot be judged: %s", err.message));
    free(values);
    facts_free(&matches);
    inquiry_close(&asked);
    mind_watch_the_clock(self, when->query);
    mind_watch_the_clock(self, when->rules);
}

bool reactions_review(mind *self, intention *out) {
    const Wits__Profile *profile = wits_profile(self->agent);
    review so_far = {.out = out};
    vec_extend(&self->answered, profile->n_reactions);
    for (; so_far.index < profile->n_reactions; so_far.index++) {
        const Wits__Reaction *reaction = profile->reactions[so_far.index];
        bool is_felt =
            reaction->n_feels == 0 ||
            (self->senses && sensorium_count_felt(self->senses, reaction->feels,
                                                  reaction->n_feels) == reaction->n_feels);
        so_far.may_start = self->task.purpose < FOR_A_REACTION || so_far.index < self->task.index;
        so_far.holding = (names){0};
        if (is_felt && reaction->when)
            consider_matches(self, &so_far, reaction->when);
        else if (is_felt)
            consider(self, &so_far, NULL, NULL);
        names_free(&self->answered.items[so_far.index]);
        self->answered.items[so_far.index] = so_far.holding;
    }
    return so_far.has_started;
}
