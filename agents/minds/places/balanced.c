/* A type of place is a profile: on what share of visits each kind of thing was seen there. Shares
 * do not grow with visits, so the type that was visited most gains nothing. A room scores by its
 * cosine with each profile, in which a thing weighs less the more types have it, times the part of
 * the room that the type accounts for. Common sense gives a second profile, which counts for less
 * as visits add up. docs/common-sense.md says how the constants were chosen. */
#include "agents/minds/places/balanced.h"

#include <math.h>

/* Common sense weighs as much as this many visits, and keeps a little weight for ever. */
#define VISITS_WORTH_A_PRIOR 2.0
#define LASTING_WEIGHT_OF_A_PRIOR 0.1
/* What it is worth that a thing like this one was seen in a type of place. */
#define WORTH_OF_KIN 0.3
/* So that one sighting in one type makes no perfect match. */
#define SHORTEST_PROFILE_SQUARED 0.1

/* Common sense's profile is as long as this, given how many things it lists. */
#define PRIOR_LENGTH(mass) (0.31 * pow((mass) + 1.5, 0.65))

/* A stranger is a type that nothing shows to be about. Its odds are long, and longer still if
 * little is known of it, or if the agent has been in many types of place without meeting it. */
#define ODDS_OF_A_STRANGER(mass, visited) \
    (0.3 * pow((mass) / ((mass) + 30) / (1 + (visited) / 3), 2))
/* Its match counts for less, the greater the part of the room that one visited type has held. */
#define WORTH_OF_A_STRANGER(familiar) (1 - 0.7 * pow(familiar, 4))
/* A stranger that lists fewer things than this gains nothing by its short profile. Otherwise rare
 * types, of which little is said, would win every sparse room. */
#define MASS_OF_A_COMMON_TYPE 20
#define CHANCE_THAT_IS_NO_SURPRISE 0.3
/* So that a lone weak match is no certainty. */
#define ODDS_OF_NONE_OF_THEM 0.1

/* Turns scores into probabilities. Things in one room are not independent witnesses. */
#define SHARPNESS(witnesses) (12 / pow(witnesses, 0.33))

/* How one thing that was seen fits one type of place. */
typedef struct {
    double share; /* Its own share of visits. */
    double kin;   /* That of something like it, times the likeness. */
    double expected;
} fit;

typedef struct {
    double visits;
    double odds; /* Before anything is seen. */
    double length_squared;
    fit *fits; /* By thing seen. */
    double things_expected;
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
    arena memory;
} comparison;

static meaning meaning_of(const comparison *self, kind which) {
    return commonsense_kind(self->rates->sense, which).means;
}

/* NULL unless the entry has certain sightings in one of the candidates. */
static profile *profile_of(const comparison *self, const rate_entry *entry) {
    uint32_t index = pair_index_find(&self->types, meaning_of(self, entry->place), 0);
    return index == NONE || entry->sightings <= 0 ? NULL : &self->profiles[index];
}

static spread *spread_of(comparison *self, kind thing) {
    uint32_t index = pair_index_add(&self->things, meaning_of(self, thing), 0);
    vec_extend(&self->spreads, (size_t)index + 1);
    return &self->spreads.items[index];
}

/* 1 for a thing that only one type has; 1/n for one that n types have alike. */
static double weight_squared(comparison *self, kind thing) {
    const spread *shares = spread_of(self, thing);
    return shares->sum > 0 ? shares->greatest / shares->sum : 1;
}

static void add_to_profile(comparison *self, profile *type, const rate_entry *entry) {
    double share = entry->sightings / type->visits;
    type->length_squared += share * share * weight_squared(self, entry->thing);
    for (size_t i = 0; i < self->seen->count; i++) {
        double likeness = expectation_from(self->rates->sense, entry->thing, self->seen->items[i]);
        double *best = likeness < 1 ? &type->fits[i].kin : &type->fits[i].share;
        *best = MAX(*best, share * likeness);
    }
}

static void draw_profiles(comparison *self, const score_list *candidates) {
    self->profiles = arena_new(&self->memory, candidates->count, sizeof *self->profiles);
    vec_each (each, candidates)
        self->profiles[pair_index_add(&self->types, meaning_of(self, each->place), 0)] =
            (profile){rates_visits(self->rates, each->place, false), 1, SHORTEST_PROFILE_SQUARED,
                      .fits = arena_new(&self->memory, self->seen->count, sizeof(fit))};
    vec_each (entry, &self->rates->entries) {
        const profile *type = profile_of(self, entry);
        if (!type)
            continue;
        spread *shares = spread_of(self, entry->thing);
        shares->greatest = MAX(shares->greatest, entry->sightings / type->visits);
        shares->sum += entry->sightings / type->visits;
    }
    vec_each (entry, &self->rates->entries) {
        profile *type = profile_of(self, entry);
        if (type)
            add_to_profile(self, type, entry);
    }
}

/* Fills in what common sense expects. Returns how many of the things fit any candidate at all. */
static double count_witnesses(comparison *self, const score_list *candidates) {
    double witnesses = 0;
    for (size_t i = 0; i < self->seen->count; i++) {
        bool fits_any = false;
        for (size_t k = 0; k < candidates->count; k++) {
            fit *each = &self->profiles[k].fits[i];
            each->expected =
                rates_expectation(self->rates, candidates->items[k].place, self->seen->items[i])
                    .chance;
            fits_any |= each->share + each->kin + each->expected > 0;
        }
        witnesses += fits_any;
    }
    return witnesses;
}

static double match(comparison *self, kind place, const profile *type, double witnesses) {
    double by_experience = 0;
    double by_prior = 0;
    double accounted_for = 0;
    for (size_t i = 0; i < self->seen->count; i++) {
        fit each = type->fits[i];
        by_experience +=
            MAX(each.share, WORTH_OF_KIN * each.kin) * weight_squared(self, self->seen->items[i]);
        by_prior += each.expected;
        accounted_for += each.share > 0 ? 1 : MAX(each.kin, each.expected);
    }
    by_experience *= accounted_for / witnesses / sqrt(type->length_squared);
    by_prior /= PRIOR_LENGTH(expectation_mass(self->rates->sense, place));
    double trust = type->visits / (type->visits + VISITS_WORTH_A_PRIOR);
    return trust * by_experience + (1 - trust * (1 - LASTING_WEIGHT_OF_A_PRIOR)) * by_prior;
}

/* Among so many strangers one would match by luck, so those that expect less of the room than the
 * best of them lose in proportion. */
static void doubt_strangers(comparison *self, score_list *candidates, double witnesses) {
    double most_expected = 0;
    double most_familiar = 0;
    double visited = 0;
    for (profile *type = self->profiles; type < self->profiles + candidates->count; type++) {
        double familiar = 0;
        for (const fit *each = type->fits; each < type->fits + self->seen->count; each++) {
            type->things_expected += MIN(1, each->expected / CHANCE_THAT_IS_NO_SURPRISE);
            familiar += each->share > 0;
        }
        most_expected = MAX(most_expected, type->things_expected);
        visited += type->visits > 0;
        most_familiar = MAX(most_familiar, familiar);
    }
    for (size_t i = 0; most_expected > 0 && i < candidates->count; i++) {
        place_score *each = &candidates->items[i];
        if (id_list_has(&self->rates->vouched_types, meaning_of(self, each->place)))
            continue;
        double mass = expectation_mass(self->rates->sense, each->place);
        self->profiles[i].odds = ODDS_OF_A_STRANGER(mass, visited);
        each->score *= fmin(1, PRIOR_LENGTH(mass) / PRIOR_LENGTH(MASS_OF_A_COMMON_TYPE));
        each->score *= self->profiles[i].things_expected / most_expected *
                       WORTH_OF_A_STRANGER(most_familiar / witnesses);
    }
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
    double witnesses = count_witnesses(&room, candidates);
    witnesses = MAX(witnesses, 1);
    for (size_t i = 0; i < candidates->count; i++)
        candidates->items[i].score =
            match(&room, candidates->items[i].place, &room.profiles[i], witnesses);
    if (!equals)
        doubt_strangers(&room, candidates, witnesses);
    make_probabilities(candidates, room.profiles, SHARPNESS(witnesses));
    pair_index_free(&room.types);
    pair_index_free(&room.things);
    vec_free(&room.spreads);
    arena_free(&room.memory);
}
