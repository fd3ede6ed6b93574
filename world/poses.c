/* How agents and objects look from outside, for a viewer or an engine. */
#include "world/state.h"

uint32_t world_count(const world *self, entity_kind kind) {
    return self->tables[kind].count;
}

world_pose world_pose_of(const world *self, entity which) {
    world_pose pose = {world_place_of(self, which),
                       .holder = "",
                       .color = "",
                       .state = "",
                       .name = "",
                       .type = "",
                       .beyond = "",
                       .key = ""};
    if (pose.place == NONE)
        return pose;
    pose.position = world_position(self, which);
    pose.name = world_name(self, which);
    pose.type = world_type(self, which);
    pose.color = names_text(&self->adjectives, world_traits(self, which)->color);
    pose.attributes = world_traits(self, which)->attributes;
    if (which.kind == A_PLACE)
        return pose;
    if (which.kind == AN_AGENT) {
        uint32_t verb = self->bodies[which.index].doing.verb;
        pose.state = verb == NONE ? "" : names_text(&self->scenario->verbs, verb);
        return pose;
    }
    const object *now = &self->objects[which.index];
    const object_state *state = object_state_of(self, which.index);
    pose.parent = now->parent;
    pose.holder = now->parent.kind == A_PLACE ? "" : world_name(self, now->parent);
    pose.on_top = now->on_top;
    pose.lid = now->lid;
    pose.size = now->size;
    pose.fixed = now->spec->fixed;
    pose.beyond = now->spec->is_door ? world_name(self, a_place(now->spec->beyond)) : "";
    pose.key = now->spec->key ? now->spec->key : "";
    pose.state = state && state->name ? state->name : "";
    return pose;
}
