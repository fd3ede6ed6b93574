/* The frame store of a world that cannot be recomputed: each thing as it was last perceived. */
#include "common/base/text.h"
#include "viewer/model/frame_recorder.h"

static void move_agent(frame_recorder *self, uint32_t agent, uint32_t place,
                       const Wits__Point *position) {
    place = place == NONE ? frame_store_pose(&self->shot, agent).place - 1 : place;
    if (position && place != NONE)
        frame_store_set_pose(&self->shot, agent,
                             frame_recorder_pose_at(self, place, point_from_wire(position)));
}

static void see_thing(frame_recorder *self, const Wits__Thing *thing) {
    if (!*thing->place || names_find(self->set.agents, thing->name) != NONE)
        return;
    uint32_t actor = frame_recorder_object_actor(
        self, scenery_object(&self->set, thing->name, thing->type, thing->size));
    pose before = frame_store_pose(&self->shot, actor);
    pose taken = frame_recorder_pose_at(self, scenery_place(&self->set, thing->place),
                                        point_from_wire(thing->position));
    const char *container = thing->n_inside > 0 ? thing->inside[0] : "";
    const char *holder = *thing->held_by ? thing->held_by : *thing->on ? thing->on : container;
    const char *placed = *thing->held_by ? "held" : *thing->on ? "on" : "in";
    frame_recorder_dress(self, &taken, before, placed, holder, thing->color, thing->lid);
    taken.state = before.state;
    taken.color = thing->color_unseen ? before.color : taken.color;
    frame_store_set_pose(&self->shot, actor, taken);
}

static void take_percept(frame_recorder *self, uint32_t agent, slice bytes) {
    arena_reset(&self->memory);
    const Wits__Percept *percept = wire_decode(&self->memory, percept, bytes);
    if (!percept || agent >= names_count(self->set.agents))
        return;
    move_agent(self, agent,
               percept->entered ? scenery_describe_place(&self->set, percept->entered) : NONE,
               percept->position);
    for (size_t i = 0; i < percept->n_things; i++)
        see_thing(self, percept->things[i]);
}

static void take_event(frame_recorder *self, const Wits__Event *event) {
    uint32_t agent = names_find(self->set.agents, event->agent);
    if (agent != NONE && *event->place)
        move_agent(self, agent, scenery_place(&self->set, event->place), event->position);
    uint32_t object = names_find(&self->set.object_names, event->object);
    if (object == NONE)
        return;
    uint32_t actor = frame_recorder_object_actor(self, object);
    pose taken = frame_store_pose(&self->shot, actor);
    if (*event->state)
        taken.state = frame_store_word(&self->shot, event->state, taken.state);
    frame_store_set_pose(&self->shot, actor, text_equal(event->kind, "remove") ? (pose){0} : taken);
}

/* What is held goes along, though nobody is told so on the way. */
static void carry_things(frame_recorder *self) {
    for (uint32_t object = 0; object < self->set.objects.count; object++) {
        pose thing = frame_store_pose(&self->shot, frame_recorder_object_actor(self, object));
        uint32_t agent =
            thing.holder ? names_find(self->set.agents, names_text(&self->shot.words, thing.holder))
                         : NONE;
        if (agent == NONE)
            continue;
        pose carrier = frame_store_pose(&self->shot, agent);
        thing.place = carrier.place;
        thing.x = carrier.x;
        thing.y = carrier.y;
        thing.z = carrier.z;
        frame_store_set_pose(&self->shot, frame_recorder_object_actor(self, object), thing);
    }
}

static void take_batch(frame_recorder *self, const Wits__Batch *batch) {
    for (size_t i = 0; i < batch->n_events; i++)
        take_event(self, batch->events[i]);
    for (packed_reader piece = {.packed = packed_is_sound(batch->percepts) ? batch->percepts
                                                                           : NULL};
         packed_next(&piece);)
        take_percept(self, piece.agent, piece.bytes);
    for (size_t i = 0; i < batch->n_left; i++)
        if (batch->left[i] < names_count(self->set.agents))
            frame_store_set_pose(&self->shot, batch->left[i], (pose){0});
    if (batch->changes.len > 0)
        carry_things(self);
}

void frame_recorder_take_perceived(frame_recorder *self, const Wits__Record *record) {
    if (record->kind_case == WITS__RECORD__KIND_BATCH)
        take_batch(self, record->batch);
    for (size_t i = 0; record->kind_case == WITS__RECORD__KIND_STATE && i < record->state->n_things;
         i++)
        see_thing(self, record->state->things[i]);
}
