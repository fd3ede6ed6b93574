/* Smart objects' states, which actions and time change. */
#include "common/base/text.h"
#include "world/state.h"

const object_state *state_of(const world *self, uint32_t index) {
    const nature *smart = self->scenario->objects.items[index].smart;
    return smart ? &smart->states[self->objects[index].state] : NULL;
}

static const char *color_in(const world *self, uint32_t index, const object_state *state) {
    return state->color ? state->color : self->scenario->objects.items[index].color;
}

void enter_state(world *self, uint32_t index, uint32_t state) {
    object *changed = &self->objects[index];
    const object_state *before = state_of(self, index);
    changed->state = state;
    const object_state *now = state_of(self, index);
    changed->state_ends = now->lasts ? self->tick + now->lasts : 0;
    if (now->lasts)
        heap_push(&self->state_timers, (int64_t)changed->state_ends, index);
    if ((before->color || now->color) && !text_equal(changed->color, color_in(self, index, now)))
        set_property(self, index, "color",
                     (constant){CONSTANT_ATOM, .atom = color_in(self, index, now)});
    if (now->name)
        set_property(self, index, STATE_ATTRIBUTE, (constant){CONSTANT_ATOM, .atom = now->name});
    uint32_t within = place_of(self, an_object(index));
    if (within != NONE)
        stir(self, within);
}

static void change_state(world *self, uint32_t index, uint32_t state, uint32_t agent) {
    enter_state(self, index, state);
    add_event(self, "change", agent, an_object(index))->state =
        wire_text(state_of(self, index)->name);
}

void age_objects(world *self) {
    while (self->state_timers.count > 0 &&
           (uint64_t)self->state_timers.items[0].key <= self->tick) {
        uint32_t index = heap_pop(&self->state_timers).id;
        if (self->objects[index].state_ends == self->tick &&
            self->objects[index].parent.kind != NOWHERE)
            change_state(self, index, state_of(self, index)->becomes, NONE);
    }
}

const response *response_of(const world *self, entity target, uint32_t verb) {
    const object_state *now = target.kind == AN_OBJECT ? state_of(self, target.index) : NULL;
    for (size_t i = 0; now && i < now->response_count; i++)
        if (now->responses[i].verb == verb)
            return &now->responses[i];
    return NULL;
}

void respond(world *self, uint32_t agent, const response *expected) {
    const activity *doing = &self->bodies[agent].doing;
    /* The action's own effects may have changed or removed the object already. */
    if (expected->next_state != NONE && response_of(self, doing->target, doing->verb) == expected &&
        place_of(self, doing->target) != NONE)
        change_state(self, doing->target.index, expected->next_state, agent);
}

int64_t reach_for(const world *self, entity target, uint32_t verb) {
    const nature *smart =
        target.kind == AN_OBJECT ? self->scenario->objects.items[target.index].smart : NULL;
    for (size_t i = 0; smart && i < smart->reach_count; i++)
        if (smart->reaches[i].verb == verb)
            return smart->reaches[i].reach;
    return self->scenario->settings.reach;
}
