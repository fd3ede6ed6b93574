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
    MEASURE_SUM,
    MEASURE_MEAN,
    MEASURE_MIN,
    MEASURE_MAX,
    MEASURE_REPORTED,
} measure_kind;

/* One field of `wits log --json`, and the values that it may have. */
typedef struct {
    const char *field;
    named_entities *entities; /* For a field that holds a name. */
    const char **words;       /* The names, or any other values folded. Ends in NULL. */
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
    query_spec query; /* Its source is NULL if there is none. */
    uint32_t column;  /* Of the query's head: the number that is wanted. */
    const char *reported;
    bool adds_reports;
    uint64_t from, until;
    bool per_agent;
};

/* For a filter of names. A group takes in what effects add to it. `entry` is that of a newborn, and
 * may be NULL. */
bool measure_filter_picks(const measure_filter *self, const scenario_spec *scenario,
                          const char *name, const char *entry);
