/* Which agent has which number, as a journal goes by. The dead keep theirs until it is used again.
 * All zeroes is an empty one. */
#pragma once

#include "common/base/roster.h"
#include "wits/wire.pb-c.h"

typedef struct {
    names first; /* The scenario's own agents. */
    roster born; /* Numbered on from those. */
    names entries;
    id_list entry_of; /* Numbered like `born`. */
} census;

/* Ignores a birth whose number or name cannot be right. */
void census_take_births(census *self, const Wits__Batch *chunk);
void census_free(census *self);

/* NONE if no agent has that name now. */
uint32_t census_find(const census *self, const char *name);
/* It lasts until the next birth. */
const char *census_name(const census *self, uint32_t agent);
/* The entry from which a newborn was made. NULL for any other agent, and for NONE. */
const char *census_entry(const census *self, uint32_t agent);

static inline uint32_t census_count(const census *self) {
    return names_count(&self->first) + roster_count(&self->born);
}
