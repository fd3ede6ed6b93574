/* The built-in verbs that change things, in the form of any other action. The world carries them
 * out by this table, and agents plan by it. Beside the facts of a scene, the conditions speak of
 * these:
 *
 *   sees(A, X)        X is A's place, or is there and under no closed lid
 *   object(X)         X is neither a place nor an agent
 *   agent(X)
 *   may_handle(A, X)  no other agent is X, or carries it
 *   has_lid(X)
 *   can_unlock(A, X)  X has no lock that is shut, or A holds its key */
#pragma once

#include "common/wire/failures.h"

#include <stdbool.h>
#include <stddef.h>

enum { MOST_HANDLING_CONDITIONS = 5 };

typedef struct {
    const char *holds; /* NULL past the last. */
    failure otherwise;
} handling_condition;

typedef struct {
    const char *verb;
    bool on_top;
    handling_condition when[MOST_HANDLING_CONDITIONS + 1];
    const char *then;
} handling;

/* To put something down is to put it in the agent's place. */
extern const handling handlings[];
extern const size_t handling_count;
