/* Judges a scenario's expectations on a run's story and last state. */
#pragma once

#include "analysis/story/story.h"
#include "common/logic/facts.h"
#include "common/logic/taxonomy.h"
#include "scenario/scenario.h"

typedef struct {
    scenario_spec *scenario;
    taxonomy common_sense;
    VEC(const rule *) queries; /* Of the expectations and the measures. */
    names kinds; /* Of the entries that some query asks about. Only those become facts. */
    facts known;
} verdict;

void verdict_init(verdict *self, scenario_spec *scenario, taxonomy common_sense);
void verdict_free(verdict *self);

void verdict_add_entry(verdict *self, const story_entry *entry);
void verdict_add_thing(verdict *self, const Wits__Thing *thing);

/* If it is not met, `why` says where it was written and which condition has no solution. */
bool verdict_is_met(verdict *self, const query_spec *expected, error *why);

/* How many different sets of values the query's named variables can have. */
bool verdict_count(verdict *self, const query_spec *counted, uint64_t *out, error *err);
