/* Bodies that a game engine moves. It says where they are and what they cannot see, and the world
 * still decides what comes of that. */
#include "common/base/text.h"
#include "world/state.h"

/* A walk ends this near to its goal, or to a door that bars it. */
#define NEAR_ENOUGH (METRE / 4)
#define NEAR_A_DOOR (METRE / 2)

/* Most bodies stay in their place or go next door. A spot in no place changes none. */
static uint32_t place_holding(world *self, point spot, uint32_t before) {
    const scenario_spec *scenario = self->scenario;
    if (area_contains(map_area(scenario, before), spot))
        return before;
    self->scratch.count = 0;
    map_list_neighbours(scenario, before, &self->scratch);
    vec_each (index, &self->scratch)
        if (area_contains(map_area(scenario, *index), spot))
            return *index;
    for (uint32_t index = 0; index < self->tables[A_PLACE].count; index++)
        if (area_contains(map_area(scenario, index), spot))
            return index;
    return before;
}

/* Hands hold on to what they carry, and a door stays in its wall. */
static void push_object(world *self, uint32_t index, uint32_t to, point spot) {
    const object *pushed = &self->objects[index];
    if (pushed->spec->is_door || object_carrier(self, index) != NONE ||
        (entity_equal(pushed->parent, a_place(to)) && point_equal(pushed->position, spot)))
        return;
    object_move(self, index, a_place(to), false, spot);
    Wits__Event *event = world_add_event(self, "move", NONE, an_object(index));
    event->other = event->place;
    event->cause = wire_new(&self->tick_memory, cause);
    event->cause->by_engine = true;
}

static void take_motion(world *self, const Wits__Motion *motion) {
    entity moved = world_find(self, motion->name);
    uint32_t before = moved.kind > A_PLACE ? world_place_of(self, moved) : NONE;
    if (before == NONE)
        return;
    if (motion->position) {
        point spot = point_from_wire(motion->position);
        entity named = world_find(self, motion->place);
        uint32_t to = named.kind == A_PLACE ? named.index : place_holding(self, spot, before);
        (moved.kind == AN_AGENT ? body_drive : push_object)(self, moved.index, to, spot);
    }
    activity *doing = moved.kind == AN_AGENT ? &self->bodies[moved.index].doing : NULL;
    if (doing && doing->verb != NONE) {
        doing->has_arrived |= motion->arrived;
        doing->is_blocked = motion->blocked;
    }
}

static uint32_t occlusion_code(entity which) {
    return which.index * 2 + (which.kind == AN_AGENT);
}

bool engine_hides(const world *self, const body *viewer, entity which) {
    if (which.kind == AN_OBJECT) {
        uint32_t carrier = object_carrier(self, which.index);
        if (carrier != NONE && &self->bodies[carrier] == viewer)
            return false;
    }
    for (; which.kind > A_PLACE; which = self->objects[which.index].parent) {
        if (ids_include(viewer->hidden.items, viewer->hidden.count, occlusion_code(which)))
            return true;
        if (which.kind == AN_AGENT)
            break;
    }
    return false;
}

/* What comes into sight draws the eye. What has gone meanwhile is missed only then. */
static void reveal(world *self, uint32_t agent, entity which) {
    const body *viewer = &self->bodies[agent];
    vec_each (index, &viewer->noticed)
        if (!world_shows(self, an_object(*index), viewer->place))
            body_show(self, agent, (sighting){*index, DRAWS_THE_EYE});
    if (which.kind != AN_OBJECT || !world_shows(self, which, viewer->place))
        return;
    body_show(self, agent, (sighting){which.index, DRAWS_THE_EYE});
    body_show_contents(self, agent, which);
}

static void set_hidden(world *self, uint32_t agent, entity which, bool is_hidden) {
    body *viewer = &self->bodies[agent];
    uint32_t code = occlusion_code(which);
    if (ids_include(viewer->hidden.items, viewer->hidden.count, code) == is_hidden)
        return;
    (is_hidden ? id_list_insert : id_list_delete)(&viewer->hidden, code);
    digest_add_number(&self->changes, agent);
    digest_add_number(&self->changes, (uint64_t)code * 2 + is_hidden);
    if (!viewer->present)
        return;
    world_disturb(self, viewer->place);
    world_change_view(self, viewer->place);
    if (!is_hidden)
        reveal(self, agent, which);
}

static void take_occlusion(world *self, const Wits__Occlusion *occlusion) {
    entity viewer = world_find(self, occlusion->viewer);
    entity target = world_find(self, occlusion->target);
    if (viewer.kind == AN_AGENT && target.kind > A_PLACE && !entity_equal(viewer, target))
        set_hidden(self, viewer.index, target, occlusion->hidden);
}

/* A game that is resumed or forked without its engine goes on like any other run. */
static void let_go(world *self) {
    for (uint32_t agent = 0; agent < self->tables[AN_AGENT].count; agent++) {
        body *each = &self->bodies[agent];
        each->doing.has_arrived = each->doing.is_blocked = false;
        while (each->hidden.count > 0) {
            uint32_t code = *vec_last(&each->hidden);
            entity which = code % 2 ? an_agent(code / 2) : an_object(code / 2);
            set_hidden(self, agent, which, false);
        }
    }
}

void engine_take_report(world *self, const Wits__EngineReport *report) {
    if (self->is_driven && !report)
        let_go(self);
    self->is_driven = report != NULL;
    for (size_t i = 0; report && i < report->n_motions; i++)
        take_motion(self, report->motions[i]);
    for (size_t i = 0; report && i < report->n_occlusions; i++)
        take_occlusion(self, report->occlusions[i]);
}

void engine_forget_retired(world *self) {
    for (size_t i = 0; self->is_driven && i < self->retired.count; i++)
        for (uint32_t agent = 0; agent < self->tables[AN_AGENT].count; agent++)
            id_list_delete(&self->bodies[agent].hidden, occlusion_code(self->retired.items[i]));
}

static bool is_near(const body *walker, point spot, int64_t distance) {
    spot.z = walker->position.z;
    return point_distance(walker->position, spot) <= distance;
}

bool engine_ends_journey(world *self, uint32_t agent, failure *blocked) {
    body *walker = &self->bodies[agent];
    activity *doing = &walker->doing;
    if (doing->doors_passed == doing->route.count) {
        /* One who was sent to a place is there, however crowded its doorway is. */
        *blocked =
            doing->is_blocked && doing->target.kind != A_PLACE ? FAILURE_BLOCKED : NO_FAILURE;
        return doing->has_arrived || doing->is_blocked || is_near(walker, doing->goal, NEAR_ENOUGH);
    }
    bool is_at_door = is_near(walker, doing->door.at, NEAR_A_DOOR + NEAR_ENOUGH);
    bool has_stopped = doing->has_arrived || doing->is_blocked;
    *blocked = is_at_door || has_stopped ? door_obstacle(self, &doing->door) : NO_FAILURE;
    /* One who has arrived at a door that is open by now gets the rest of its path. */
    if (!*blocked && (doing->is_blocked || (doing->has_arrived && !is_at_door)))
        *blocked = FAILURE_BLOCKED;
    doing->has_arrived = false;
    return *blocked != NO_FAILURE;
}

/* Returns how near to its end the walker must come. */
static int64_t trace_journey(const world *self, const body *walker, point_list *path) {
    const activity *doing = &walker->doing;
    uint32_t from = walker->place;
    for (size_t next = doing->doors_passed; next < doing->route.count; next++) {
        doorway door = map_doorway(self->scenario, from, doing->route.items[next]);
        vec_push(path, door.at);
        if (door_obstacle(self, &door))
            return NEAR_A_DOOR;
        if (!point_equal(door.at, door.exit))
            vec_push(path, door.exit);
        from = door.to;
    }
    vec_push(path, doing->goal);
    return NEAR_ENOUGH;
}

world_errand world_errand_of(const world *self, uint32_t agent, point_list *path) {
    const body *actor = &self->bodies[agent];
    const activity *doing = &actor->doing;
    world_errand errand = {"", "", "", .speed = actor->speed};
    path->count = 0;
    if (!actor->present || doing->verb == NONE)
        return errand;
    errand.verb = names_text(&self->scenario->verbs, doing->verb);
    errand.target = doing->named_target;
    errand.other = world_name(self, world_renew(self, doing->other));
    entity workplace = world_renew(self, action_workplace(self, doing));
    if (action_is_journey(doing)) {
        errand.within = trace_journey(self, actor, path);
    } else if (world_shows(self, workplace, actor->place) &&
               !action_is_within_reach(self, agent, workplace)) {
        vec_push(path, world_position_from(self, workplace, actor->place));
        errand.within = action_reach(self, workplace, doing->verb);
    }
    return errand;
}
