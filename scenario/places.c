/* `places`: their areas, and the doors between them. */
#include "scenario/floor.h"
#include "scenario/reader.h"

enum { MAX_DOORS = 1000000 };

static bool read_area(reader *self, const node *numbers, place_spec *out) {
    if (!numbers)
        return true;
    if (numbers->kind != NODE_LIST || numbers->count != 4)
        return node_fail(numbers, self->err,
                         "an area has four numbers; write it as [x, y, width, depth] in metres, "
                         "with points for decimals");
    out->has_area = true;
    return read_length(self, numbers->values[0], -MAX_COORDINATE, &out->area.corner.x) &&
           read_length(self, numbers->values[1], -MAX_COORDINATE, &out->area.corner.y) &&
           read_length(self, numbers->values[2], METRE / 10, &out->area.width) &&
           read_length(self, numbers->values[3], METRE / 10, &out->area.depth);
}

/* Copies in a row lie end to end, along the longer side. */
static area next_in_row(area last) {
    if (last.width >= last.depth)
        last.corner.x += last.width;
    else
        last.corner.y += last.depth;
    return last;
}

static bool check_copies(reader *self, const place_spec *first, uint32_t count, bool is_row) {
    const node *given = node_get(first->source, "area");
    if (is_row && !given)
        return node_fail(node_get(first->source, "row"), self->err,
                         "a row starts from its first copy's area; add `area`");
    if (given && count > 1 && !is_row)
        return node_fail(given, self->err,
                         "copies cannot share one area; leave it out, and they are laid out for "
                         "you, or add `row: true`");
    area one = first->area;
    int64_t end = one.width >= one.depth ? one.corner.x + count * one.width
                                         : one.corner.y + count * one.depth;
    return !is_row || end <= MAX_COORDINATE ||
           node_fail(given, self->err, "this row ends beyond %lld km; lower its count",
                     (long long)(MAX_COORDINATE / METRE / 1000));
}

static bool read_place(reader *self, const node *key, const node *entry) {
    place_spec place = {.source = entry};
    uint32_t count;
    bool is_row = false;
    if (!node_name(key, &place.name, self->err) || !keys_check(KEYS_OF_PLACE, entry, self->err) ||
        !node_folded(self->memory, node_get(entry, "type") ? node_get(entry, "type") : key,
                     &place.type, self->err) ||
        !read_area(self, node_get(entry, "area"), &place) ||
        !keys_fill(KEYS_OF_PLACE, entry, &place, self->err) ||
        !node_bool(node_get(entry, "row"), &is_row, self->err) ||
        !read_copies(self, entry, self->out->places.count, MAX_PLACES, "places", &count) ||
        !check_copies(self, &place, count, is_row))
        return false;
    bool counted = node_get(entry, "count") != NULL;
    entity first = {A_PLACE, (uint32_t)self->out->places.count};
    for (uint32_t copy = 0; copy < count; copy++) {
        place.name = reader_copy_name(self, key->text, counted, copy);
        place.copy = copy;
        vec_push(&self->out->places, place);
        place.area = next_in_row(place.area);
    }
    return reader_declare(self, key, key->text, counted, first, count);
}

typedef struct {
    point corner;
    uint32_t place;
} cornerstone;

static int compare_corners(const void *left, const void *right) {
    const cornerstone *a = left;
    const cornerstone *b = right;
    if (a->corner.x != b->corner.x)
        return COMPARE(a->corner.x, b->corner.x);
    return a->corner.y != b->corner.y ? COMPARE(a->corner.y, b->corner.y)
                                      : COMPARE(a->place, b->place);
}

static bool fail_overlap(reader *self, uint32_t one, uint32_t other) {
    const place_spec *earlier = &self->out->places.items[MIN(one, other)];
    const place_spec *later = &self->out->places.items[MAX(one, other)];
    return node_fail(node_get(later->source, "area"), self->err,
                     "%s overlaps %s; move one, or leave its area out", later->name, earlier->name);
}

/* In the order of their corners, so that neighbours are added to the floor together. */
static bool check_overlaps(reader *self) {
    const place_spec *places = self->out->places.items;
    cornerstone *sorted = arena_new(self->memory, self->out->places.count, sizeof *sorted);
    size_t count = 0;
    for (uint32_t i = 0; i < self->out->places.count; i++)
        if (places[i].has_area)
            sorted[count++] = (cornerstone){places[i].area.corner, i};
    memory_sort(sorted, count, sizeof *sorted, compare_corners);
    floor_plan taken = {0};
    bool apart = true;
    for (size_t i = 0; apart && i < count; i++) {
        uint32_t met = floor_find_overlap(&taken, places[sorted[i].place].area);
        apart = met == NONE || fail_overlap(self, sorted[met].place, sorted[i].place);
        floor_add(&taken, places[sorted[i].place].area);
    }
    floor_free(&taken);
    return apart;
}

static bool check_door(reader *self, const node *door, uint32_t from, uint32_t to) {
    const place_spec *here = &self->out->places.items[from];
    const place_spec *there = &self->out->places.items[to];
    if (from == to)
        return node_fail(door, self->err, "%s cannot have a door to itself; name another place",
                         here->name);
    if (here->has_area && there->has_area &&
        area_shared_wall(here->area, there->area, &(point){0}) == 0)
        return node_fail(
            door, self->err,
            "%s and %s share no wall for this door; make their areas touch, or leave one area out",
            here->name, there->name);
    return true;
}

static void join(id_list *neighbours, uint32_t from, uint32_t to) {
    vec_push(&neighbours[from], to);
    vec_push(&neighbours[to], from);
}

/* `off` deals the copies to a group's members, with one door each. */
static bool read_dealt_door(reader *self, uint32_t from, id_list *neighbours) {
    const place_spec *place = &self->out->places.items[from];
    const node *off = node_get(place->source, "off");
    named_entities found;
    if (!off)
        return true;
    if (!reader_resolve(self, off, KIND_BIT(A_PLACE), &found))
        return false;
    if (found.count == 0)
        return node_fail(off, self->err,
                         "\"%s\" has a count of 0, so nothing can be off it; raise it", off->text);
    uint32_t to = found.first.index + place->copy % found.count;
    join(neighbours, from, to);
    return check_door(self, off, from, to);
}

static bool read_doors(reader *self, id_list *neighbours) {
    size_t total = 0;
    for (uint32_t from = 0; from < self->out->places.count; from++) {
        const place_spec *place = &self->out->places.items[from];
        if (place->has_area && place->copy > 0) /* In a row. */
            join(neighbours, from - 1, from);
        if (!read_dealt_door(self, from, neighbours))
            return false;
        const node *doors = node_get(place->source, "doors");
        for (size_t i = 0; i < node_item_count(doors); i++) {
            named_entities found;
            if (!reader_resolve(self, node_item(doors, i), KIND_BIT(A_PLACE), &found))
                return false;
            total += found.count;
            if (total > MAX_DOORS)
                return node_fail(doors, self->err, "a scenario has at most %d doors; lower a count",
                                 MAX_DOORS);
            for (uint32_t to = found.first.index; to < found.first.index + found.count; to++) {
                if (!check_door(self, node_item(doors, i), from, to))
                    return false;
                join(neighbours, from, to);
            }
        }
    }
    return true;
}

static point nearest_in(area within, point spot) {
    return (point){MAX(within.corner.x, MIN(spot.x, within.corner.x + within.width)),
                   MAX(within.corner.y, MIN(spot.y, within.corner.y + within.depth)), 0};
}

/* Where the layout could not bring two places together, a passage joins their nearest walls. */
static void hang_doors(scenario_spec *out, const id_list *neighbours) {
    for (uint32_t from = 0; from < out->places.count; from++) {
        vec_each (to, &neighbours[from]) {
            area here = out->places.items[from].area;
            area there = out->places.items[*to].area;
            doorway door = {.from = from, .to = *to};
            bool touching = area_shared_wall(here, there, &door.at) > 0;
            door.at = touching ? door.at : nearest_in(here, area_middle(there));
            door.exit = nearest_in(there, door.at);
            door_map_join(&out->doors, door);
        }
    }
}

bool read_places(reader *self, const node *places) {
    if (!node_check_map(places, "places by name", self->err))
        return false;
    for (size_t i = 0; i < places->count; i++)
        if (!read_place(self, places->keys[i], places->values[i]))
            return false;
    size_t count = self->out->places.count;
    if (count == 0)
        return node_fail(places, self->err, "a scenario needs a place; add one");
    id_list *neighbours = memory_new(count, sizeof *neighbours);
    bool read =
        check_overlaps(self) && read_doors(self, neighbours) && lay_out_places(self, neighbours);
    if (read)
        hang_doors(self->out, neighbours);
    for (size_t i = 0; i < count; i++)
        vec_free(&neighbours[i]);
    free(neighbours);
    return read;
}
