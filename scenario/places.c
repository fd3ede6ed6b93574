/* `places`: what each is, and its area. */
#include "scenario/floor.h"
#include "scenario/reader.h"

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
        !keys_fill(self, KEYS_OF_PLACE, entry, &place) ||
        !read_attributes(self, node_get(entry, "attributes"), &place.attributes))
        return false;
    self->out->has_room_limits |= place.room > 0;
    if (node_get(entry, "grid"))
        return read_grid(self, key, &place);
    if (!check_has_no_grid_keys(self, entry) ||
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

bool read_places(reader *self, const node *places) {
    if (!node_check_map(places, "places by name", self->err))
        return false;
    for (size_t i = 0; i < places->count; i++)
        if (!read_place(self, places->keys[i], places->values[i]))
            return false;
    number_cells(self->out);
    if (scenario_count(self->out, A_PLACE) == 0)
        return node_fail(places, self->err, "a scenario needs a place; add one");
    return check_overlaps(self) && read_doors(self);
}
