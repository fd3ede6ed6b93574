/* Points and rectangles, in whole millimetres. */
#pragma once

#include <math.h>

#include "common/base/arena.h"
#include "common/base/random.h"
#include "wits/scene.pb-c.h"

#define METRE ((int64_t)1000)
#define MAX_COORDINATE (1000000 * METRE)

typedef struct {
    int64_t x, y, z;
} point;

typedef struct {
    point corner;
    int64_t width, depth;
} area;

/* Rounded to the nearest millimetre. IEEE 754 rounds +, * and sqrt the same way everywhere, so this
 * is deterministic. */
static inline int64_t point_distance(point from, point to) {
    double x = (double)(to.x - from.x);
    double y = (double)(to.y - from.y);
    double z = (double)(to.z - from.z);
    return (int64_t)(sqrt(x * x + y * y + z * z) + 0.5);
}

static inline bool point_equal(point a, point b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Where `distance` along the straight line leads, stopping at `to`. */
point point_towards(point from, point to, int64_t distance);
/* Moves there, and returns how far that was. */
int64_t point_advance(point *self, point to, int64_t distance);

point area_middle(area self);
/* The edge counts as inside. */
bool area_contains(area self, point spot);
/* Sharing an edge is not overlapping. */
bool area_overlaps(area a, area b);
/* The length of the wall that two areas share, or 0, and its middle. */
int64_t area_shared_wall(area a, area b, point *middle);
/* A spot that keeps clear of the walls. */
point area_random_spot(area self, random_stream *random);

/* NULL reads as zeroes, and coordinates are clamped, so a stranger's numbers cannot overflow. */
point point_from_wire(const Wits__Point *wire);
area area_from_wire(const Wits__Area *wire);
Wits__Point *point_to_wire(arena *memory, point self);
Wits__Area *area_to_wire(arena *memory, area self);
