/* The numbers that a scenario follows. docs/experiments.md describes them. */
#pragma once

#include "scenario/scenario.h"

enum { MAX_MEASURES = 100 };

typedef enum {
    MEASURE_COUNT,
    MEASURE_AGENTS,
    MEASURE_FIRST,
    MEASURE_LAST,
    MEASURE_WALKED,
    MEASURE_FEELING,
    MEASURE_SOLUTIONS,
} measure_kind;

/* One field of `wits log --json`, and the values that it may have. */
typedef struct {
    const char *field;
    named_entities *entities; /* For a field that holds a name. */
    const char **words;       /* For any other; folded. */
    size_t count;
    const node *source;
} measure_filter;

struct measure_spec {
    const char *name;
    measure_kind kind;
    const char **entry_kinds; /* Ends in NULL. */
    measure_filter agents;    /* With a count of 0, everyone. */
    measure_filter *filters;
    size_t filter_count;
    Wits__Sensation **sensations;
    size_t sensation_count;
    query_spec query;
    uint64_t from, until;
    bool per_agent;
};
