/* What others have said of where things are. A rumour is one witness's sighting at one tick,
 * however many mouths it has passed through, so hearing it again adds nothing. It never counts
 * towards the rates, and it holds only while the agent's own eyes have nothing to say. */
#pragma once

#include "agents/minds/places/search.h"

typedef struct {
    kind type;
    uint32_t place;
    moment seen_at;
    moment since;        /* The agent's own looking overrules it from then on. */
    const char *witness; /* Held in the atlas's stock. */
    uint32_t hops;
    bool is_live;
    uint64_t note;
} rumour;

typedef struct {
    names things;
    VEC(rumour) rumours; /* Numbered like `things`. */
    uint64_t reviewed;   /* The atlas's edition at the last review. */
} hearsay;

/* A kind of thing, or one thing by name. */
typedef struct {
    kind type;        /* NONE if that is unknown. */
    const char *name; /* NULL for any of that kind. */
} quarry;

hearsay hearsay_new(const atlas *memory);

void hearsay_hear(hearsay *self, atlas *memory, const Wits__Message *message);

/* Drops what the agent's own eyes have overruled, and what was seen before `oldest`. */
void hearsay_review(hearsay *self, const atlas *memory, moment oldest);

/* Whether that rumour is of what is wanted, and worth following. */
bool hearsay_tells_of(const hearsay *self, const atlas *memory, uint32_t index, quarry wanted);

/* The place most worth a visit by what was heard. Its `place` is NONE if there is none. */
search_lead hearsay_lead(const hearsay *self, const atlas *memory, const int64_t *distances,
                         quarry wanted, uint32_t *chosen);

/* The nearest few that the agent has seen or heard of, as it would tell of them. Their notes are
 * added to `sources`. */
Wits__Sightings *hearsay_answer(const hearsay *self, const atlas *memory, route_finder *routes,
                                quarry wanted, cause_list *sources);

void hearsay_free(hearsay *self, const atlas *memory);
