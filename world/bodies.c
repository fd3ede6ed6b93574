/* Agents' bodies: coming, going and walking. */
#include "common/wire/digest.h"
#include "world/state.h"

/* How far `go` carries on past the last door, so that nobody stops in a doorway. */
#define STEP_INSIDE METRE

static void arrive(world *self, uint32_t agent, uint32_t index, point spot) {
    body *walker = &self->bodies[agent];
    walker->place = index;
    walker->position = spot;
    walker->entered = walker->moved = true;
    walker->survey = WITS__SURVEY__SURVEY_GLANCE;
    size_t kept = 0;
    vec_each (seen, &walker->noticed)
        if (walker->contents.count > 0 && object_carrier(self, *seen) == agent)
            walker->noticed.items[kept++] = *seen;
    walker->noticed.count = kept;
    vec_push(&self->places[index].agents, agent);
    world_disturb(self, index);
    body_alert(self, agent);
}

static void depart(world *self, uint32_t agent) {
    body *walker = &self->bodies[agent];
    vec_each (held, &walker->contents)
        object_announce(self, *held, false);
    id_list_remove(&self->places[walker->place].agents, agent);
    world_disturb(self, walker->place);
}

void body_join(world *self, uint32_t agent) {
    body *joiner = &self->bodies[agent];
    if (joiner->present || joiner->lost)
        return;
    const agent_spec *spec = joiner->spec;
    uint32_t index = spec->start.parent.index;
    random_stream random = random_for_purpose(self->scenario->plan->seed, "spot", joiner->id.name);
    joiner->present = true;
    vec_push(&self->came_or_went, agent);
    arrive(self, agent, index,
           spec->start.has_spot ? spec->start.spot
                                : area_random_spot(self->places[index].spec->area, &random));
    body_percept(self, agent)->joined = true;
    body_show_contents(self, agent, an_agent(agent));
    world_add_event(self, "join", agent, (entity){0});
}

void body_leave(world *self, uint32_t agent) {
    body *leaver = &self->bodies[agent];
    if (!leaver->present)
        return;
    action_cancel(self, agent);
    while (leaver->contents.count > 0)
        object_move(self, leaver->contents.items[0], a_place(leaver->place), false,
                    leaver->position);
    senses_end(self, agent);
    world_add_event(self, "leave", agent, (entity){0});
    depart(self, agent);
    leaver->present = false;
    leaver->company.count = 0;
    vec_push(&self->came_or_went, agent);
}

/* Spends up to `*stride` on the straight way to `goal`. */
static bool stride_towards(world *self, uint32_t agent, point goal, int64_t *stride) {
    body *walker = &self->bodies[agent];
    int64_t length = point_advance(&walker->position, goal, *stride);
    *stride -= length;
    if (length > 0) {
        walker->walked += (uint64_t)length;
        walker->moved = true;
        world_disturb(self, walker->place);
        uint64_t values[] = {agent, (uint64_t)walker->position.x, (uint64_t)walker->position.y,
                             (uint64_t)walker->position.z};
        for (size_t i = 0; i < COUNT_OF(values); i++)
            digest_add_number(&self->changes, values[i]);
    }
    return point_equal(walker->position, goal);
}

bool body_walk_to(world *self, uint32_t agent, point goal) {
    goal.z = self->bodies[agent].position.z;
    return stride_towards(self, agent, goal, &(int64_t){self->bodies[agent].speed});
}

static const doorway *next_door(const world *self, const activity *doing) {
    if (doing->doors_passed == doing->route.count)
        return NULL;
    return &self->doors.doorways.items[doing->route.items[doing->doors_passed]];
}

void action_aim(const world *self, activity *doing) {
    const doorway *door = next_door(self, doing);
    doing->waypoint = door ? door->at : doing->goal;
}

static bool pass_door(world *self, uint32_t agent, const doorway *door, int64_t *stride) {
    body *walker = &self->bodies[agent];
    int64_t length = MIN(*stride, doorway_length(door) - walker->doing.passage_walked);
    walker->doing.passage_walked += length;
    walker->walked += (uint64_t)length;
    *stride -= length;
    if (walker->doing.passage_walked < doorway_length(door))
        return false;
    walker->doing.passage_walked = 0;
    walker->doing.doors_passed++;
    action_aim(self, &walker->doing);
    depart(self, agent);
    arrive(self, agent, door->to, door->exit);
    world_add_event(self, "enter", agent, (entity){0});
    return true;
}

/* At most one door a tick, so that every place on the way gets its glance. */
bool body_walk_route(world *self, uint32_t agent) {
    activity *doing = &self->bodies[agent].doing;
    int64_t stride = self->bodies[agent].speed;
    if (!stride_towards(self, agent, doing->waypoint, &stride))
        return false;
    const doorway *door = next_door(self, doing);
    return !door ||
           (pass_door(self, agent, door, &stride) &&
            stride_towards(self, agent, doing->waypoint, &stride) && !next_door(self, doing));
}

failure body_plan_route(world *self, uint32_t agent, uint32_t destination) {
    body *walker = &self->bodies[agent];
    activity *doing = &walker->doing;
    if (route_find(&self->routes, &self->doors, walker->place, walker->position, destination,
                   &doing->route) == UNREACHABLE)
        return FAILURE_NO_WAY_THERE;
    doing->goal = walker->position;
    if (doing->route.count > 0)
        doing->goal = point_towards(self->doors.doorways.items[*vec_last(&doing->route)].exit,
                                    world_position(self, a_place(destination)), STEP_INSIDE);
    return NO_FAILURE;
}
