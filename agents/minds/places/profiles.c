#include "agents/minds/places/profiles.h"

#include <math.h>

/* What it is worth that a thing like this one was seen in a type of place. */
#define WORTH_OF_KIN 0.3
/* So that one sighting in one type makes no perfect match. */
#define SHORTEST_PROFILE_SQUARED 0.1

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
            (profile){rates_visits(self->rates, each->place, false), SHORTEST_PROFILE_SQUARED,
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
        for (size_t k = 0; k < candidates->count; k++) {
            fit *each = &self->profiles[k].fits[i];
            each->expected =
                rates_expectation(self->rates, candidates->items[k].place, self->seen->items[i])
                    .chance;
            self->tells[i] |= fit_has_grounds(*each);
        }
        witnesses += self->tells[i];
    }
    return witnesses;
}

static double match(comparison *self, const profile *type) {
    double product = 0;
    double accounted_for = 0;
    for (size_t i = 0; i < self->seen->count; i++) {
        fit each = type->fits[i];
        product +=
            MAX(each.share, WORTH_OF_KIN * each.kin) * weight_squared(self, self->seen->items[i]);
        accounted_for += each.share > 0 ? 1 : MAX(each.kin, each.expected);
    }
    return product * (accounted_for / self->witnesses / sqrt(type->length_squared));
}

comparison profiles_compare(const rate_table *rates, const id_list *seen,
                            const score_list *candidates) {
    comparison self = {rates, .seen = seen};
    self.tells = arena_new(&self.memory, seen->count, sizeof *self.tells);
    draw_profiles(&self, candidates);
    self.witnesses = fmax(count_witnesses(&self, candidates), 1);
    for (size_t i = 0; i < candidates->count; i++)
        self.profiles[i].match = match(&self, &self.profiles[i]);
    return self;
}

void profiles_free(comparison *self) {
    pair_index_free(&self->types);
    pair_index_free(&self->things);
    vec_free(&self->spreads);
    arena_free(&self->memory);
}
