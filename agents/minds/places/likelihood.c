/* The chance of finding a kind of thing in a type of place. */
#include "agents/minds/places/rates.h"

/* Common sense weighs as much as this many visits. */
#define VISITS_WORTH_A_PRIOR 2.0
/* What it is worth that things like the wanted one were seen, beside what common sense says. */
#define WORTH_OF_KIN 0.5
/* Of anything in any place, before a visit. */
#define SLIMMEST_CHANCE 0.01

static rate_evidence weigh_evidence(const rate_table *self, kind place, kind wanted,
                                    double slimmest) {
    commonsense *sense = self->sense;
    meaning type = commonsense_kind(sense, place).means;
    double visits = rates_visits(self, place, true);
    expectation expected = rates_expectation(self, place, wanted);
    rate_evidence direct = {0, NONE, 0};
    rate_evidence kin = {0, NONE, 0};
    vec_each (entry, &self->entries) {
        double seen = entry->sightings + entry->guessed;
        if (commonsense_kind(sense, entry->place).means != type || seen <= 0)
            continue;
        meaning category = commonsense_kind(sense, entry->thing).means;
        bool is_one = commonsense_is_a(sense, entry->thing, wanted);
        rate_evidence *best = is_one ? &direct : &kin;
        double worth =
            is_one ? seen
                   : WORTH_OF_KIN * expectation_from(sense, entry->thing, wanted) * seen / visits;
        if (worth > best->rate)
            *best = (rate_evidence){worth, category, entry->note};
    }
    double prior = 1 - (1 - expected.chance) * (1 - kin.rate) * (1 - slimmest);
    rate_evidence found = direct.rate > 0              ? direct
                          : kin.rate > expected.chance ? kin
                                                       : (rate_evidence){0, expected.listed, 0};
    found.rate = (direct.rate + VISITS_WORTH_A_PRIOR * prior) / (visits + VISITS_WORTH_A_PRIOR);
    return found;
}

rate_evidence rates_likelihood(const rate_table *self, kind place, kind wanted) {
    return weigh_evidence(self, place, wanted, 0);
}

double rates_chance(const rate_table *self, kind place, kind wanted) {
    return weigh_evidence(self, place, wanted, SLIMMEST_CHANCE).rate;
}
