/* How much common sense expects a thing in a place. No source lists every thing, so what is said of
 * its classes, its neighbours in the taxonomy and what it goes with counts too, for less. */
#pragma once

#include "agents/knowledge/commonsense.h"

typedef struct {
    double chance;  /* That such a place holds one: from 0 to 1. */
    meaning listed; /* What the place is said to hold that counted most, or NONE. */
} expectation;

expectation expectation_of(commonsense *self, kind place, kind thing);

/* Appends, once each, the base's places that list something which speaks for the thing. It reads
 * the whole base, so it is for a user's question and not for an agent's. */
void expectation_list_places(commonsense *self, kind thing, id_list *out);

/* How many kinds of thing such a place is expected to hold. */
double expectation_mass(commonsense *self, kind place);

/* In how many types of place the thing is expected. A chair is in dozens, and so says little. */
double expectation_commonness(commonsense *self, kind thing);

/* The chance of the thing in a room of whatever type. */
double expectation_in_any_room(commonsense *self, kind thing);

/* What would be missed in such a place: its furniture and fittings, and what it always holds. */
typedef struct {
    kind thing;
    double chance;
    bool is_essential;
} fixture;

typedef VEC(fixture) fixture_list;

const fixture_list *expectation_fixtures(commonsense *self, kind place);
bool expectation_is_fixture(commonsense *self, kind thing);

/* How much it speaks for `thing` in a place that `seen` is there: from 0 to 1. */
double expectation_from(commonsense *self, kind seen, kind thing);
