/* A type of place is a profile: on what share of visits each kind of thing was seen there. Shares
 * do not grow with visits, so the type that was visited most gains nothing. */
#pragma once

#include "agents/minds/places/classify.h"

/* How one thing that was seen fits one type of place. */
typedef struct {
    double share;    /* Its own share of visits. */
    double kin;      /* That of something like it, times the likeness. */
    double expected; /* By common sense. */
} fit;

static inline bool fit_has_grounds(fit self) {
    return self.share + self.kin + self.expected > 0;
}

typedef struct {
    double visits;
    double length_squared;
    fit *fits; /* By thing seen. */
    /* The room's cosine with the profile, in which a thing weighs less the more types have it,
     * times the part of the room that the type accounts for. */
    double match;
} profile;

/* A thing's shares over all the candidates. */
typedef struct {
    double greatest, sum;
} spread;

typedef struct {
    const rate_table *rates;
    const id_list *seen;
    pair_index types; /* Meanings, numbered like the candidates and their profiles. */
    profile *profiles;
    pair_index things;   /* Meanings. */
    VEC(spread) spreads; /* Numbered like those. */
    bool *tells;         /* By thing seen: whether it fits any candidate at all. */
    double witnesses;    /* How many do, and at least 1. */
    arena memory;
} comparison;

comparison profiles_compare(const rate_table *rates, const id_list *seen,
                            const score_list *candidates);
void profiles_free(comparison *self);
