/* Agents' bodies: coming, going and walking. */
#include "common/base/text.h"
#include "common/wire/digest.h"
#include "world/state.h"

bool place_has_room(const world *self, uint32_t index) {
    const place *there = self->places[index];
    uint32_t room = map_place(self->scenario, index)->room;
    return room == 0 || !there || (int64_t)there->agents.count + there->expected < room;
}

random_stream body_chance(const world *self, uint32_t agent, const char *purpose) {
    return random_for_purpose(self->bodies[agent].lot + self->tick, purpose, "");
}

static bool has_newborn(const world *self, named_entities group) {
    return group.first.kind == AN_AGENT && group.is_group &&
           self->scenario->cohorts.items[group.entry].is_spawned;
}

static bool is_of_entry(const world *self, uint32_t agent, named_entities group) {
    return self->bodies[agent].present &&
           self->bodies[agent].cohort == &self->scenario->cohorts.items[group.entry];
}

void world_list_newborn(const world *self, named_entities group, id_list *out) {
    for (size_t agent = self->scenario->agents.count;
         has_newborn(self, group) && agent < self->tables[AN_AGENT].count; agent++)
        if (is_of_entry(self, (uint32_t)agent, group))
            vec_push(out, (uint32_t)agent);
}

static bool would_serve(const world *self, entity member, named_entities group, bool for_an_agent) {
    uint32_t within = world_place_of(self, member);
    return within != NONE && (!for_an_agent || place_has_room(self, within)) &&
           (!has_newborn(self, group) || is_of_entry(self, member.index, group));
}

/* Most groups have room to spare, so a few draws are tried before every member is looked at. */
entity world_draw(const world *self, named_entities group, bool for_an_agent,
                  random_stream *chance) {
    enum { QUICK_DRAWS = 64 };
    if (has_newborn(self, group)) { /* They can be in any row. */
        group.first.index = 0;
        group.count = self->tables[AN_AGENT].count;
    }
    entity member = group.first;
    for (int draws = 0; group.count > 0 && draws < QUICK_DRAWS; draws++) {
        member.index = group.first.index + (uint32_t)random_below(chance, group.count);
        if (would_serve(self, member, group, for_an_agent))
            return member;
    }
    entity chosen = {0};
    uint64_t serving = 0;
    for (member = group.first; member.index < group.first.index + group.count; member.index++)
        if (would_serve(self, member, group, for_an_agent) && random_below(chance, ++serving) == 0)
            chosen = member;
    return chosen;
}

static void keep_only_carried(const world *self, uint32_t agent, id_list *objects) {
    uint32_t kept = 0;
    vec_each (seen, objects)
        if (self->bodies[agent].contents.count > 0 && object_carrier(self, *seen) == agent)
            objects->items[kept++] = *seen;
    objects->count = kept;
}

static void arrive(world *self, uint32_t agent, uint32_t index, point spot) {
    body *walker = &self->bodies[agent];
    walker->place = index;
    walker->position = spot;
    walker->entered = walker->moved = true;
    walker->tells_here = self->place_traits[index].attributes.count > 0;
    walker->survey = WITS__SURVEY__SURVEY_GLANCE;
    keep_only_carried(self, agent, &walker->noticed);
    keep_only_carried(self, agent, &walker->inspected);
    id_list *present = &world_place(self, index)->agents;
    vec_push(present, agent);
    world_disturb(self, index);
    world_change_view(self, index);
    world_mark_stale(self, an_agent(agent));
    body_alert(self, agent);
}

static void depart(world *self, uint32_t agent) {
    body *walker = &self->bodies[agent];
    vec_each (held, &walker->contents)
        object_announce(self, *held, false);
    id_list_remove(&world_place(self, walker->place)->agents, agent);
    world_disturb(self, walker->place);
    world_change_view(self, walker->place);
}

static point spot_in(const world *self, uint32_t index, random_stream random) {
    area floor = map_area(self->scenario, index);
    return map_grid_of(self->scenario, index) ? area_middle(floor)
                                              : area_random_spot(floor, &random);
}

void body_enter_world(world *self, uint32_t agent, uint32_t index, const point *spot) {
    body *joiner = &self->bodies[agent];
    joiner->present = true;
    joiner->tells_own = joiner->traits.attributes.count > 0 ||
                        *names_text(&self->adjectives, joiner->traits.color) ||
                        joiner->traits.type != self->usual_type;
    joiner->tells_ties = joiner->ties.count > 0;
    joiner->views_hash = 0;
    vec_push(&self->came_or_went, agent);
    arrive(self, agent, index,
           spot ? *spot
                : spot_in(self, index,
                          random_for_purpose(self->scenario->plan->seed, "spot", joiner->id.name)));
    body_percept(self, agent)->joined = true;
    body_show_contents(self, agent, an_agent(agent));
    if (joiner->tells_own)
        world_record_change(self, an_agent(agent));
}

void body_join(world *self, uint32_t agent) {
    const body *joiner = &self->bodies[agent];
    if (joiner->present || joiner->lost)
        return;
    const location *start = &self->scenario->agents.items[agent].start;
    entity there = start->choices
                       ? world_draw(self, (named_entities){start->parent, start->choices}, true,
                                    &(random_stream){~joiner->lot + self->tick})
                       : start->parent;
    if (there.kind == NOWHERE || !place_has_room(self, there.index)) {
        world_add_failure(self, "join", an_agent(agent), FAILURE_FULL);
        return;
    }
    body_enter_world(self, agent, there.index, start->has_spot ? &start->spot : NULL);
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
    if (!leaver->is_removed)
        world_add_event(self, "leave", agent, (entity){0});
    depart(self, agent);
    leaver->present = false;
    leaver->company_hash = 0;
    world_mark_stale(self, an_agent(agent));
    vec_push(&self->came_or_went, agent);
}

void body_remove(world *self, uint32_t agent) {
    const Wits__Outcome *last = self->bodies[agent].outcome;
    self->bodies[agent].lost = self->bodies[agent].is_removed = true;
    self->living--;
    body_leave(self, agent);
    body_cut_ties(self, agent);
    wire_append(&self->tick_memory, &self->batch, removed, agent);
    wire_append(&self->tick_memory, &self->batch, last_outcomes,
                last ? (Wits__Outcome *)last : wire_new(&self->tick_memory, outcome));
    world_retire(self, an_agent(agent));
}

/* For one who finds itself in a place that was not the next on its way. */
static void find_way_again(world *self, uint32_t agent) {
    activity *doing = &self->bodies[agent].doing;
    if (!action_is_journey(doing))
        return;
    failure cause = doing->target.kind == A_PLACE
                        ? body_plan_route(self, agent, doing->target.index)
                        : FAILURE_NO_WAY_THERE;
    if (cause)
        action_end(self, agent, cause);
    else
        action_aim(self, agent);
}

void body_put(world *self, uint32_t agent, uint32_t index) {
    if (index == self->bodies[agent].place)
        return;
    depart(self, agent);
    arrive(self, agent, index,
           spot_in(self, index, (random_stream){self->bodies[agent].lot + self->tick}));
    world_record_change(self, an_agent(agent));
    find_way_again(self, agent);
}

ALWAYS_INLINE void record_walking(world *self, uint32_t agent, int64_t length) {
    body *walker = &self->bodies[agent];
    walker->walked += (uint64_t)length;
    walker->moved = true;
    world_disturb(self, walker->place);
    uint64_t values[] = {agent, (uint64_t)walker->position.x, (uint64_t)walker->position.y,
                         (uint64_t)walker->position.z};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        digest_add_number(&self->changes, values[i]);
}

void body_drive(world *self, uint32_t agent, uint32_t index, point spot) {
    body *walker = &self->bodies[agent];
    activity *doing = &walker->doing;
    int64_t length = point_distance(walker->position, spot);
    walker->position = spot;
    if (length > 0)
        record_walking(self, agent, length);
    if (index == walker->place)
        return;
    depart(self, agent);
    arrive(self, agent, index, spot);
    world_add_event(self, "enter", agent, (entity){0});
    doing->has_arrived = false;
    if (doing->doors_passed < doing->route.count && doing->door.to == index) {
        doing->doors_passed++;
        action_aim(self, agent);
    } else {
        find_way_again(self, agent);
    }
}

failure door_obstacle(const world *self, const doorway *door) {
    return !world_is_open_between(self, door->from, door->to) ? FAILURE_CLOSED
           : !place_has_room(self, door->to)                  ? FAILURE_FULL
                                                              : NO_FAILURE;
}

/* Spends up to `*stride` on the straight way to `goal`. */
static bool stride_towards(world *self, uint32_t agent, point goal, int64_t *stride) {
    body *walker = &self->bodies[agent];
    int64_t length = point_advance(&walker->position, goal, *stride);
    *stride -= length;
    if (length > 0)
        record_walking(self, agent, length);
    return point_equal(walker->position, goal);
}

bool body_walk_to(world *self, uint32_t agent, point goal) {
    goal.z = self->bodies[agent].position.z;
    return stride_towards(self, agent, goal, &(int64_t){self->bodies[agent].speed});
}

static bool pass_door(world *self, uint32_t agent, int64_t *stride) {
    body *walker = &self->bodies[agent];
    doorway door = walker->doing.door;
    int64_t passage = map_passage(self->scenario, &door);
    int64_t length = MIN(*stride, passage - walker->doing.passage_walked);
    walker->doing.passage_walked += length;
    walker->walked += (uint64_t)length;
    *stride -= length;
    if (walker->doing.passage_walked < passage)
        return false;
    walker->doing.passage_walked = 0;
    walker->doing.doors_passed++;
    depart(self, agent);
    arrive(self, agent, door.to, door.exit);
    action_aim(self, agent);
    world_add_event(self, "enter", agent, (entity){0});
    return true;
}

/* At most one door a tick, so that every place on the way gets its glance. */
bool body_walk_route(world *self, uint32_t agent, failure *blocked) {
    activity *doing = &self->bodies[agent].doing;
    int64_t stride = self->bodies[agent].speed;
    if (!stride_towards(self, agent, doing->waypoint, &stride))
        return false;
    if (doing->doors_passed == doing->route.count)
        return true;
    *blocked = door_obstacle(self, &doing->door);
    return *blocked || (pass_door(self, agent, &stride) &&
                        stride_towards(self, agent, doing->waypoint, &stride) &&
                        doing->doors_passed == doing->route.count);
}
