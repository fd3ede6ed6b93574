/* One of a scenario's measures, as a run's story goes by. */
#pragma once

#include "analysis/story/story.h"
#include "common/logic/taxonomy.h"
#include "scenario/measures.h"

typedef struct {
    const scenario_spec *scenario;
    const measure_spec *spec;
    taxonomy common_sense;
    size_t agent_count; /* Of those that it picks. */
    bool has_value;
    uint64_t value; /* Lengths are in millimetres. */
    /* By agent: whether it has been counted, how far it has walked, or how many of the sensations
     * it has. */
    VEC(uint64_t) by_agent;
    uint64_t feeling_now; /* Agents that have them all. */
    arena scratch;
} measure_tracker;

measure_tracker measure_tracker_make(const scenario_spec *scenario, const measure_spec *spec,
                                     taxonomy common_sense);
void measure_tracker_free(measure_tracker *self);

void measure_tracker_add_entry(measure_tracker *self, const story_entry *entry);

/* Time moves on from this tick to the next. */
void measure_tracker_pass_tick(measure_tracker *self, uint64_t tick);

/* NAN while it has no value. */
double measure_tracker_read(const measure_tracker *self);
