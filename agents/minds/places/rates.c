#include "agents/minds/places/rates.h"

static meaning meaning_of(const rate_table *self, kind which) {
    return commonsense_kind(self->sense, which).means;
}

void rates_free(rate_table *self) {
    pair_index_free(&self->pairs);
    vec_free(&self->entries);
    vec_free(&self->place_kinds);
    vec_free(&self->vouched_types);
    vec_free(&self->rooms);
    vec_each (record, &self->records)
        vec_free(&record->entries);
    vec_free(&self->records);
}

static kind find_synonym(const rate_table *self, const id_list *kinds, kind which) {
    vec_each (known, kinds)
        if (meaning_of(self, *known) == meaning_of(self, which))
            return *known;
    return NONE;
}

kind rates_guess_of(rate_table *self, kind place) {
    kind known = find_synonym(self, &self->place_kinds, place);
    if (known == NONE)
        vec_push(&self->place_kinds, place);
    return known == NONE ? place : known;
}

kind rates_know_of(rate_table *self, kind place) {
    id_list_add(&self->vouched_types, meaning_of(self, place));
    return rates_guess_of(self, place);
}

static double prior_of(const rate_table *self, kind place, meaning thing) {
    return id_list_has(commonsense_contents(self->sense, place), thing) ? 1 : 0;
}

static type_record *find_record(const rate_table *self, kind place) {
    meaning wanted = meaning_of(self, place);
    vec_each (record, &self->records)
        if (record->type == wanted)
            return record;
    return NULL;
}

static type_record *record_for(rate_table *self, kind place) {
    type_record *found = find_record(self, place);
    if (found)
        return found;
    vec_push(&self->records, (type_record){.type = meaning_of(self, place)});
    return vec_last(&self->records);
}

const type_record *rates_record(const rate_table *self, kind place) {
    static const type_record empty;
    const type_record *found = find_record(self, place);
    return found ? found : &empty;
}

static rate_entry *entry_for(rate_table *self, kind place, kind thing) {
    uint32_t index = pair_index_add(&self->pairs, meaning_of(self, place), meaning_of(self, thing));
    if (index == self->entries.count) {
        type_record *record = record_for(self, place);
        vec_push(&record->entries, index);
        vec_push(&self->entries, (rate_entry){rates_guess_of(self, place), .thing = thing});
    }
    return &self->entries.items[index];
}

rate_entry *rates_set(rate_table *self, kind place, kind thing, double rate) {
    rate_entry *entry = entry_for(self, place, thing);
    entry->is_own = true;
    entry->sightings = entry->rate = rate;
    self->may_deny |= rate <= 0;
    return entry;
}

static double certain_rate(const rate_table *self, const rate_entry *entry) {
    return entry->is_own ? entry->rate
                         : prior_of(self, entry->place, meaning_of(self, entry->thing));
}

rate_entry *rates_count(rate_table *self, kind place, kind thing, double sightings, bool guessed) {
    rate_entry *entry = entry_for(self, place, thing);
    if (guessed) {
        entry->guessed += sightings;
        return entry;
    }
    entry->rate = certain_rate(self, entry) + sightings;
    entry->sightings += sightings;
    entry->is_own = true;
    self->may_deny |= entry->rate <= 0;
    return entry;
}

double rates_total(const rate_table *self, const rate_entry *entry) {
    return certain_rate(self, entry) + entry->guessed;
}

rate_evidence rates_lookup(const rate_table *self, kind place, kind thing, bool with_guesses) {
    const id_list *classes = commonsense_classes(self->sense, thing);
    vec_each (category, classes) {
        uint32_t index = pair_index_find(&self->pairs, meaning_of(self, place), *category);
        const rate_entry *entry = index == NONE ? NULL : &self->entries.items[index];
        if (entry && (entry->is_own || (with_guesses && entry->guessed > 0)))
            return (rate_evidence){with_guesses ? rates_total(self, entry) : entry->rate, *category,
                                   entry->note};
        if (prior_of(self, place, *category) > 0)
            return (rate_evidence){1, *category, 0};
    }
    return (rate_evidence){0, NONE, 0};
}

static bool is_denied(const rate_table *self, kind place, meaning thing) {
    uint32_t index = pair_index_find(&self->pairs, meaning_of(self, place), thing);
    return index != NONE && self->entries.items[index].is_own &&
           self->entries.items[index].rate <= 0;
}

expectation rates_expectation(const rate_table *self, kind place, kind thing) {
    expectation found = expectation_of(self->sense, place, thing);
    bool denied =
        self->may_deny && found.chance > 0 &&
        (is_denied(self, place, meaning_of(self, thing)) || is_denied(self, place, found.listed));
    return denied ? (expectation){0, NONE} : found;
}

static uint64_t *total_for(rate_table *self, room_visits room) {
    type_record *record = record_for(self, room.type);
    return room.guessed ? &record->guessed_visits : &record->certain_visits;
}

void rates_set_visits(rate_table *self, uint32_t room, room_visits now) {
    vec_extend(&self->rooms, (size_t)room + 1);
    room_visits before = self->rooms.items[room];
    if (before.visits > 0 && before.type != NONE)
        *total_for(self, before) -= before.visits;
    if (now.type != NONE)
        *total_for(self, now) += now.visits;
    self->rooms.items[room] = now;
}

void rates_add_visits(rate_table *self, kind place, uint64_t certain, uint64_t guessed) {
    type_record *record = record_for(self, place);
    record->certain_visits += certain;
    record->guessed_visits += guessed;
}

double rates_visits(const rate_table *self, kind place, bool with_guesses) {
    const type_record *record = rates_record(self, place);
    double visits = (double)(record->certain_visits + (with_guesses ? record->guessed_visits : 0));
    vec_each (index, &record->entries) {
        const rate_entry *entry = &self->entries.items[*index];
        visits = MAX(visits, entry->sightings + (with_guesses ? entry->guessed : 0));
    }
    return visits;
}
