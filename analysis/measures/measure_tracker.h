/* One of a scenario's measures, as a run's story goes by. */
#pragma once

#include "analysis/measures/query_measure.h"

typedef struct {
    const scenario_spec *scenario;
    const measure_spec *spec;
    taxonomy common_sense;
    size_t agent_count; /* Of those that it picks, with all that have been born. */

    query_measure *queried; /* NULL unless it has a query. */
    bool has_value;
    uint64_t value;      /* Lengths are in millimetres. */
    VEC(bool) is_picked; /* Of the scenario's own agents. */
    /* By agent: whether it has been counted, how far it has walked, or how many of the sensations
     * it has. */
    VEC(uint64_t) by_agent;
    uint64_t feeling_now; /* Agents that have them all. */
    VEC(double) reports;  /* The world's, and then by agent. NAN for one that has made none. */
    arena scratch;
} measure_tracker;

measure_tracker measure_tracker_make(verdict *judge, const measure_spec *spec);
void measure_tracker_free(measure_tracker *self);

void measure_tracker_add_entry(measure_tracker *self, const story_entry *entry);
void measure_tracker_add_birth(measure_tracker *self, const Wits__Birth *birth);
void measure_tracker_remove(measure_tracker *self, uint32_t agent);
/* Time moves on from this tick to the next. */
void measure_tracker_pass_tick(measure_tracker *self, uint64_t tick);

/* NAN while it has no value. */
double measure_tracker_read(const measure_tracker *self);
