/* Occurrence rates from an earlier run, with the evidence behind them. */
#include <math.h>

#include "agents/minds/places/atlas_parts.h"

#define MOST_EVIDENCE 1e12

/* Another program, or a person, may have written the numbers. */
static double bounded(double count) {
    return fmin(fmax(count, 0), MOST_EVIDENCE);
}

static rate_entry *inherit_rate(rate_table *rates, kind place, const Wits__Score *rate) {
    kind thing = commonsense_thing(rates->sense, rate->type);
    double guessed = bounded(rate->guessed_sightings);
    double certain = bounded(rate->value - guessed);
    rate_entry *entry = rates_count(rates, place, thing, guessed, true);
    bool is_the_prior = certain == rates_total(rates, entry) - entry->guessed;
    if (rate->sightings <= 0 && (is_the_prior || entry->is_own))
        return entry;
    rates_know_of(rates, place);
    entry = rates_set(rates, place, thing, certain);
    if (rate->sightings > 0)
        entry->sightings = bounded(rate->sightings);
    return entry;
}

void atlas_inherit_visits(atlas *self, const Wits__Heritage *heritage) {
    for (size_t i = 0; i < heritage->n_rates; i++) {
        const Wits__Visits *visits = heritage->rates[i]->visits;
        if (visits)
            rates_add_visits(&self->rates,
                             commonsense_place(self->rates.sense, heritage->rates[i]->place_type),
                             (uint64_t)bounded((double)visits->certain),
                             (uint64_t)bounded((double)visits->guessed));
    }
}

void atlas_inherit(atlas *self, const Wits__Heritage *heritage) {
    atlas_inherit_visits(self, heritage);
    for (size_t i = 0; i < heritage->n_rates; i++) {
        const Wits__Rates *learned = heritage->rates[i];
        const Wits__Visits *visits = learned->visits;
        kind place = commonsense_place(self->rates.sense, learned->place_type);
        if (visits && visits->certain > 0)
            rates_know_of(&self->rates, place);
        Wits__Note *note = atlas_note_visits(self, place, WITS__SOURCE__SOURCE_INHERITED);
        note->origin = heritage->origin;
        for (size_t k = 0; k < learned->n_things; k++)
            atlas_note_rate(self, note, inherit_rate(&self->rates, place, learned->things[k]));
    }
}
