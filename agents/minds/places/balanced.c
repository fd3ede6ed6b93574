/* A type of place is a profile: on what share of visits each kind of thing was seen there. Shares
 * do not grow with visits, so the type that was visited most gains nothing. A room scores by its
 * cosine with each profile, in which a thing weighs less the more types have it. Common sense gives
 * a second profile, which counts for less as visits add up. docs/common-sense.md says how the
 * constants were chosen. */
#include "agents/minds/places/balanced.h"

#include <math.h>

#include "agents/minds/knowledge/expectation.h"

/* Common sense weighs as much as this many visits, and keeps a little weight for ever. */
#define VISITS_WORTH_A_PRIOR 2.0
#define LASTING_WEIGHT_OF_A_PRIOR 0.15
/* What it is worth that a thing like this one was seen in a type of place. */
#define WORTH_OF_KIN 0.3
/* An exponent, which lifts what is seen only now and then. */
#define DAMPING_OF_SHARES 0.8
/* So that one sighting in one type makes no perfect match. */
#define SHORTEST_PROFILE_SQUARED 0.15

/* Common sense's profile is as long as this, given how many things it lists. */
#define PRIOR_LENGTH(mass) (0.31 * pow((mass) + 1.5, 0.65))

/* A stranger is a type that nothing shows to be about. Its odds are long, and longer still if
 * little is known of it. Beside types that were visited, its match counts for less too. */
#define ODDS_OF_A_STRANGER(mass) (0.05 * pow((mass) / ((mass) + 30), 2))
#define WORTH_OF_A_STRANGER 0.6
/* So that a lone weak match is no certainty. */
#define ODDS_OF_NONE_OF_THEM 0.05

/* Turns scores into probabilities. Things in one room are not independent witnesses. */
#define SHARPNESS(witnesses) (12 / pow(witnesses, 0.33))

typedef struct {
    double visits;
    double odds; /* Before anything is seen. */
    double length_squared;
    double *shares; /* By thing seen: its own share of visits, or what its kin are worth. */
} profile;

/* A thing's shares over all the candidates. */
typedef struct {
    double greatest, sum;
} spread;

typedef struct {
    const rate_table *rates;
    const id_list *seen;
    names types; /* Meanings, numbered like the candidates and their profiles. */
    profile *profiles;
    names things;        /* Meanings. */
    VEC(spread) spreads; /* Numbered like those. */
    arena memory;
} comparison;

static meaning meaning_of(const comparison *self, kind which) {
    return commonsense_kind(self->rates->sense, which).means;
}

/* NULL unless the entry has certain sightings in one of the candidates. */
static profile *profile_of(const comparison *self, const rate_entry *entry) {
    uint32_t index = names_find_pair(&self->types, meaning_of(self, entry->place), 0);
    return index == NONE || entry->sightings <= 0 ? NULL : &self->profiles[index];
}

static double share_of(const profile *type, const rate_entry *entry) {
    return pow(entry->sightings / type->visits, DAMPING_OF_SHARES);
}

static spread *spread_of(comparison *self, kind thing) {
    uint32_t index = names_add_pair(&self->things, meaning_of(self, thing), 0);
    vec_extend(&self->spreads, (size_t)index + 1);
    return &self->spreads.items[index];
}

/* 1 for a thing that only one type has; 1/n for one that n types have alike. */
static double weight_squared(comparison *self, kind thing) {
    const spread *shares = spread_of(self, thing);
    return shares->sum > 0 ? shares->greatest / shares->sum : 1;
}

static void add_to_profile(comparison *self, profile *type, const rate_entry *entry) {
    double share = share_of(type, entry);
    type->length_squared += share * share * weight_squared(self, entry->thing);
    for (size_t i = 0; i < self->seen->count; i++) {
        double likeness = expectation_from(self->rates->sense, entry->thing, self->seen->items[i]);
        double worth = share * (likeness < 1 ? WORTH_OF_KIN * likeness : 1);
        type->shares[i] = MAX(type->shares[i], worth);
    }
}

static void draw_profiles(comparison *self, const score_list *candidates) {
    self->profiles = arena_new(&self->memory, candidates->count, sizeof *self->profiles);
    vec_each (each, candidates)
        self->profiles[names_add_pair(&self->types, meaning_of(self, each->place), 0)] =
            (profile){rates_visits(self->rates, each->place, false), 1, SHORTEST_PROFILE_SQUARED,
                      arena_new(&self->memory, self->seen->count, sizeof(double))};
    vec_each (entry, &self->rates->entries) {
        const profile *type = profile_of(self, entry);
        if (!type)
            continue;
        spread *shares = spread_of(self, entry->thing);
        shares->greatest = MAX(shares->greatest, share_of(type, entry));
        shares->sum += share_of(type, entry);
    }
    vec_each (entry, &self->rates->entries) {
        profile *type = profile_of(self, entry);
        if (type)
            add_to_profile(self, type, entry);
    }
}

/* Marks the things that speak for this type as `witnesses`. */
static double match(comparison *self, kind place, const profile *type, bool *witnesses) {
    commonsense *sense = self->rates->sense;
    double by_experience = 0;
    double by_prior = 0;
    for (size_t i = 0; i < self->seen->count; i++) {
        kind thing = self->seen->items[i];
        double expected = rates_expectation(self->rates, place, thing).chance;
        by_experience += type->shares[i] * weight_squared(self, thing);
        by_prior += expected;
        witnesses[i] |= type->shares[i] > 0 || expected > 0;
    }
    double trust = type->visits / (type->visits + VISITS_WORTH_A_PRIOR);
    return trust * by_experience / sqrt(type->length_squared) +
           (1 - trust * (1 - LASTING_WEIGHT_OF_A_PRIOR)) * by_prior /
               PRIOR_LENGTH(expectation_mass(sense, place));
}

static void make_probabilities(score_list *candidates, const profile *profiles, double sharpness) {
    double best = 0;
    vec_each (each, candidates)
        best = MAX(best, each->score);
    double total = ODDS_OF_NONE_OF_THEM * exp(-best * sharpness);
    for (size_t i = 0; i < candidates->count; i++) {
        double *score = &candidates->items[i].score;
        *score = *score > 0 ? profiles[i].odds * exp((*score - best) * sharpness) : 0;
        total += *score;
    }
    vec_each (each, candidates)
        each->score = each->score > 0 ? each->score / total : 0;
}

void balanced_score(const rate_table *self, const id_list *seen, bool equals,
                    score_list *candidates) {
    comparison room = {self, .seen = seen};
    draw_profiles(&room, candidates);
    bool *witnesses = arena_new(&room.memory, seen->count, sizeof *witnesses);
    bool has_experience = room.spreads.count > 0;
    for (size_t i = 0; i < candidates->count; i++) {
        place_score *each = &candidates->items[i];
        each->score = match(&room, each->place, &room.profiles[i], witnesses);
        if (equals || id_list_has(&self->vouched_types, meaning_of(&room, each->place)))
            continue;
        room.profiles[i].odds = ODDS_OF_A_STRANGER(expectation_mass(self->sense, each->place));
        each->score *= has_experience ? WORTH_OF_A_STRANGER : 1;
    }
    double witness_count = 0;
    for (size_t i = 0; i < seen->count; i++)
        witness_count += witnesses[i];
    make_probabilities(candidates, room.profiles, SHARPNESS(MAX(witness_count, 1)));
    names_free(&room.types);
    names_free(&room.things);
    vec_free(&room.spreads);
    arena_free(&room.memory);
}
