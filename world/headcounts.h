/* Counts the agents that a viewer sees through doors, by how they look. */
#pragma once

#include "world/state.h"

/* A place in sight, as so many rows on from the viewer's. */
typedef struct {
    uint32_t offset; /* It wraps round for those before. */
    uint32_t doors;
} sightline;

typedef VEC(sightline) sightline_list;

typedef struct headcounter headcounter;

headcounter *headcounter_new(uint32_t place_count);
void headcounter_destroy(headcounter *self);

/* It must hear of each place where someone has come, gone or changed looks. */
void headcounter_forget(headcounter *self, uint32_t index);
/* Appends the fields of a Views. */
void headcounter_encode(headcounter *self, const world *truth, const body *viewer,
                        const sightline_list *lines, buffer *out);
