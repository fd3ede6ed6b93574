/* Agents' names by number, where a number can pass from the dead to the newborn. Its memory follows
 * the numbers in use, however many names have come and gone. All zeroes is an empty one. */
#pragma once

#include "common/base/names.h"

typedef struct {
    names spellings;
    id_list numbers;     /* By spelling; NONE once it has been released. */
    id_list spelling_of; /* By number. */
} roster;

/* The number is the next, or one that was released. This may move every name. */
void roster_put(roster *self, uint32_t number, const char *name);
/* Its name is no longer found, but can be read until the number is put again. */
void roster_release(roster *self, uint32_t number);
/* NONE if nobody has it. */
uint32_t roster_find(const roster *self, const char *name);
void roster_free(roster *self);

static inline const char *roster_name(const roster *self, uint32_t number) {
    return names_text(&self->spellings, self->spelling_of.items[number]);
}

static inline uint32_t roster_count(const roster *self) {
    return (uint32_t)self->spelling_of.count;
}
