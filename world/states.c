/* Smart objects' states, which actions and time change. */
#include "common/base/text.h"
#include "world/state.h"

const object_state *object_state_of(const world *self, uint32_t index) {
    const nature *smart = self->objects[index].spec->smart;
    return smart ? &smart->states[self->objects[index].state] : NULL;
}

static const char *color_in(const world *self, uint32_t index, const object_state *state) {
    return state->color ? state->color : self->objects[index].spec->color;
}

void object_enter_state(world *self, uint32_t index, uint32_t state) {
    object *changed = &self->objects[index];
    const object_state *before = object_state_of(self, index);
    changed->state = state;
    const object_state *now = object_state_of(self, index);
    changed->state_ends = now->lasts ? self->tick + now->lasts : 0;
    if (now->lasts)
        heap_push(&self->state_timers, (int64_t)changed->state_ends, index);
    if ((before->color || now->color) &&
        !text_equal(color_of(self, changed), color_in(self, index, now)))
        world_set(self, an_object(index), "color", constant_atom(color_in(self, index, now)));
    if (now->name)
        world_set(self, an_object(index), STATE_ATTRIBUTE, constant_atom(now->name));
    uint32_t within = world_place_of(self, an_object(index));
    if (within != NONE)
        world_disturb(self, within);
}

static void change_state(world *self, uint32_t index, uint32_t state, uint32_t agent) {
    object_enter_state(self, index, state);
    world_add_event(self, "change", agent, an_object(index))->state =
        wire_text(object_state_of(self, index)->name);
}

void objects_age(world *self) {
    while (self->state_timers.count > 0 &&
           (uint64_t)self->state_timers.items[0].key <= self->tick) {
        uint32_t index = heap_pop(&self->state_timers).id;
        if (self->objects[index].state_ends == self->tick &&
            self->objects[index].parent.kind != NOWHERE)
            change_state(self, index, object_state_of(self, index)->becomes, NONE);
    }
}

const response *object_response(const world *self, entity target, uint32_t verb) {
    const object_state *now = target.kind == AN_OBJECT ? object_state_of(self, target.index) : NULL;
    for (size_t i = 0; now && i < now->response_count; i++)
        if (now->responses[i].verb == verb)
            return &now->responses[i];
    return NULL;
}

void object_respond(world *self, uint32_t agent, const response *expected) {
    const activity *doing = &self->bodies[agent].doing;
    /* The action's own effects may have changed or removed the object already. */
    if (expected->next_state != NONE &&
        object_response(self, doing->target, doing->verb) == expected &&
        world_place_of(self, doing->target) != NONE)
        change_state(self, doing->target.index, expected->next_state, agent);
}

int64_t action_reach(const world *self, entity target, uint32_t verb) {
    const nature *smart = target.kind == AN_OBJECT ? self->objects[target.index].spec->smart : NULL;
    for (size_t i = 0; smart && i < smart->reach_count; i++)
        if (smart->reaches[i].verb == verb)
            return smart->reaches[i].reach;
    return self->scenario->settings.reach;
}
