/* The tree of what lies in or on what, and changes to it. */
#include "common/base/text.h"
#include "common/logic/scene.h"
#include "common/wire/digest.h"
#include "world/state.h"

/* The outermost object around this one, which may be itself. */
static const object *outermost(const world *self, uint32_t index) {
    const object *at = &self->objects[index];
    while (at->parent.kind == AN_OBJECT)
        at = &self->objects[at->parent.index];
    return at;
}

uint32_t world_place_of(const world *self, entity which) {
    if (which.kind == AN_OBJECT)
        which = outermost(self, which.index)->parent;
    if (which.kind == AN_AGENT)
        return self->bodies[which.index].present ? self->bodies[which.index].place : NONE;
    return which.kind == A_PLACE ? which.index : NONE;
}

point world_position(const world *self, entity which) {
    if (which.kind == A_PLACE)
        return area_middle(map_area(self->scenario, which.index));
    if (which.kind == AN_AGENT)
        return self->bodies[which.index].position;
    const object *outer = outermost(self, which.index);
    return outer->parent.kind == AN_AGENT ? self->bodies[outer->parent.index].position
                                          : outer->position;
}

uint32_t object_carrier(const world *self, uint32_t index) {
    entity around = outermost(self, index)->parent;
    return around.kind == AN_AGENT ? around.index : NONE;
}

static bool is_under_lid(const world *self, const object *inner) {
    return inner->parent.kind == AN_OBJECT && !inner->on_top &&
           self->objects[inner->parent.index].lid == WITS__LID__LID_CLOSED;
}

bool world_shows(const world *self, entity which, uint32_t from_place) {
    const object_spec *spec = which.kind == AN_OBJECT ? self->objects[which.index].spec : NULL;
    if (spec && spec->is_door && spec->beyond == from_place)
        return true;
    for (; which.kind == AN_OBJECT; which = self->objects[which.index].parent)
        if (is_under_lid(self, &self->objects[which.index]))
            return false;
    return world_place_of(self, which) == from_place;
}

id_list *world_contents(const world *self, entity which) {
    if (which.kind == A_PLACE)
        return &world_place(self, which.index)->contents;
    return which.kind == AN_AGENT ? &self->bodies[which.index].contents
                                  : &self->objects[which.index].contents;
}

void world_list_contents(const world *self, entity which, bool under_lids_too, id_list *out) {
    vec_each (index, world_contents(self, which)) {
        if (!under_lids_too && is_under_lid(self, &self->objects[*index]))
            continue;
        vec_push(out, *index);
        world_list_contents(self, an_object(*index), under_lids_too, out);
    }
}

static unsigned height_of(const world *self, uint32_t index) {
    unsigned height = 0;
    vec_each (inner, &self->objects[index].contents) {
        if (!entity_equal(self->objects[*inner].parent, an_object(index)))
            continue; /* It is away on trial. */
        unsigned inner_height = height_of(self, *inner) + 1;
        height = MAX(height, inner_height);
    }
    return height;
}

failure object_obstacle(const world *self, uint32_t index, entity parent) {
    if (parent.kind == AN_OBJECT && self->objects[parent.index].spec->is_door)
        return FAILURE_NO_SUCH_DESTINATION;
    unsigned depth = height_of(self, index);
    for (; parent.kind == AN_OBJECT; parent = self->objects[parent.index].parent, depth++)
        if (parent.index == index)
            return FAILURE_INSIDE_ITSELF;
    return depth > MAX_NESTED_OBJECTS ? FAILURE_NESTED_TOO_DEEP : NO_FAILURE;
}

trial_move object_try_move(world *self, uint32_t index, entity parent) {
    trial_move tried = {index, self->objects[index].parent};
    self->objects[index].parent = parent;
    if (parent.kind == AN_OBJECT)
        vec_push(&self->objects[parent.index].contents, index);
    return tried;
}

void object_undo_move(world *self, trial_move tried) {
    object *moved = &self->objects[tried.object];
    if (moved->parent.kind == AN_OBJECT)
        self->objects[moved->parent.index].contents.count--;
    moved->parent = tried.from;
}

/* The looks of what it holds include where it is. */
static void forget_looks(world *self, uint32_t index) {
    self->objects[index].looks.count = 0;
    vec_each (inner, &self->objects[index].contents)
        forget_looks(self, *inner);
}

static void forget_view_around(world *self, uint32_t index) {
    entity around = outermost(self, index)->parent;
    if (around.kind == A_PLACE)
        world_place(self, around.index)->biggest_first.count = 0;
}

static void record_change(world *self, uint32_t index) {
    forget_looks(self, index);
    world_record_change(self, an_object(index));
}

void object_move(world *self, uint32_t index, entity parent, bool on_top, point spot) {
    object *moved = &self->objects[index];
    object_announce(self, index, false);
    forget_view_around(self, index);
    if (moved->parent.kind != NOWHERE)
        id_list_remove(world_contents(self, moved->parent), index);
    moved->parent = parent;
    moved->on_top = on_top && parent.kind == AN_OBJECT;
    moved->position = spot;
    moved->moved_at = self->tick;
    if (parent.kind != NOWHERE) {
        id_list *siblings = world_contents(self, parent);
        vec_push(siblings, index);
    }
    forget_view_around(self, index);
    object_announce(self, index, true);
    record_change(self, index);
}

void object_show_change(world *self, uint32_t index) {
    forget_looks(self, index);
    forget_view_around(self, index);
    object_announce(self, index, false);
}

void object_set_lid(world *self, uint32_t index, Wits__Lid lid) {
    self->objects[index].lid = lid;
    object_show_change(self, index);
    world_record_change(self, an_object(index));
}

point object_landing_spot(const world *self, uint32_t index, entity parent, uint32_t agent) {
    if (parent.kind != A_PLACE)
        return (point){0};
    if (agent != NONE && self->bodies[agent].place == parent.index)
        return self->bodies[agent].position;
    area floor = map_area(self->scenario, parent.index);
    return map_grid_of(self->scenario, parent.index)
               ? area_middle(floor)
               : area_random_spot(floor, &(random_stream){self->objects[index].lot + self->tick});
}

void object_bring_in(world *self, uint32_t index) {
    const object_spec *spec = self->objects[index].spec;
    entity parent = spec->start.parent;
    parent.index +=
        (uint32_t)random_below(&(random_stream){~self->objects[index].lot}, spec->start.choices);
    if (spec->is_door)
        world_record_change(self, an_object(index));
    else
        object_move(self, index, parent, spec->start.on_top,
                    spec->start.has_spot ? spec->start.spot
                                         : object_landing_spot(self, index, parent, NONE));
    if (spec->smart)
        object_enter_state(self, index, spec->smart->first_state);
}

static void scatter(world *self, uint32_t index) {
    object *gone = &self->objects[index];
    vec_each (inner, &gone->contents)
        scatter(self, *inner);
    gone->contents.count = 0;
    gone->parent = (entity){0};
    gone->on_top = false;
    world_retire(self, an_object(index));
}

void object_remove(world *self, uint32_t index) {
    object_move(self, index, (entity){0}, false, (point){0});
    scatter(self, index);
}

point world_position_from(const world *self, entity which, uint32_t from_place) {
    const object_spec *spec = which.kind == AN_OBJECT ? self->objects[which.index].spec : NULL;
    bool is_behind = spec && spec->is_door && from_place == spec->beyond;
    return is_behind ? map_doorway(self->scenario, from_place, spec->start.parent.index).at
                     : world_position(self, which);
}

void world_list_doors(const world *self, uint32_t index, id_list *out) {
    const scenario_spec *scenario = self->scenario;
    if (scenario->objects.count == 0 || !scenario->objects.items->is_door)
        return;
    vec_each (exit, door_map_exits(&scenario->doors, index))
        if (scenario->door_objects.items[*exit] != NONE)
            vec_push(out, scenario->door_objects.items[*exit]);
}
