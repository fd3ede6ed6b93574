/* How a run's events read as facts in `expect`. The first argument is always the tick. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *name;
    /* The fields of `wits log --json` that give the other arguments; ends in NULL. A field that
     * holds a list gives one fact for each member. */
    const char *fields[5];
} event_predicate;

extern const event_predicate event_predicates[];
extern const size_t event_predicate_count;

/* The shape for an action that a scenario defines. */
extern const event_predicate defined_action_predicate;

/* NULL if it is not one of the table's. */
const event_predicate *event_predicate_find(const char *name);
unsigned event_predicate_arity(const event_predicate *self);
