/* A scenario's world as facts, kept up to date thing by thing, for the queries that are judged on
 * the whole truth: laws, `until`, measures and expectations. It holds only the predicates that they
 * use. */
#pragma once

#include "common/logic/standing.h"
#include "common/storage/archive.h"
#include "scenario/scenario.h"

typedef struct fact_base fact_base;

/* Borrows the scenario. */
fact_base *fact_base_new(const scenario_spec *scenario, taxonomy common_sense);
void fact_base_destroy(fact_base *self);

/* Call one of these for each query, before any fact is stated. The second also keeps its solutions,
 * for as long as the base lives. */
void fact_base_want(fact_base *self, const rule *query);
standing_query *fact_base_watch(fact_base *self, const rule *query);
/* Whether it looks at things, doors or ties, and not only at time and events. */
bool fact_base_needs_state(const fact_base *self, const standing_query *watched);
/* Whether fact_base_put states it. */
bool fact_base_is_of_things(const fact_base *self, uint32_t predicate);
bool fact_base_wants_events(const fact_base *self);
/* NONE unless some query uses it. */
uint32_t fact_base_predicate(const fact_base *self, const char *name, uint32_t arity);

/* Replaces what was stated of the thing of that name. One with nothing but a name is gone. */
void fact_base_put(fact_base *self, const Wits__Thing *thing);
/* Every cell, as the scenario makes it. */
void fact_base_put_cells(fact_base *self);
void fact_base_set_tie(fact_base *self, const char *network, const char *one, const char *other,
                       bool holds);
void fact_base_set_tick(fact_base *self, uint64_t tick);
/* An event stays true for ever. */
void fact_base_add_event(fact_base *self, uint32_t predicate, const term *args);
void fact_base_archive_events(fact_base *self, archive *file);

bool fact_base_has_events(const fact_base *self);
/* Only for one that has none. */
void fact_base_clear(fact_base *self);
/* Names and numbers that are no longer in any fact stay among its symbols. Once they are most of
 * them, this empties the base, and returns true: the caller must then state everything again. */
bool fact_base_shed(fact_base *self);

/* It starts as a copy of the scenario's. */
symbols *fact_base_words(fact_base *self);
/* For the facts as they are now, with a fresh budget. */
model *fact_base_model(fact_base *self);
/* Brings the solutions up to date. Fails if that is too costly. */
bool fact_base_update(fact_base *self, standing_query *watched, error *err);
