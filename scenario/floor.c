#include "scenario/floor.h"

enum { RUN = 8 };

static area box_around(area a, area b) {
    point corner = {MIN(a.corner.x, b.corner.x), MIN(a.corner.y, b.corner.y), 0};
    return (area){corner, MAX(a.corner.x + a.width, b.corner.x + b.width) - corner.x,
                  MAX(a.corner.y + a.depth, b.corner.y + b.depth) - corner.y};
}

void floor_add(floor_plan *self, area taken) {
    size_t at = self->levels[0].count;
    for (size_t level = 0; level < FLOOR_LEVELS; level++, at /= RUN) {
        if (at == self->levels[level].count)
            vec_push(&self->levels[level], taken);
        else
            self->levels[level].items[at] = box_around(self->levels[level].items[at], taken);
    }
}

static uint32_t find_among(const floor_plan *self, size_t level, size_t first, size_t count,
                           area wanted) {
    uint32_t found = NONE;
    size_t end = MIN(first + count, self->levels[level].count);
    for (size_t at = first; found == NONE && at < end; at++)
        if (area_overlaps(wanted, self->levels[level].items[at]))
            found = level == 0 ? (uint32_t)at : find_among(self, level - 1, at * RUN, RUN, wanted);
    return found;
}

uint32_t floor_find_overlap(const floor_plan *self, area wanted) {
    return find_among(self, FLOOR_LEVELS - 1, 0, self->levels[FLOOR_LEVELS - 1].count, wanted);
}

void floor_free(floor_plan *self) {
    for (size_t level = 0; level < FLOOR_LEVELS; level++)
        vec_free(&self->levels[level]);
}
