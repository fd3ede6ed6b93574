/* The film of a world that cannot be recomputed: each thing as it was last perceived. */
#include "cli/view/camera.h"
#include "common/text.h"

static void move_agent(camera *self, uint32_t agent, uint32_t place, const Wits__Point *position) {
    place = place == NONE ? film_pose(&self->shot, agent).place - 1 : place;
    if (position && place != NONE)
        film_set_pose(&self->shot, agent, camera_pose_at(self, place, point_from_wire(position)));
}

static void see_thing(camera *self, const Wits__Thing *thing) {
    if (!*thing->place || names_find(self->set.agents, thing->name) != NONE)
        return;
    uint32_t actor = camera_object_actor(
        self, scenery_object(&self->set, thing->name, thing->type, thing->size));
    pose before = film_pose(&self->shot, actor);
    pose taken = camera_pose_at(self, scenery_place(&self->set, thing->place),
                                point_from_wire(thing->position));
    const char *container = thing->n_inside > 0 ? thing->inside[0] : "";
    const char *holder = *thing->held_by ? thing->held_by : *thing->on ? thing->on : container;
    const char *relation = *thing->held_by ? "held" : *thing->on ? "on" : "in";
    camera_dress(self, &taken, before, relation, holder, thing->color, thing->lid);
    taken.state = before.state;
    taken.color = thing->color_unseen ? before.color : taken.color;
    film_set_pose(&self->shot, actor, taken);
}

static void take_percept(camera *self, uint32_t agent, slice bytes) {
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

static void take_event(camera *self, const Wits__Event *event) {
    uint32_t agent = names_find(self->set.agents, event->agent);
    if (agent != NONE && *event->place)
        move_agent(self, agent, scenery_place(&self->set, event->place), event->position);
    uint32_t object = names_find(&self->set.object_names, event->object);
    if (object == NONE)
        return;
    uint32_t actor = camera_object_actor(self, object);
    pose taken = film_pose(&self->shot, actor);
    if (*event->state)
        taken.state = film_word(&self->shot, event->state, taken.state);
    film_set_pose(&self->shot, actor, text_equal(event->kind, "remove") ? (pose){0} : taken);
}

/* What is held goes along, though nobody is told so on the way. */
static void carry_things(camera *self) {
    for (uint32_t object = 0; object < self->set.objects.count; object++) {
        pose thing = film_pose(&self->shot, camera_object_actor(self, object));
        uint32_t agent =
            thing.holder ? names_find(self->set.agents, names_text(&self->shot.words, thing.holder))
                         : NONE;
        if (agent == NONE)
            continue;
        pose carrier = film_pose(&self->shot, agent);
        thing.place = carrier.place;
        thing.x = carrier.x;
        thing.y = carrier.y;
        thing.z = carrier.z;
        film_set_pose(&self->shot, camera_object_actor(self, object), thing);
    }
}

static void take_batch(camera *self, const Wits__Batch *batch) {
    for (size_t i = 0; i < batch->n_events; i++)
        take_event(self, batch->events[i]);
    for (packed_reader piece = {.packed = packed_is_sound(batch->percepts) ? batch->percepts
                                                                           : NULL};
         packed_next(&piece);)
        take_percept(self, piece.agent, piece.bytes);
    for (size_t i = 0; i < batch->n_left; i++)
        if (batch->left[i] < names_count(self->set.agents))
            film_set_pose(&self->shot, batch->left[i], (pose){0});
    if (batch->changes.len > 0)
        carry_things(self);
}

void camera_take_perceived(camera *self, const Wits__Record *record) {
    if (record->kind_case == WITS__RECORD__KIND_BATCH)
        take_batch(self, record->batch);
    for (size_t i = 0; record->kind_case == WITS__RECORD__KIND_STATE && i < record->state->n_things;
         i++)
        see_thing(self, record->state->things[i]);
}
