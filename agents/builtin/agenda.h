/* What a job's query makes of each thing and place in memory. Where the query is local, a verdict
 * is kept until what it rests on changes, so that a step does not cost more for all that was seen
 * before. It is derived, and gives the same answers whatever it has kept. */
#pragma once

#include "agents/minds/teaching/judgement.h"

typedef struct {
    bool is_place;
    uint32_t index;
} referent;

typedef struct {
    referent about;
    uint64_t mark; /* It changes with what is believed of that. */
} premise;

typedef struct {
    VEC(premise) premises; /* Empty if it must be judged anew. */
    bool has_match;        /* That is still to be handled. */
    uint32_t doubt;        /* A thing whose inspection could decide it, or NONE. */
} ruling;

/* All zeroes is an empty one. */
typedef struct {
    bool is_planned, is_local;
    id_list links;
    /* It is planned anew if one of these changes. */
    size_t revisions, rule_serials, rule_count, place_kinds;
    VEC(ruling) of_things, of_places;
} agenda;

void agenda_free(agenda *self);
