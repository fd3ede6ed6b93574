/* Gives an area to each place that has none. A place with many doors becomes a corridor, and its
 * neighbours line its walls. The plan depends on the scenario alone, never on the seed. */
#include "scenario/floor.h"
#include "scenario/reader.h"

#define ROOM_SIDE (6 * METRE)
#define CORRIDOR_DEPTH (3 * METRE)
#define STRIDE (3 * METRE) /* Between the positions tried along a wall. */
#define DOOR_WIDTH METRE

enum { MOST_DOORS_OF_A_ROOM = 2, MOST_POSITIONS_COMPARED = 64 };

typedef struct {
    place_spec *places;
    size_t count;
    const id_list *neighbours;
    id_list placed; /* Also the queue of places whose neighbours are next. */
    floor_plan floor;
    heap waiting; /* Most doors first. Some have been placed since. */
    int64_t right_edge;
} planner;

static area shape_for(const planner *self, uint32_t place) {
    size_t doors = self->neighbours[place].count;
    if (doors <= MOST_DOORS_OF_A_ROOM)
        return (area){.width = ROOM_SIDE, .depth = ROOM_SIDE};
    return (area){.width = ROOM_SIDE * (int64_t)((doors + 1) / 2), .depth = CORRIDOR_DEPTH};
}

static int64_t positions_along(int64_t wall) {
    return (wall + STRIDE - 1) / STRIDE;
}

/* The nth way to set `shape` against the host: along its long walls first, on both sides in turn.
 * The shape's short side touches, so that a corridor leads away. */
static bool position_against(area host, area shape, int64_t nth, area *out) {
    int64_t long_count = 2 * positions_along(MAX(host.width, host.depth));
    if (nth >= long_count + 2 * positions_along(MIN(host.width, host.depth)))
        return false;
    bool along_x = (nth < long_count) == (host.width >= host.depth);
    int64_t offset = (nth < long_count ? nth : nth - long_count) / 2 * STRIDE;
    bool far_side = nth % 2;
    *out = along_x ? (area){host.corner, shape.depth, shape.width}
                   : (area){host.corner, shape.width, shape.depth};
    out->corner.x += along_x ? offset : far_side ? host.width : -out->width;
    out->corner.y += !along_x ? offset : far_side ? host.depth : -out->depth;
    return true;
}

static bool is_free(const planner *self, area wanted) {
    return floor_find_overlap(&self->floor, wanted) == NONE;
}

static bool has_room_for_door(area a, area b) {
    return area_shared_wall(a, b, &(point){0}) >= MIN(DOOR_WIDTH, MIN(b.width, b.depth));
}

static void settle(planner *self, uint32_t place, area where) {
    self->places[place].area = where;
    self->places[place].has_area = true;
    self->right_edge = MAX(self->right_edge, where.corner.x + where.width);
    vec_push(&self->placed, place);
    floor_add(&self->floor, where);
}

static void settle_apart(planner *self, uint32_t place) {
    area where = shape_for(self, place);
    /* Leaves room for neighbours between it and the rest. */
    where.corner.x = self->placed.count ? self->right_edge + 2 * ROOM_SIDE : 0;
    settle(self, place, where);
}

/* Takes the first free position, unless a later one touches more of the place's neighbours.
 * `cursor` skips the positions that earlier neighbours found taken. */
static void settle_beside(planner *self, uint32_t place, uint32_t host, int64_t *cursor) {
    size_t wanted = 0;
    vec_each (other, &self->neighbours[place])
        wanted += self->places[*other].has_area;
    area shape = shape_for(self, place);
    area best = {0};
    size_t best_touched = 0;
    size_t compared = 0;
    area tried;
    for (int64_t nth = *cursor; best_touched < wanted && compared < MOST_POSITIONS_COMPARED &&
                                position_against(self->places[host].area, shape, nth, &tried);
         nth++) {
        if (!has_room_for_door(tried, self->places[host].area) || !is_free(self, tried)) {
            if (nth == *cursor)
                ++*cursor;
            continue;
        }
        size_t touched = 0;
        vec_each (other, &self->neighbours[place])
            touched += self->places[*other].has_area &&
                       has_room_for_door(tried, self->places[*other].area);
        if (touched > best_touched) {
            best = tried;
            best_touched = touched;
        }
        compared++;
    }
    if (best_touched > 0)
        settle(self, place, best);
    else
        settle_apart(self, place);
}

static uint32_t busiest_unplaced(planner *self) {
    while (self->places[self->waiting.items[0].id].has_area)
        heap_pop(&self->waiting);
    return self->waiting.items[0].id;
}

static void settle_the_rest(planner *self) {
    for (size_t next = 0; self->placed.count < self->count; next++) {
        if (next == self->placed.count)
            settle_apart(self, busiest_unplaced(self));
        uint32_t host = self->placed.items[next];
        int64_t cursor = 0;
        vec_each (place, &self->neighbours[host])
            if (!self->places[*place].has_area)
                settle_beside(self, *place, host, &cursor);
    }
}

void lay_out_places(reader *self, const id_list *neighbours) {
    planner plan = {self->out->places.items, self->out->places.count, .neighbours = neighbours};
    for (uint32_t place = 0; place < plan.count; place++) {
        if (plan.places[place].has_area)
            settle(&plan, place, plan.places[place].area);
        else
            heap_push(&plan.waiting, -(int64_t)neighbours[place].count, place);
    }
    settle_the_rest(&plan);
    vec_free(&plan.placed);
    vec_free(&plan.waiting);
    floor_free(&plan.floor);
}
