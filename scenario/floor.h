/* The areas that are taken. Each run of 8, 64, 512... in the order of their adding has a box around
 * it, so a search is quick if areas that were added together lie together. */
#pragma once

#include "common/space/geometry.h"

enum { FLOOR_LEVELS = 6 };

/* All zeroes is an empty floor. */
typedef struct {
    VEC(area) levels[FLOOR_LEVELS]; /* The areas themselves, and then ever larger boxes. */
} floor_plan;

void floor_add(floor_plan *self, area taken);
/* The number of the first area that `wanted` overlaps, or NONE. */
uint32_t floor_find_overlap(const floor_plan *self, area wanted);
void floor_free(floor_plan *self);
