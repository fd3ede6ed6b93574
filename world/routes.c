/* The way that a walk takes. It goes round closed doors and full places if it can, and otherwise
 * leads up to the first of them. */
#include "world/state.h"

/* How far `go` carries on past the last door, so that nobody stops in a doorway. */
#define STEP_INSIDE METRE

bool world_is_open_between(const world *self, uint32_t from, uint32_t to) {
    uint32_t door = map_door_object(self->scenario, from, to);
    return door == NONE || self->objects[door].lid != WITS__LID__LID_CLOSED;
}

void world_begin_search(world *self) {
    if (++self->place_search > 0)
        return;
    memset(self->place_marks, 0, self->tables[A_PLACE].count * sizeof *self->place_marks);
    self->place_search = 1;
}

typedef struct {
    world *owner;
    uint32_t destination;
    bool avoids_obstacles;
} trip;

static bool is_barred(void *context, const doorway *door) {
    const trip *self = context;
    return !world_is_open_between(self->owner, door->from, door->to) ||
           (door->to != self->destination && !place_has_room(self->owner, door->to));
}

static bool find_shortest(trip *wanted, const body *walker, id_list *route) {
    world *self = wanted->owner;
    self->routes.is_barred = wanted->avoids_obstacles ? is_barred : NULL;
    self->routes.context = wanted;
    bool is_found = route_find(&self->routes, &self->scenario->doors, walker->place,
                               walker->position, wanted->destination, route) != UNREACHABLE;
    vec_each (step, route)
        *step = self->scenario->doors.doorways.items[*step].to;
    return is_found;
}

/* Of the places that promise as few doors in all, the one nearest the destination comes first. */
static void reach(trip *wanted, uint32_t index, uint32_t previous, uint32_t doors) {
    world *self = wanted->owner;
    place_mark *mark = &self->place_marks[index];
    if (mark->search == self->place_search && mark->doors <= doors)
        return;
    *mark = (place_mark){self->place_search, previous, doors};
    int64_t ahead = map_steps_between(self->scenario, index, wanted->destination);
    heap_push(&self->routes.frontier, (doors + ahead) * UINT32_MAX + ahead, index);
}

/* A*, since a grid has too many doors to list. */
static bool find_fewest_doors(trip *wanted, const body *walker, id_list *route) {
    world *self = wanted->owner;
    const place_mark *marks = self->place_marks;
    route->count = 0;
    if (!wanted->avoids_obstacles &&
        map_steps_between(self->scenario, walker->place, wanted->destination) == 1) {
        vec_push(route, wanted->destination);
        return true;
    }
    world_begin_search(self);
    self->routes.frontier.count = 0;
    reach(wanted, walker->place, NONE, 0);
    while (self->routes.frontier.count > 0 &&
           marks[wanted->destination].search != self->place_search) {
        uint32_t from = heap_pop(&self->routes.frontier).id;
        route->count = 0;
        map_list_neighbours(self->scenario, from, route);
        vec_each (to, route)
            if (!wanted->avoids_obstacles || !is_barred(wanted, &(doorway){from, *to}))
                reach(wanted, *to, from, marks[from].doors + 1);
    }
    route->count = 0;
    if (marks[wanted->destination].search != self->place_search)
        return false;
    for (uint32_t at = wanted->destination; at != walker->place; at = marks[at].previous)
        vec_push(route, at);
    for (size_t i = 0; i < route->count / 2; i++) {
        uint32_t kept = route->items[i];
        route->items[i] = route->items[route->count - 1 - i];
        route->items[route->count - 1 - i] = kept;
    }
    return true;
}

void action_aim(const world *self, uint32_t agent) {
    activity *doing = &self->bodies[agent].doing;
    bool has_a_door = doing->doors_passed < doing->route.count;
    if (has_a_door)
        doing->door = map_doorway(self->scenario, self->bodies[agent].place,
                                  doing->route.items[doing->doors_passed]);
    doing->waypoint = has_a_door ? doing->door.at : doing->goal;
}

/* Through the door between the two, though another way may be shorter. */
static bool is_sent_next_door(const world *self, const body *walker, uint32_t destination) {
    entity other = walker->doing.other;
    if (!walker->doing.has_other || other.kind != A_PLACE || other.index != destination ||
        self->scenario->grids.count)
        return false;
    vec_each (exit, door_map_exits(&self->scenario->doors, walker->place))
        if (self->scenario->doors.doorways.items[*exit].to == destination)
            return true;
    return false;
}

failure body_plan_route(world *self, uint32_t agent, uint32_t destination) {
    const scenario_spec *scenario = self->scenario;
    body *walker = &self->bodies[agent];
    activity *doing = &walker->doing;
    bool (*find)(trip *, const body *, id_list *) =
        scenario->grids.count ? find_fewest_doors : find_shortest;
    bool has_obstacles = scenario->has_room_limits ||
                         (scenario->objects.count > 0 && scenario->objects.items->is_door);
    doing->doors_passed = 0;
    doing->passage_walked = 0;
    if (is_sent_next_door(self, walker, destination)) {
        doing->route.count = 0;
        vec_push(&doing->route, destination);
    } else if (!(has_obstacles && find(&(trip){self, destination, true}, walker, &doing->route)) &&
               !find(&(trip){self, destination, false}, walker, &doing->route))
        return FAILURE_NO_WAY_THERE;
    size_t count = doing->route.count;
    doing->goal = walker->position;
    if (count > 0)
        doing->goal = point_towards(
            map_doorway(scenario, count > 1 ? doing->route.items[count - 2] : walker->place,
                        destination)
                .exit,
            world_position(self, a_place(destination)), STEP_INSIDE);
    return NO_FAILURE;
}
