/* The tree grows breadth first, so that a limit cuts off the remotest causes. A cause must come
 * before its effect, so no notes can lead it in a circle. */
#include "analysis/why/chain.h"

#include <inttypes.h>

#include "analysis/why/links.h"

enum { MOST_STEPS = 500, MOST_DEPTH = 100, MOST_CAUSES = 25, MOST_CAUSES_OF_THE_FIRST = 250 };

/* A step whose causes are still to be found. */
typedef struct {
    witness who;
    const decision_log_line *line;
    json_t *step;
    size_t depth;
    /* Of a message, if the step above is a note that was told in it. */
    witness hearer;
    const decision_log_line *heard;
} bud;

typedef struct {
    const names *agents;
    decision_pages *kept;
    VEC(bud) buds;
    names followed; /* The addresses of notes. */
    size_t steps;
    bool is_cut;
    line_list linked;
    arena memory; /* For one bud. */
} tree;

/* If not, `wanted` causes are counted as left out. */
static bool has_room(tree *self, const bud *effect, size_t wanted) {
    size_t causes = json_array_size(json_object_get(effect->step, "causes"));
    if (self->steps < MOST_STEPS && effect->depth < MOST_DEPTH &&
        causes < (effect->depth == 0 ? MOST_CAUSES_OF_THE_FIRST : MOST_CAUSES))
        return true;
    json_int_t before = json_integer_value(json_object_get(effect->step, "more"));
    json_object_set_new(effect->step, "more", json_integer(before + (json_int_t)wanted));
    self->is_cut = true;
    return false;
}

static json_t *attach(tree *self, const bud *effect, json_t *cause) {
    json_array_append_new(json_object_get(effect->step, "causes"), cause);
    self->steps++;
    return cause;
}

static json_t *attach_note(tree *self, const bud *effect, const decision_log_line *line) {
    json_t *step = attach(self, effect, step_for_line(effect->who, line));
    vec_push(&self->buds, (bud){effect->who, line, step, .depth = effect->depth + 1});
    return step;
}

static void attach_linked(tree *self, const bud *effect, bool is_inferred) {
    for (size_t i = 0; i < self->linked.count && has_room(self, effect, self->linked.count - i);
         i++) {
        json_t *step = attach_note(self, effect, self->linked.items[i]);
        if (is_inferred)
            json_object_set_new(step, "inferred", json_true());
    }
    self->linked.count = 0;
}

static void attach_missing(tree *self, const bud *effect, const char *words) {
    attach(self, effect, step_for_missing(effect->who, effect->line->tick, words));
}

static void attach_message(tree *self, const bud *effect, const Wits__Note *note) {
    uint32_t number = names_find(self->agents, note->origin);
    witness teller = {0};
    const decision_log_line *sent = NULL;
    if (number != NONE) {
        teller =
            (witness){names_text(self->agents, number), decision_pages_open(self->kept, number)};
        sent = decision_log_find_message(teller.book, note->message_id);
    }
    if (!sent || sent->tick >= effect->line->tick) {
        attach_missing(self, effect,
                       arena_format(&self->memory,
                                    "cites message %" PRIu64 " of %s, which had not been sent",
                                    note->message_id, note->origin));
        return;
    }
    Wits__Message *message = decision_log_message(teller.book, sent, &self->memory);
    bool is_excerpt = links_narrow(message, note);
    json_t *step = attach(self, effect, step_for_message(teller, sent, message, is_excerpt));
    vec_push(&self->buds, (bud){teller, sent, step, effect->depth + 1, effect->who, effect->line});
}

static void grow_note(tree *self, const bud *effect) {
    const Wits__Note *note = decision_log_note(effect->who.book, effect->line, &self->memory);
    bool was_told = note->message_id && *note->origin;
    if (!was_told && note->n_causes == 0)
        return;
    uint32_t known = names_count(&self->followed);
    if (names_add_bytes(&self->followed, (const void *)&effect->line, sizeof(void *)) < known) {
        json_object_set_new(effect->step, "repeat", json_true());
        return;
    }
    if (was_told && has_room(self, effect, 1))
        attach_message(self, effect, note);
    for (size_t i = 0; i < note->n_causes && has_room(self, effect, note->n_causes - i); i++) {
        const decision_log_line *cause = decision_log_find_note(effect->who.book, note->causes[i]);
        if (cause && cause < effect->line)
            attach_note(self, effect, cause);
        else
            attach_missing(self, effect,
                           arena_format(&self->memory,
                                        "cites note %" PRIu64 ", which it had not made",
                                        note->causes[i]));
    }
    if (note->change_case == WITS__NOTE__CHANGE_TASK)
        links_to_attempts(effect->who, effect->line, note, &self->linked);
    attach_linked(self, effect, true);
}

static void grow_message(tree *self, const bud *effect) {
    links_stated(effect->who, effect->line, &self->linked);
    bool is_inferred = self->linked.count == 0;
    if (is_inferred) {
        Wits__Message *message =
            decision_log_message(effect->who.book, effect->line, &self->memory);
        const Wits__Note *heard =
            effect->heard ? decision_log_note(effect->hearer.book, effect->heard, &self->memory)
                          : NULL;
        if (heard)
            links_narrow(message, heard);
        links_to_beliefs(effect->who, effect->line, message, heard, &self->linked);
        if (self->linked.count == 0)
            links_to_wish_to_speak(effect->who, effect->line, &self->linked);
    }
    attach_linked(self, effect, is_inferred);
}

static void grow_action(tree *self, const bud *effect) {
    note_range notes = decision_log_notes_at(effect->who.book, effect->line->tick);
    vec_each (line, &notes)
        vec_push(&self->linked, line);
    attach_linked(self, effect, true);
}

json_t *chain_follow(const names *agents, decision_pages *kept, witness asked,
                     const decision_log_line *line, bool *is_cut) {
    static void (*const growers[])(tree *, const bud *) = {
        [LINE_NOTE] = grow_note, [LINE_MESSAGE] = grow_message, [LINE_ACTION] = grow_action};
    tree self = {agents, kept, .steps = 1};
    json_t *root = step_for_line(asked, line);
    vec_push(&self.buds, (bud){asked, line, .step = root});
    for (size_t i = 0; i < self.buds.count; i++) {
        bud next = self.buds.items[i]; /* A copy, as the list grows. */
        arena_reset(&self.memory);
        growers[next.line->kind](&self, &next);
    }
    *is_cut = self.is_cut;
    vec_free(&self.buds);
    vec_free(&self.linked);
    names_free(&self.followed);
    arena_free(&self.memory);
    return root;
}
