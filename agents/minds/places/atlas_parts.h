/* What the atlas's files share. */
#pragma once

#include "agents/minds/places/atlas.h"

/* Merges a description into memory, and notes the result if it was news. Returns the note or NULL.
 */
Wits__Note *learn_place(atlas *self, const Wits__Place *described, type_standing standing,
                        Wits__Source source);

/* Believes that a place has this type, and moves the sightings made there to it. */
void retype_place(atlas *self, uint32_t place, kind type, type_standing standing);

/* Returns whether this kind had never been seen in the agent's place. */
bool tally_sighting(atlas *self, kind thing);
void classify_here(atlas *self);
/* Adds to the rates those sightings in a place that are not in them yet. */
void count_sightings(atlas *self, uint32_t place);
/* A note of the visits to one type of place, to which note_rate adds rates. */
Wits__Note *note_visits(atlas *self, kind type, Wits__Source source);
void note_rate(atlas *self, Wits__Note *note, rate_entry *entry);

void remember_things(atlas *self, const Wits__Percept *percept);
