/* The balanced rule of Wits 0.1.0, which is kept for its runs: see knowledge_is_dated. A room
 * scores by its match with each type's profile. Common sense gives a second profile, which counts
 * for less as visits add up. */
#include "agents/minds/places/balanced.h"

#include <math.h>

#include "agents/minds/places/profiles.h"

/* Common sense weighs as much as this many visits, and keeps a little weight for ever. */
#define VISITS_WORTH_A_PRIOR 2.0
#define LASTING_WEIGHT_OF_A_PRIOR 0.1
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

static double match(const comparison *self, kind place, const profile *type) {
    double by_prior = 0;
    for (size_t i = 0; i < self->seen->count; i++)
        by_prior += type->fits[i].expected;
    by_prior /= PRIOR_LENGTH(expectation_mass(self->rates->sense, place));
    double trust = type->visits / (type->visits + VISITS_WORTH_A_PRIOR);
    return trust * type->match + (1 - trust * (1 - LASTING_WEIGHT_OF_A_PRIOR)) * by_prior;
}

/* Among so many strangers one would match by luck, so those that expect less of the room than the
 * best of them lose in proportion. */
static void doubt_strangers(const comparison *self, score_list *candidates, double *odds) {
    double *things_expected = memory_new(candidates->count, sizeof *things_expected);
    double most_expected = 0;
    double most_familiar = 0;
    double visited = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        const profile *type = &self->profiles[i];
        double familiar = 0;
        for (const fit *each = type->fits; each < type->fits + self->seen->count; each++) {
            things_expected[i] += MIN(1, each->expected / CHANCE_THAT_IS_NO_SURPRISE);
            familiar += each->share > 0;
        }
        most_expected = MAX(most_expected, things_expected[i]);
        visited += type->visits > 0;
        most_familiar = MAX(most_familiar, familiar);
    }
    for (size_t i = 0; most_expected > 0 && i < candidates->count; i++) {
        place_score *each = &candidates->items[i];
        if (id_list_has(&self->rates->vouched_types,
                        commonsense_kind(self->rates->sense, each->place).means))
            continue;
        double mass = expectation_mass(self->rates->sense, each->place);
        odds[i] = ODDS_OF_A_STRANGER(mass, visited);
        each->score *= fmin(1, PRIOR_LENGTH(mass) / PRIOR_LENGTH(MASS_OF_A_COMMON_TYPE));
        each->score *= things_expected[i] / most_expected *
                       WORTH_OF_A_STRANGER(most_familiar / self->witnesses);
    }
    free(things_expected);
}

static void make_probabilities(score_list *candidates, const double *odds, double sharpness) {
    double best = 0;
    vec_each (each, candidates)
        best = MAX(best, each->score);
    double total = ODDS_OF_NONE_OF_THEM * exp(-best * sharpness);
    for (size_t i = 0; i < candidates->count; i++) {
        double *score = &candidates->items[i].score;
        *score = *score > 0 ? odds[i] * exp((*score - best) * sharpness) : 0;
        total += *score;
    }
    vec_each (each, candidates)
        each->score = each->score > 0 ? each->score / total : 0;
}

void balanced_score_dated(const rate_table *self, const id_list *seen, bool equals,
                          score_list *candidates) {
    comparison room = profiles_compare(self, seen, candidates);
    double *odds = memory_new(candidates->count, sizeof *odds);
    for (size_t i = 0; i < candidates->count; i++) {
        candidates->items[i].score = match(&room, candidates->items[i].place, &room.profiles[i]);
        odds[i] = 1;
    }
    if (!equals)
        doubt_strangers(&room, candidates, odds);
    make_probabilities(candidates, odds, SHARPNESS(room.witnesses));
    free(odds);
    profiles_free(&room);
}
