/* Finds who or what is near a point, in a k-d tree. The tree is the array itself: the middle figure
 * splits the rest, on x and y in turn. */
#pragma once

#include "common/space/geometry.h"

typedef struct {
    point position;
    uint32_t id;
} figure;

typedef VEC(figure) figure_tree;

typedef struct {
    int64_t distance;
    uint32_t id;
    const figure *found; /* In the tree. */
} neighbour;

typedef VEC(neighbour) neighbour_list;

/* Makes a tree of the figures, whose ids must differ. */
void nearby_arrange(figure_tree *self);

/* Fills `out` with the `most` nearest others within `range`, nearest first. The order of the tree
 * settles ties. `most` must not be 0. */
void nearby_find_nearest(const figure_tree *self, const figure *viewer, int64_t range, size_t most,
                         neighbour_list *out);

/* Fills `out` with all that are within `range`. */
void nearby_find_all(const figure_tree *self, point spot, int64_t range, neighbour_list *out);
