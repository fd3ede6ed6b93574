/* Common sense judges a room by Bayes' rule. Anything may stray into any room, and the more readily
 * the more places hold it, so a refrigerator tells much and a lamp little. After a full look,
 * missing furniture counts against a type. As visits to a type add up, the room's match with what
 * was seen there takes over. docs/common-sense.md says how the constants were chosen. */
#include "agents/minds/places/balanced.h"

#include <math.h>

#include "agents/minds/places/profiles.h"

/* The chance of a thing in a type of place for which nothing suggests it. */
#define CHANCE_OF_A_STRAY(is_fixture, commonness, in_any_room) \
    (((is_fixture) ? 0.004 : 0.01) + 0.002 * (commonness) + 0.7 * (in_any_room))
/* A few things drawn from a well-stocked room are each less likely than those from a bare one. */
#define PRICE_OF_BREADTH(mass) (0.25 * log((mass) / 20 + 0.2))
/* The part of a place's furniture that a full look shows. A list that names no furniture, or hardly
 * anything, is only a sample, and says little of what is missing. */
#define THOROUGHNESS(fixtures, things) \
    (0.55 * (fixtures) / ((fixtures) + 0.5) * fmin(1, ((things)-1) / 3))

/* What a place always holds is seldom overlooked. */
#define WEIGHT_OF_AN_ESSENTIAL 1.7

/* Common sense weighs as much as this many visits, and keeps some weight for ever. */
#define VISITS_WORTH_A_PRIOR 2.0
#define LASTING_WEIGHT_OF_A_PRIOR 0.3
/* A poor match counts against a visited type, so that one which was never visited can win. */
#define EVIDENCE_OF_A_MATCH(match) (8 * ((match)-0.6))

/* Things in one room are not independent witnesses. */
#define SHARPNESS(witnesses) (2 / sqrt(witnesses))

/* A stranger is a type that nothing shows to be about. Its odds are longer if little is known of
 * it, or if the agent has been in many types of place without meeting it. */
#define ODDS_OF_A_STRANGER(mass, visited) (0.5 * (mass) / ((mass) + 30) / (1 + (visited) / 3))
#define ODDS_OF_AN_UNCOMMON_TYPE 0.1

/* A thing in the room. */
typedef struct {
    double stray, weight;
    bool is_fixture;
} witness;

static bool is_seen(const comparison *self, kind wanted) {
    commonsense *sense = self->rates->sense;
    vec_each (thing, self->seen)
        if (commonsense_is_a(sense, *thing, wanted) || commonsense_is_a(sense, wanted, *thing))
            return true;
    return false;
}

/* These three give the logarithm of a likelihood. */
static double add_up_absences(const comparison *self, kind place, double thoroughness) {
    double sum = 0;
    vec_each (each, expectation_fixtures(self->rates->sense, place))
        if (!is_seen(self, each->thing) &&
            rates_expectation(self->rates, place, each->thing).chance > 0)
            sum += log(1 - thoroughness * (each->is_essential ? WEIGHT_OF_AN_ESSENTIAL : 1) *
                               each->chance);
    return sum;
}

static double weigh_absences(const comparison *self, kind place, double thoroughness) {
    if (self->rates->may_deny)
        return add_up_absences(self, place, thoroughness);
    double *known = commonsense_memo(self->rates->sense, place, self->seen);
    if (isnan(*known))
        *known = add_up_absences(self, place, thoroughness);
    return *known;
}

static double weigh_sightings(const comparison *self, const witness *witnesses, const profile *type,
                              double price) {
    double sum = 0;
    for (size_t i = 0; i < self->seen->count; i++)
        sum += witnesses[i].weight * (log(type->fits[i].expected + witnesses[i].stray) - price);
    return sum;
}

/* Loose things get carried about, and in bunches: five fruits on a sofa make no kitchen. So
 * together they weigh only as much as the root of their number. The caller frees the result. */
static witness *hear_witnesses(const comparison *self, double *fixtures) {
    commonsense *sense = self->rates->sense;
    witness *witnesses = memory_new(self->seen->count, sizeof *witnesses);
    double loose = 0;
    for (size_t i = 0; i < self->seen->count; i++) {
        kind thing = self->seen->items[i];
        double anywhere = expectation_in_any_room(sense, thing);
        bool is_fixture = expectation_is_fixture(sense, thing);
        double stray =
            CHANCE_OF_A_STRAY(is_fixture, expectation_commonness(sense, thing), anywhere);
        witnesses[i] = (witness){stray, self->tells[i], is_fixture};
        *fixtures += witnesses[i].is_fixture;
        loose += witnesses[i].is_fixture ? 0 : witnesses[i].weight * (1 - anywhere);
    }
    for (witness *each = witnesses; each < witnesses + self->seen->count; each++)
        each->weight /= each->is_fixture ? 1 : sqrt(fmax(loose, 1));
    return witnesses;
}

static bool is_suggested(const comparison *self, const profile *type) {
    for (size_t i = 0; i < self->seen->count; i++)
        if (fit_has_grounds(type->fits[i]))
            return true;
    return false;
}

/* Scores each candidate by common sense alone: 0 for the best, and -INFINITY for one that nothing
 * suggests. Returns whether there is a best. */
static bool judge_by_common_sense(const comparison *self, bool is_whole, score_list *candidates) {
    commonsense *sense = self->rates->sense;
    double fixtures = 0;
    witness *witnesses = hear_witnesses(self, &fixtures);
    double best = -INFINITY;
    for (size_t i = 0; i < candidates->count; i++) {
        place_score *each = &candidates->items[i];
        const profile *type = &self->profiles[i];
        if (!is_suggested(self, type))
            each->score = -INFINITY;
        else if (is_whole)
            each->score = weigh_sightings(self, witnesses, type, 0) +
                          weigh_absences(self, each->place,
                                         THOROUGHNESS(fixtures, (double)self->seen->count));
        else
            each->score = weigh_sightings(self, witnesses, type,
                                          PRICE_OF_BREADTH(expectation_mass(sense, each->place)));
        best = fmax(best, each->score);
    }
    free(witnesses);
    vec_each (each, candidates)
        each->score = isfinite(best) ? each->score - best : 0;
    return isfinite(best);
}

static double odds_before(const rate_table *rates, kind place) {
    if (id_list_has(&rates->vouched_types, commonsense_kind(rates->sense, place).means))
        return 1;
    double visited = 0;
    vec_each (record, &rates->records)
        visited += record->certain_visits > 0;
    return ODDS_OF_A_STRANGER(expectation_mass(rates->sense, place) + 1, visited) *
           (commonsense_is_common(rates->sense, place) ? 1 : ODDS_OF_AN_UNCOMMON_TYPE);
}

static void make_probabilities(score_list *candidates) {
    double best = -INFINITY;
    vec_each (each, candidates)
        best = fmax(best, each->score);
    double total = 0;
    vec_each (each, candidates) {
        each->score = exp(each->score - best);
        total += each->score;
    }
    vec_each (each, candidates)
        each->score /= total;
}

void balanced_score(const rate_table *self, room_view room, bool equals, score_list *candidates) {
    comparison compared = profiles_compare(self, room.seen, candidates);
    if (judge_by_common_sense(&compared, room.is_whole, candidates)) {
        for (size_t i = 0; i < candidates->count; i++) {
            place_score *each = &candidates->items[i];
            const profile *type = &compared.profiles[i];
            double trust = type->visits / (type->visits + VISITS_WORTH_A_PRIOR);
            double evidence = (1 - trust * (1 - LASTING_WEIGHT_OF_A_PRIOR)) * each->score +
                              trust * EVIDENCE_OF_A_MATCH(type->match);
            each->score = SHARPNESS(compared.witnesses) * evidence +
                          (equals ? 0 : log(odds_before(self, each->place)));
        }
        make_probabilities(candidates);
    }
    profiles_free(&compared);
}
