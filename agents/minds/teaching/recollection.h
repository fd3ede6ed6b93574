/* An agent's memory as facts, with an account of where those facts may be incomplete. */
#pragma once

#include "agents/minds/places/atlas.h"
#include "common/logic/model.h"

/* Some of memory's things and places, each list in rising order. All zeroes is none. */
typedef struct {
    id_list things, places;
} excerpt;

void excerpt_free(excerpt *self);

typedef struct {
    const atlas *memory;
    const excerpt *part; /* NULL for all of it. Agents are always recalled. */
    symbols *words;
    moment since; /* An inspection or a survey older than this may be out of date. */
    facts known;
    id_list to_inspect; /* Things that would settle the patterns found incomplete so far. */
    id_list to_survey;  /* Places that would. */
} recollection;

void recollection_init(recollection *self, const atlas *memory, const excerpt *part, symbols *words,
                       moment since);
void recollection_free(recollection *self);

/* Gathers what a fact rests on: the sightings of its things, and common sense about their types. */
void recollection_cite(const recollection *self, const literal *fact, cause_list *out);

/* For partial_new. Adds the theory's classes, the time and the doors to the facts, so call it
 * before any model is in use.
 */
model_options recollection_options(recollection *self, const theory *rules);

/* An absent fact is false if the agent has seen that aspect of its first argument: what shows at a
 * glance, or everything after an inspection. If that argument is open, it must have seen so much
 * of everything in the room that the other arguments are in, or else in every room. */
bool recollection_is_complete(void *context, uint32_t predicate, const term *pattern);
