/* Tells a room's type from the kinds of thing seen in it. Sightings in rooms whose type is itself a
 * guess never count, so a guess cannot reinforce itself. */
#pragma once

#include "agents/minds/places/rates.h"

/* Numbered like the rules, and ending in NULL. */
extern const char *const classifier_rule_names[];

/* Keeps what `out` held if there is no such rule. */
bool classifier_rule_named(const char *name, classifier_rule *out);

typedef struct {
    kind place;
    const char *name;
    double score;
} place_score;

typedef VEC(place_score) score_list;

typedef struct {
    kind place;        /* NONE if the rule cannot tell. */
    double confidence; /* The best type's probability; by the sum rule, its share of the scores. */
    score_list scores; /* Those above 0, best first and then by name. The caller frees them. */
} classification;

typedef struct {
    const id_list *seen; /* Kinds, with each meaning once. */
    bool is_whole;       /* Then what is missing tells too. */
} room_view;

/* By the table's rule. If `among` is NULL, the candidates are the
 * types that the agent has heard of, and the rooms that common sense suggests for what it saw. */
classification classify(const rate_table *self, room_view room, const id_list *among);
