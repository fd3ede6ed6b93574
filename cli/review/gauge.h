/* One of a scenario's measures, as a run's story goes by. */
#pragma once

#include "cli/story/story.h"
#include "common/taxonomy.h"
#include "world/scenario/measures.h"

typedef struct {
    const scenario *plan;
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
} gauge;

gauge gauge_make(const scenario *plan, const measure_spec *spec, taxonomy common_sense);
void gauge_free(gauge *self);

void gauge_add_entry(gauge *self, const story_entry *entry);

/* Time moves on from this tick to the next. */
void gauge_pass_tick(gauge *self, uint64_t tick);

/* NAN while it has no value. */
double gauge_read(const gauge *self);
