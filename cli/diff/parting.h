/* Finds where two runs part. It holds one tick of each, however long they are. */
#pragma once

#include "cli/diff/mismatch.h"
#include "cli/diff/moment.h"

typedef enum {
    PARTING_NOTES, /* These two can come long before anything that an agent does or meets. */
    PARTING_WORLD,
    PARTING_EVENT,
    PARTING_PERCEPT,
    PARTING_MAIL,
    PARTING_DECISION,
    PARTING_LAST_STATE,
    PARTING_LENGTH,
} parting_kind;

typedef struct {
    parting_kind kind;
    uint64_t tick;
    const char *agent;    /* Empty if it concerns none. */
    const char *words[2]; /* What happens on each side. */
    mismatch field;       /* Without a path unless both sides have something to compare. */
} parting;

typedef struct {
    moment_reader runs[2];
    /* In order of time: the first in notes, the first out of sight, and the first of any other
     * kind, after which nothing is compared. */
    VEC(parting) partings;
    id_list counterparts[2]; /* For each agent, its number in the other run, or NONE. */
    arena memory, scratch;
} comparison;

/* Reads both runs to their ends. Free it even if this fails. */
bool comparison_make(comparison *self, const char *const folders[2], error *err);
void comparison_free(comparison *self);
