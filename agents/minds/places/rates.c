#include "agents/minds/places/rates.h"

static meaning meaning_of(const rate_table *self, kind which) {
    return commonsense_kind(self->sense, which).means;
}

void rates_free(rate_table *self) {
    names_free(&self->pairs);
    vec_free(&self->entries);
    vec_free(&self->place_kinds);
}

static kind find_synonym(const rate_table *self, const id_list *kinds, kind which) {
    vec_each (known, kinds)
        if (meaning_of(self, *known) == meaning_of(self, which))
            return *known;
    return NONE;
}

kind rates_know_of(rate_table *self, kind place) {
    kind known = find_synonym(self, &self->place_kinds, place);
    if (known == NONE)
        vec_push(&self->place_kinds, place);
    return known == NONE ? place : known;
}

static double prior_of(const rate_table *self, kind place, meaning thing) {
    return id_list_has(commonsense_contents(self->sense, place), thing) ? 1 : 0;
}

static rate_entry *entry_for(rate_table *self, kind place, kind thing) {
    uint32_t index = names_add_pair(&self->pairs, meaning_of(self, place), meaning_of(self, thing));
    if (index == self->entries.count)
        vec_push(&self->entries, (rate_entry){rates_know_of(self, place), .thing = thing});
    return &self->entries.items[index];
}

rate_entry *rates_set(rate_table *self, kind place, kind thing, double rate) {
    rate_entry *entry = entry_for(self, place, thing);
    entry->is_own = true;
    entry->rate = rate;
    return entry;
}

static double certain_rate(const rate_table *self, const rate_entry *entry) {
    return entry->is_own ? entry->rate
                         : prior_of(self, entry->place, meaning_of(self, entry->thing));
}

rate_entry *rates_count(rate_table *self, kind place, kind thing, double sightings, bool guessed) {
    rate_entry *entry = entry_for(self, place, thing);
    if (!guessed)
        return rates_set(self, place, thing, certain_rate(self, entry) + sightings);
    entry->guessed += sightings;
    return entry;
}

double rates_total(const rate_table *self, const rate_entry *entry) {
    return certain_rate(self, entry) + entry->guessed;
}

rate_evidence rates_lookup(const rate_table *self, kind place, kind thing, bool with_guesses) {
    const id_list *classes = commonsense_classes(self->sense, thing);
    vec_each (category, classes) {
        uint32_t index = names_find_pair(&self->pairs, meaning_of(self, place), *category);
        const rate_entry *entry = index == NONE ? NULL : &self->entries.items[index];
        if (entry && (entry->is_own || (with_guesses && entry->guessed > 0)))
            return (rate_evidence){with_guesses ? rates_total(self, entry) : entry->rate, *category,
                                   entry->note};
        if (prior_of(self, place, *category) > 0)
            return (rate_evidence){1, *category, 0};
    }
    return (rate_evidence){0, NONE, 0};
}

rate_evidence rates_likelihood(const rate_table *self, kind place, kind wanted) {
    rate_evidence best = rates_lookup(self, place, wanted, true);
    vec_each (entry, &self->entries) {
        if (meaning_of(self, entry->place) == meaning_of(self, place) &&
            rates_total(self, entry) > best.rate &&
            commonsense_is_a(self->sense, entry->thing, wanted))
            best = (rate_evidence){rates_total(self, entry), meaning_of(self, entry->thing),
                                   entry->note};
    }
    const id_list *listed = commonsense_contents(self->sense, place);
    for (size_t i = 0; best.category == NONE && i < listed->count; i++) {
        kind below = commonsense_thing_meaning(self->sense, listed->items[i]);
        if (commonsense_is_a(self->sense, below, wanted))
            best = rates_lookup(self, place, below, true);
    }
    return best;
}

static int best_first(const void *left, const void *right) {
    const place_score *a = left;
    const place_score *b = right;
    return a->score != b->score ? COMPARE(b->score, a->score) : strcmp(a->name, b->name);
}

/* The types that the agent has heard of, then those that common sense suggests for what it saw. */
static void list_candidates(const rate_table *self, const id_list *seen, id_list *out) {
    id_list suggested = {0};
    vec_each (known, &self->place_kinds)
        vec_push(out, *known);
    vec_each (thing, seen)
        commonsense_places_for(self->sense, *thing, &suggested);
    vec_each (place, &suggested) {
        /* A guess is passed on by name, so it must be what that name means. */
        kind named = commonsense_place(self->sense, commonsense_kind(self->sense, *place).name);
        if (commonsense_is_room(self->sense, named) &&
            meaning_of(self, named) == meaning_of(self, *place) &&
            find_synonym(self, out, named) == NONE)
            vec_push(out, named);
    }
    vec_free(&suggested);
}

void rates_classify_by_sum(const rate_table *self, const id_list *seen, score_list *out) {
    id_list candidates = {0};
    list_candidates(self, seen, &candidates);
    out->count = 0;
    vec_each (place, &candidates) {
        double sum = 0;
        vec_each (thing, seen)
            sum += rates_lookup(self, *place, *thing, false).rate;
        if (sum > 0)
            vec_push(out, (place_score){*place, commonsense_kind(self->sense, *place).name, sum});
    }
    vec_sort(out, best_first);
    vec_free(&candidates);
}
