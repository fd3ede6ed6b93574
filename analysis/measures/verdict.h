/* The facts of a run as its journal goes by, for its expectations and its measures' queries. */
#pragma once

#include "analysis/reenactment/reenactment.h"
#include "analysis/story/story.h"

typedef struct {
    const scenario_spec *scenario;
    taxonomy common_sense;
    VEC(const rule *) queries;
    names kinds; /* Of the entries that some query asks about. Only those become facts. */
    fact_base *known;

    /* A journal has the state only at its end, so for a measure of it the world is run again. */
    reenactment *again;
    bool has_state; /* Whether `known` has that of the latest tick. */
    error fault;    /* Why the world could not be run again. */
} verdict;

void verdict_init(verdict *self, const scenario_spec *scenario, taxonomy common_sense);
void verdict_free(verdict *self);

/* Keeps a query's solutions from tick to tick. Call it before any record is added. */
standing_query *verdict_watch(verdict *self, const rule *query);

/* Before its entries. */
void verdict_add_record(verdict *self, const Wits__Record *record);
void verdict_add_entry(verdict *self, const story_entry *entry);

/* If it is not met, `why` says where it was written and which condition has no solution. */
bool verdict_is_met(verdict *self, const query_spec *expected, error *why);
