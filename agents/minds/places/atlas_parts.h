/* What the atlas's files share. */
#pragma once

#include "agents/minds/places/atlas.h"

/* Merges a description into memory, and notes the result if it was news. Returns the note or NULL.
 */
Wits__Note *atlas_learn_place(atlas *self, const Wits__Place *described, type_certainty certainty,
                              Wits__Source source);

/* Believes that a place has this type, and moves the sightings made there to it. */
void atlas_retype(atlas *self, uint32_t place, kind type, type_certainty certainty);

/* Returns whether this kind had never been seen in the agent's place. */
bool atlas_tally(atlas *self, kind thing);
/* The same for a thing that is seen through a door. That is no visit, and adds to no rate. */
bool atlas_glimpse(atlas *self, uint32_t place, kind thing);
void atlas_classify(atlas *self, uint32_t place);
/* Adds to the rates those sightings in a place that are not in them yet. */
void atlas_count_sightings(atlas *self, uint32_t place);
/* A note of the visits to one type of place, to which atlas_note_rate adds rates. */
Wits__Note *atlas_note_visits(atlas *self, kind type, Wits__Source source);
void atlas_note_rate(atlas *self, Wits__Note *note, rate_entry *entry);

void atlas_see_thing(atlas *self, const Wits__Thing *seen, uint32_t place);
void atlas_remember(atlas *self, const Wits__Percept *percept);

/* NULL is a plain person. */
void atlas_keep_looks(atlas *self, uint32_t person, const Wits__Thing *looks);
/* An entry for each of `place_names` that lacks one. */
void atlas_add_named_places(atlas *self);
