/* The chance of finding a kind of thing in a type of place. */
#include "agents/minds/places/rates.h"

/* Common sense weighs as much as this many visits. */
#define VISITS_WORTH_A_PRIOR 2.0
/* What it is worth that things like the wanted one were seen, beside what common sense says. */
#define WORTH_OF_KIN 0.5
/* Of anything in any place, before a visit. */
#define SLIMMEST_CHANCE 0.01

typedef struct {
    rate_evidence itself; /* Sightings of the likeliest kind of the thing. */
    rate_evidence kin;    /* Sightings of something like it, times the likeness. */
} recalled;

static recalled recall(const rate_table *self, kind place, kind wanted) {
    recalled found = {{0, NONE, 0}, {0, NONE, 0}};
    const type_record *record = rates_record(self, place);
    vec_each (index, &record->entries) {
        const rate_entry *entry = &self->entries.items[*index];
        bool is_one = commonsense_is_a(self->sense, entry->thing, wanted);
        rate_evidence *best = is_one ? &found.itself : &found.kin;
        double worth = (entry->sightings + entry->guessed) *
                       (is_one ? 1 : expectation_from(self->sense, entry->thing, wanted));
        if (worth > best->rate)
            *best = (rate_evidence){worth, commonsense_kind(self->sense, entry->thing).means,
                                    entry->note};
    }
    return found;
}

rate_evidence rates_prospect(const rate_table *self, kind place, kind wanted) {
    double visits = rates_visits(self, place, true);
    recalled seen = recall(self, place, wanted);
    expectation expected = rates_expectation(self, place, wanted);
    double by_kin = visits > 0 ? WORTH_OF_KIN * seen.kin.rate / visits : 0;
    double prior = 1 - (1 - expected.chance) * (1 - by_kin) * (1 - SLIMMEST_CHANCE);
    rate_evidence found = {0, expected.listed, 0};
    if (seen.itself.rate > 0)
        found = seen.itself;
    else if (by_kin > expected.chance)
        found = seen.kin;
    found.rate =
        (seen.itself.rate + VISITS_WORTH_A_PRIOR * prior) / (visits + VISITS_WORTH_A_PRIOR);
    return found;
}

double rates_chance(const rate_table *self, kind place, kind wanted) {
    return rates_prospect(self, place, wanted).rate;
}
