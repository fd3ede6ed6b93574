/* Finds where two runs part. It holds one tick of each, however long they are. */
#pragma once

#include "analysis/diff/mismatch.h"
#include "analysis/diff/moment.h"

typedef enum {
    DIVERGENCE_NOTES, /* These two can come long before anything that an agent does or meets. */
    DIVERGENCE_WORLD,
    DIVERGENCE_EVENT,
    DIVERGENCE_PERCEPT,
    DIVERGENCE_MAIL,
    DIVERGENCE_DECISION,
    DIVERGENCE_LAST_STATE,
    DIVERGENCE_LENGTH,
} divergence_kind;

typedef struct {
    divergence_kind kind;
    uint64_t tick;
    const char *agent;    /* Empty if it concerns none. */
    const char *words[2]; /* What happens on each side. */
    mismatch field;       /* Without a path unless both sides have something to compare. */
} divergence;

typedef struct {
    moment_reader runs[2];
    /* In order of time: the first in notes, the first out of sight, and the first of any other
     * kind, after which nothing is compared. */
    VEC(divergence) partings;

    arena memory, scratch;
} comparison;

/* Reads both runs to their ends. Free it even if this fails. */
bool comparison_make(comparison *self, const char *const folders[2], error *err);
void comparison_free(comparison *self);
