/* Which places a learned rule names. Its text cannot tell, since any name could be a place's: the
 * scenario in which it is held decides, and that verdict travels with the rule. */
#pragma once

#include "scenario/scenario.h"

/* Set `plan`, and zero the rest. It remembers each clause, since many agents hold the same. */
typedef struct {
    const scenario_spec *scenario;
    names clauses;
    VEC(id_list) named; /* By clause: the scenario's places. */
} place_finder;

/* Adds the scenario's places that a clause names. One that is not in the rule language has none. */
void place_finder_add(place_finder *self, const char *clause, text_list *out);
void place_finder_free(place_finder *self);

static inline bool scenario_has_place(const scenario_spec *scenario, const char *name) {
    return scenario_find(scenario, name).kind == A_PLACE;
}
