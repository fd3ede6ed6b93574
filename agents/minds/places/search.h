/* Where to look next. Known places that suggest the thing come first; then unknown rooms, then
 * unlikely ones, and last those seen whole before the search began. Within each, the order is by
 * chance over distance. */
#pragma once

#include "agents/minds/places/atlas.h"

typedef enum { LEAD_LIKELY, LEAD_UNKNOWN_ROOM, LEAD_UNLIKELY, LEAD_SEEN_BEFORE } lead_quality;

typedef struct {
    uint32_t place; /* NONE when there is nowhere left to look. */
    lead_quality quality;
    rate_evidence evidence;
    double worth;
} search_lead;

double search_worth(double chance, int64_t distance);

/* Whether a guess is likely to save more walking than it costs, given a better lead elsewhere. */
bool search_is_worth_a_detour(search_lead guess, search_lead better, const int64_t *distances);

/* The places of the best quality, among which only distance is left to decide. One search keeps it
 * from step to step. All zeroes to start; free `leads`. */
typedef struct {
    uint64_t edition; /* The atlas's. */
    kind wanted;
    moment began;
    VEC(search_lead) leads; /* Each `worth` is the chance alone. */
} shortlist;

/* `wanted` is NONE for something of unknown type. `distances` is from atlas_distances. */
search_lead search_next_place(const atlas *memory, shortlist *kept, const int64_t *distances,
                              kind wanted, moment began);

/* A closed container in the place, or carried there, that has not been looked into since then, or
 * NONE. */
uint32_t search_unopened(const atlas *memory, uint32_t place, moment since);

/* Whether everything in the place, under lids too, has been seen since then. */
bool search_is_exhausted(const atlas *memory, uint32_t place, moment since);
