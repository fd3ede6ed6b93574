/* `doors` and `off`: which places are joined, and the doors that are things too. */
#include <stdlib.h>

#include "scenario/map.h"
#include "scenario/reader.h"

enum { MAX_DOORS = 1000000 };

typedef struct {
    reader *sections;
    id_list *neighbours; /* By place, for the layout, and so without cells. */
    id_list to_cells;    /* Pairs of a place and a cell. */
    size_t total;
} joiner;

static bool join(joiner *self, const node *door, uint32_t from, uint32_t to) {
    const scenario_spec *out = self->sections->out;
    const place_spec *here = map_place(out, from);
    const place_spec *there = map_place(out, to);
    if (from == to)
        return node_fail(door, self->sections->err,
                         "%s cannot have a door to itself; name another place", here->name);
    if (here->has_area && there->has_area &&
        area_shared_wall(here->area, there->area, &(point){0}) == 0)
        return node_fail(
            door, self->sections->err,
            "%s and %s share no wall for this door; make their areas touch, or leave one area out",
            here->name, there->name);
    if (map_grid_of(out, to)) {
        vec_push(&self->to_cells, from);
        vec_push(&self->to_cells, to);
    } else {
        vec_push(&self->neighbours[from], to);
        vec_push(&self->neighbours[to], from);
    }
    return true;
}

/* `off` deals the copies to a group's members, with one door each. */
static bool read_dealt_door(joiner *self, uint32_t from) {
    const place_spec *place = &self->sections->out->places.items[from];
    const node *off = node_get(place->source, "off");
    named_entities found;
    if (!off)
        return true;
    if (!reader_resolve(self->sections, off, KIND_BIT(A_PLACE), &found))
        return false;
    if (found.count == 0)
        return node_fail(off, self->sections->err,
                         "\"%s\" has a count of 0, so nothing can be off it; raise it", off->text);
    return join(self, off, from, found.first.index + place->copy % found.count);
}

static const node *with_default(reader *self, const node *entry, const char *key,
                                const char *value) {
    node text = {.text = value, .file = entry->file, .line = entry->line, .column = entry->column};
    return node_get(entry, key)
               ? entry
               : tree_with(self->memory, entry, key, arena_copy(self->memory, &text, sizeof text));
}

static bool add_door_object(reader *self, const node *door, uint32_t from, uint32_t to) {
    const node *entry = tree_with(self->memory, door, "to", NULL);
    entry = tree_with(self->memory, entry, "at", NULL);
    entry = with_default(self, entry, "type", "door");
    entry = with_default(self, entry, "size", "2");
    entry = with_default(self, entry, "lid", node_get(door, "key") ? "closed" : "open");
    if (!node_choice(node_get(entry, "lid"), KEYS("open", "closed"), &(unsigned){0}, self->err) ||
        !read_objects(self, entry, false))
        return false;
    object_spec *added = vec_last(&self->out->objects);
    added->is_door = added->fixed = true;
    added->start.parent = (entity){A_PLACE, from};
    added->beyond = to;
    return true;
}

/* It is hung at once, and so takes the place of the one in the middle of the wall. */
static bool place_door(reader *self, const node *at, uint32_t from, uint32_t to) {
    location spot = {.parent = {A_PLACE, from}};
    if (!map_place(self->out, from)->has_area || !map_place(self->out, to)->has_area ||
        map_grid_of(self->out, to))
        return node_fail(at, self->err,
                         "a door has a spot only between two places with an `area`; remove `at`");
    if (!read_spot(self, at, &spot))
        return false;
    if (!area_contains(map_area(self->out, to), spot.spot))
        return node_fail(at, self->err, "this spot is not on the wall between %s and %s; move it",
                         map_name(self->out, from), map_name(self->out, to));
    door_map_join(&self->out->doors, (doorway){from, to, spot.spot, spot.spot});
    return true;
}

static bool read_door(joiner *self, const node *door, uint32_t from) {
    reader *sections = self->sections;
    const node *name = door;
    named_entities found;
    if (door->kind == NODE_MAP && (!keys_check(KEYS_OF_DOOR, door, sections->err) ||
                                   !node_require(door, "to", "PLACE", &name, sections->err)))
        return false;
    if (!reader_resolve(sections, name, KIND_BIT(A_PLACE), &found))
        return false;
    self->total += found.count;
    if (self->total > MAX_DOORS)
        return node_fail(door, sections->err, "a scenario has at most %d doors; lower a count",
                         MAX_DOORS);
    if (node_get(door, "name") && (found.count > 1 || sections->out->places.items[from].copy > 0))
        return node_fail(node_get(door, "name"), sections->err,
                         "these are several doors, which cannot share a name; leave it out, and "
                         "they are named for you");
    const node *at = node_get(door, "at");
    for (uint32_t to = found.first.index; to < found.first.index + found.count; to++)
        if (!join(self, name, from, to) || (at && !place_door(sections, at, from, to)) ||
            (door->count > (at ? 2 : 1) && !add_door_object(sections, door, from, to)))
            return false;
    return true;
}

static bool read_doors_of(joiner *self, uint32_t from) {
    const place_spec *place = &self->sections->out->places.items[from];
    const node *doors = node_get(place->source, "doors");
    bool is_in_a_row = place->has_area && place->copy > 0;
    bool read =
        (!is_in_a_row || join(self, place->source, from - 1, from)) && read_dealt_door(self, from);
    for (size_t i = 0; read && i < node_item_count(doors); i++)
        read = read_door(self, node_item(doors, i), from);
    return read;
}

static point nearest_in(area within, point spot) {
    return (point){MAX(within.corner.x, MIN(spot.x, within.corner.x + within.width)),
                   MAX(within.corner.y, MIN(spot.y, within.corner.y + within.depth)), 0};
}

/* Where the layout could not bring two places together, a passage joins their nearest walls. */
static void hang_door(scenario_spec *out, uint32_t from, uint32_t to) {
    area here = map_area(out, from);
    area there = map_area(out, to);
    doorway door = {.from = from, .to = to};
    bool touching = area_shared_wall(here, there, &door.at) > 0;
    door.at = touching ? door.at : nearest_in(here, area_middle(there));
    door.exit = map_grid_of(out, to) ? area_middle(there) : nearest_in(there, door.at);
    door_map_join(&out->doors, door);
}

static bool attach_door_objects(reader *self) {
    scenario_spec *out = self->out;
    vec_each (door, &out->doors.doorways) {
        pair_index_add(&out->doorway_numbers, door->from, door->to);
        vec_push(&out->door_objects, NONE);
    }
    for (uint32_t index = 0; index < out->objects.count; index++) {
        object_spec *door = &out->objects.items[index];
        uint32_t from = door->start.parent.index;
        if (map_door_object(out, from, door->beyond) != NONE)
            return node_fail(
                door->source, self->err,
                "%s and %s have such a door already, which is seen from both sides; remove one",
                map_name(out, from), map_name(out, door->beyond));
        out->door_objects.items[pair_index_find(&out->doorway_numbers, from, door->beyond)] = index;
        out->door_objects.items[pair_index_find(&out->doorway_numbers, door->beyond, from)] = index;
        door->start.has_spot = true;
        door->start.spot = map_doorway(out, from, door->beyond).at;
    }
    return true;
}

/* Doors are the first objects. */
bool read_doors(reader *self) {
    scenario_spec *out = self->out;
    uint32_t count = (uint32_t)out->places.count;
    joiner joining = {self, .neighbours = memory_new(count, sizeof(id_list))};
    bool read = true;
    for (uint32_t from = 0; read && from < count; from++)
        read = read_doors_of(&joining, from);
    if (read)
        lay_out_places(self, joining.neighbours);
    lay_out_grids(out);
    for (uint32_t from = 0; from < count; from++) {
        for (size_t i = 0; read && i < joining.neighbours[from].count; i++)
            hang_door(out, from, joining.neighbours[from].items[i]);
        vec_free(&joining.neighbours[from]);
    }
    for (size_t i = 0; read && i < joining.to_cells.count; i += 2)
        hang_door(out, joining.to_cells.items[i], joining.to_cells.items[i + 1]);
    free(joining.neighbours);
    vec_free(&joining.to_cells);
    return read && attach_door_objects(self);
}
