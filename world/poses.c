/* How agents and objects look from outside, for a viewer. */
#include "world/state.h"

world_pose world_pose_of(const world *self, entity which) {
    world_pose pose = {world_place_of(self, which), .holder = "", .color = "", .state = ""};
    if (pose.place == NONE)
        return pose;
    pose.position = world_position(self, which);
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
    pose.color = color_of(self, now);
    pose.state = state && state->name ? state->name : "";
    return pose;
}
