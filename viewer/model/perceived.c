/* The frame store of a world that cannot be recomputed: each thing as it was last perceived. */
#include "common/base/text.h"
#include "viewer/model/frame_recorder.h"

static void move_agent(frame_recorder *self, uint32_t agent, uint32_t place,
                       const Wits__Point *position) {
    place = place == NONE ? frame_recorder_agent(self, agent).place - 1 : place;
    if (!position || place == NONE)
        return;
    pose taken = frame_recorder_pose_at(self, place, point_from_wire(position));
    frame_store_set(&self->tracks[TRACK_AGENTS], agent, &taken);
}

static void see_thing(frame_recorder *self, const Wits__Thing *thing) {
    if (!*thing->place || names_find(&self->set.agents, thing->name) != NONE)
        return;
    uint32_t object =
        scenery_object(&self->set, thing->name, (prop){thing->type, thing->size, NULL, NONE});
    object_pose before = frame_recorder_object(self, object);
    object_pose taken = before;
    taken.at = frame_recorder_pose_at(self, scenery_place(&self->set, thing->place),
                                      point_from_wire(thing->position));
    const char *container = thing->n_inside > 0 ? thing->inside[0] : "";
    const char *holder = *thing->held_by ? thing->held_by : *thing->on ? thing->on : container;
    const char *placed = *thing->held_by ? "held" : *thing->on ? "on" : "in";
    frame_recorder_dress(self, &taken, placed, holder, thing->color, thing->lid);
    taken.at.state = before.at.state;
    taken.color = thing->color_unseen ? before.color : taken.color;
    frame_store_set(&self->tracks[TRACK_OBJECTS], object, &taken);
}

static void take_percept(frame_recorder *self, uint32_t agent, slice bytes) {
    arena_reset(&self->memory);
    const Wits__Percept *percept = wire_decode(&self->memory, percept, bytes);
    if (!percept || agent == NONE)
        return;
    move_agent(self, agent,
               percept->entered ? scenery_describe_place(&self->set, percept->entered) : NONE,
               percept->position);
    for (size_t i = 0; i < percept->n_things; i++)
        see_thing(self, percept->things[i]);
}

static void take_event(frame_recorder *self, const Wits__Event *event) {
    uint32_t agent = names_find(&self->set.agents, event->agent);
    if (agent != NONE && *event->place)
        move_agent(self, agent, scenery_place(&self->set, event->place), event->position);
    uint32_t object = names_find(&self->set.object_names, event->object);
    if (object == NONE)
        return;
    object_pose taken = frame_recorder_object(self, object);
    if (*event->state)
        taken.at.state = scenery_word(&self->set, event->state, taken.at.state);
    frame_store_set(&self->tracks[TRACK_OBJECTS], object,
                    text_equal(event->kind, "remove") ? &(object_pose){0} : &taken);
}

/* What is held goes along, though nobody is told so on the way. */
static void carry_things(frame_recorder *self) {
    for (uint32_t object = 0; object < self->set.objects.count; object++) {
        object_pose thing = frame_recorder_object(self, object);
        uint32_t agent =
            thing.holder ? names_find(&self->set.agents, names_text(&self->set.words, thing.holder))
                         : NONE;
        if (agent == NONE)
            continue;
        uint32_t state = thing.at.state;
        thing.at = frame_recorder_agent(self, agent);
        thing.at.state = state;
        frame_store_set(&self->tracks[TRACK_OBJECTS], object, &thing);
    }
}

static void take_away(frame_recorder *self, const uint32_t *rows, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (scenery_agent_in(&self->set, rows[i]) != NONE)
            frame_store_set(&self->tracks[TRACK_AGENTS], scenery_agent_in(&self->set, rows[i]),
                            &(pose){0});
}

static void take_batch(frame_recorder *self, const Wits__Batch *batch) {
    for (size_t i = 0; i < batch->n_events; i++)
        take_event(self, batch->events[i]);
    for (packed_reader piece = {.packed = packed_is_sound(batch->percepts) ? batch->percepts
                                                                           : NULL};
         packed_next(&piece);)
        take_percept(self, scenery_agent_in(&self->set, piece.agent), piece.bytes);
    take_away(self, batch->left, batch->n_left);
    take_away(self, batch->removed, batch->n_removed);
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
