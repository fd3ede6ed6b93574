/* Speech reaches those in the same place and within earshot at the moment when it is spoken. */
#include "world/encoding.h"
#include "world/state.h"

static void bounce(world *self, uint32_t agent, const Wits__Message *message) {
    Wits__Bounce *lost = wire_new(&self->tick_memory, bounce);
    lost->message_id = message->id;
    lost->cause = WITS__BOUNCE_CAUSE__BOUNCE_CAUSE_OUT_OF_EARSHOT;
    lost->to = message->to;
    lost->conversation = message->conversation;
    lost->copies = 1;
    Wits__Percept *percept = body_percept(self, agent);
    wire_append(&self->tick_memory, percept, bounces, lost);
    world_add_event(self, "bounce", agent, (entity){0})->bounce = lost;
}

/* Returns whether it reached whom it was meant for, or anyone if it named nobody. */
static bool speak(world *self, uint32_t agent, Wits__Message *message, const id_list *listeners) {
    Wits__Event *event = world_add_event(self, "say", agent, (entity){0});
    event->message = message;
    self->draft.count = 0;
    wire_add_message(&self->draft, TAG_PERCEPT_MESSAGES, &message->base);
    slice *words = arena_take(&self->tick_memory, sizeof *words);
    *words = world_keep_draft(self);
    entity meant = world_find(self, message->to);
    bool reached = false;
    vec_each (listener, listeners) {
        body *hearer = body_alert(self, *listener);
        arena_append(&self->tick_memory, hearer->heard, hearer->heard_count, words);
        wire_append(&self->tick_memory, event, recipients, wire_text(hearer->id.name));
        reached |= !*message->to || entity_equal(meant, an_agent(*listener));
    }
    if (!reached && *message->to)
        bounce(self, agent, message);
    return reached;
}

failure speech_carry(world *self, uint32_t agent, const Wits__Decision *decision) {
    if (decision->n_messages == 0)
        return FAILURE_NOTHING_TO_SAY;
    failure unmet = condition_obstacle(self, agent, VERB_SAY,
                                       world_find(self, decision->messages[0]->to), (entity){0});
    if (unmet)
        return unmet;
    const body *speaker = &self->bodies[agent];
    id_list *listeners = &self->scratch;
    listeners->count = 0;
    nearby_find_all(world_crowd_in(self, speaker->place), speaker->position,
                    self->scenario->settings.earshot, &self->neighbours);
    vec_each (other, &self->neighbours)
        if (other->id != agent)
            vec_push(listeners, other->id);
    sort_ids(listeners, &self->spare_ids);
    bool all_reached = true;
    for (size_t i = 0; i < decision->n_messages; i++)
        all_reached &= speak(self, agent, decision->messages[i], listeners);
    return all_reached ? NO_FAILURE : FAILURE_NOT_HEARD;
}
