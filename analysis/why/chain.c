/* The tree grows breadth first, so that a limit cuts off the remotest causes. A cause must come
 * before its effect, so no notes can lead it in a circle. */
#include "analysis/why/chain.h"

#include <inttypes.h>

#include "analysis/story/notes.h"
#include "analysis/why/links.h"
#include "analysis/why/step.h"

enum { MOST_STEPS = 500, MOST_DEPTH = 100, MOST_CAUSES = 25, MOST_CAUSES_OF_THE_FIRST = 250 };

/* A step whose causes are still to be found. */
typedef struct {
    witness who;
    const decision_log_line *line; /* NULL for a change of the world. */
    json_t *step;
    size_t depth;
    /* Of a message, if the step above is a note that was told in it; and of its reason. */
    witness hearer;
    const decision_log_line *heard;
    uint32_t change;
} bud;

typedef struct {
    testimony *heard;
    VEC(bud) buds;
    names followed; /* The addresses of notes and changes. */
    size_t steps;
    bool is_cut;
    bool has_prompt; /* Prompts are long, so only the nearest is given. */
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
    witness teller = decision_pages_open(self->heard->decisions, note->origin);
    const decision_log_line *sent = decision_log_find_message(teller.book, note->message_id);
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
    vec_push(&self->buds,
             (bud){teller, sent, step, effect->depth + 1, effect->who, .heard = effect->line});
}

static bool is_repeat(tree *self, const bud *effect, const void *address) {
    uint32_t known = names_count(&self->followed);
    bool is_known =
        names_add_bytes(&self->followed, (const void *)&address, sizeof address) < known;
    if (is_known)
        json_object_set_new(effect->step, "repeat", json_true());
    return is_known;
}

/* NULL unless the step is about one hearer's part of a message. */
static const Wits__Note *note_heard(tree *self, const bud *effect) {
    return effect->heard ? decision_log_note(effect->hearer.book, effect->heard, &self->memory)
                         : NULL;
}

static void grow_note(tree *self, const bud *effect) {
    const Wits__Note *note = decision_log_note(effect->who.book, effect->line, &self->memory);
    const Wits__Note *heard = note_heard(self, effect);
    if (note->change_case == WITS__NOTE__CHANGE_CONSULTATION && !self->has_prompt) {
        json_t *whole = json_object();
        note_kind_of(note)->add_json(whole, note);
        json_object_set_new(effect->step, "consultation", whole);
        self->has_prompt = true;
    }
    bool was_told = note->message_id && *note->origin;
    if ((!was_told && note->n_causes == 0) || (!heard && is_repeat(self, effect, effect->line)))
        return;
    if (was_told && has_room(self, effect, 1))
        attach_message(self, effect, note);
    for (size_t i = 0; i < note->n_causes && has_room(self, effect, note->n_causes - i); i++) {
        const decision_log_line *cause = decision_log_find_note(effect->who.book, note->causes[i]);
        if (cause && heard &&
            !links_bear_on(decision_log_note(effect->who.book, cause, &self->memory), heard))
            continue;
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
    Wits__Message *message = decision_log_message(effect->who.book, effect->line, &self->memory);
    const Wits__Note *heard = note_heard(self, effect);
    bool is_excerpt = heard && links_narrow(message, heard);
    links_stated(effect->who, effect->line, &self->linked);
    bool is_inferred = self->linked.count == 0;
    if (is_inferred)
        links_to_beliefs(effect->who, effect->line, message, heard, &self->linked);
    if (self->linked.count == 0)
        links_to_wish_to_speak(effect->who, effect->line, &self->linked);
    size_t first = self->buds.count;
    attach_linked(self, effect, is_inferred);
    for (size_t i = first; is_excerpt && !is_inferred && i < self->buds.count; i++) {
        self->buds.items[i].hearer = effect->hearer;
        self->buds.items[i].heard = effect->heard;
    }
}

static void grow_action(tree *self, const bud *effect) {
    note_range notes = decision_log_notes_at(effect->who.book, effect->line->tick);
    vec_each (line, &notes)
        vec_push(&self->linked, line);
    attach_linked(self, effect, true);
}

/* The decision that began the actor's last action before this tick. */
static void attach_deed(tree *self, const bud *effect, const char *actor, uint64_t tick) {
    bud deed = *effect;
    deed.who = decision_pages_open(self->heard->decisions, actor);
    size_t count = tick > 0 ? decision_log_count_until(&deed.who.book->actions, tick - 1) : 0;
    if (count == 0 || !has_room(self, effect, 1))
        return;
    const decision_log_line *action = &deed.who.book->actions.items[count - 1];
    const decision_log_line *intent = decision_log_find_intent(deed.who.book, action->tick);
    attach_note(self, &deed, intent ? intent : action);
}

static void grow_change(tree *self, const bud *effect) {
    const change_log *world = &self->heard->world;
    const world_change *change = &world->changes.items[effect->change];
    const Wits__Event *event = change_log_event(world, effect->change, &self->memory);
    const char *actor = event->cause ? event->cause->actor : event->agent;
    id_list causes = {0};
    change_log_list_causes(world, effect->change, &causes);
    if ((*actor || causes.count > 0) && !is_repeat(self, effect, change)) {
        attach_deed(self, effect, actor, change->tick);
        for (size_t i = 0; i < causes.count && has_room(self, effect, causes.count - i); i++)
            vec_push(&self->buds,
                     (bud){.step = attach(self, effect, step_for_change(world, causes.items[i])),
                           effect->depth + 1,
                           .change = causes.items[i]});
    }
    vec_free(&causes);
}

static json_t *follow(testimony *heard, bud root, bool *is_cut) {
    static void (*const growers[])(tree *, const bud *) = {
        [LINE_NOTE] = grow_note, [LINE_MESSAGE] = grow_message, [LINE_ACTION] = grow_action};
    tree self = {heard, .steps = 1};
    vec_push(&self.buds, root);
    for (size_t i = 0; i < self.buds.count; i++) {
        bud next = self.buds.items[i]; /* A copy, as the list grows. */
        arena_reset(&self.memory);
        (next.line ? growers[next.line->kind] : grow_change)(&self, &next);
    }
    *is_cut = self.is_cut;
    vec_free(&self.buds);
    vec_free(&self.linked);
    names_free(&self.followed);
    arena_free(&self.memory);
    return root.step;
}

json_t *chain_follow_line(testimony *heard, witness asked, const decision_log_line *line,
                          bool *is_cut) {
    return follow(heard, (bud){asked, line, .step = step_for_line(asked, line)}, is_cut);
}

json_t *chain_follow_change(testimony *heard, uint32_t change, bool *is_cut) {
    return follow(heard, (bud){.step = step_for_change(&heard->world, change), .change = change},
                  is_cut);
}
