/* Numbered places joined by doors, and the shortest ways through them. The world keeps the true
 * map and each agent its own. Places are convex, so within one the way is straight. */
#pragma once

#include "common/base/heap.h"
#include "common/space/geometry.h"

#define UNREACHABLE INT64_MAX

/* One direction of a door. `exit` differs from `at` only where a passage lies between. */
typedef struct {
    uint32_t from, to;
    point at, exit;
} doorway;

static inline int64_t doorway_length(const doorway *self) {
    return point_equal(self->at, self->exit) ? 0 : point_distance(self->at, self->exit);
}

/* All zeroes is an empty map. */
typedef struct {
    VEC(doorway) doorways;
    VEC(id_list) exits; /* By place: its doorways. */
} door_map;

/* A copy of the map that has these. */
door_map door_map_of(const doorway *doorways, size_t count);
/* One that borrows them, and must not be changed. Free only its `exits.items`. */
door_map door_map_view(const doorway *doorways, size_t count);
bool door_map_joins(const door_map *self, uint32_t one, uint32_t other);
/* Adds both directions, unless the places are joined already. Returns whether it did. */
bool door_map_join(door_map *self, doorway door);
const id_list *door_map_exits(const door_map *self, uint32_t place);
Wits__Door *doorway_to_wire(arena *memory, const doorway *door, const char *to);
void door_map_free(door_map *self);

/* Working memory for searches, which any number of maps can share. All zeroes to start. */
typedef struct {
    VEC(struct route_mark) marks; /* By doorway. */
    uint64_t search;
    uint32_t destination; /* NONE when all places are wanted. */
    int64_t best;         /* The shortest way into it so far. */
    heap frontier;
    /* Doorways that may not be passed. May be NULL. */
    bool (*is_barred)(void *context, const doorway *door);
    void *context;
} route_finder;

/* Fills `doorways` with the shortest way into the place `to`. Returns its length, or UNREACHABLE.
 */
int64_t route_find(route_finder *self, const door_map *map, uint32_t from, point start, uint32_t to,
                   id_list *doorways);

/* The length of the way into each of the first `count` places, which must cover the map. */
void route_distances(route_finder *self, const door_map *map, uint32_t from, point start,
                     int64_t *distances, size_t count);

void route_finder_free(route_finder *self);
