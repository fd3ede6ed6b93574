/* From sightings to rates and to guesses. A kind of thing counts once for each visit. A room is
 * classified before its sightings are counted, and they follow it if its type is revised. */
#include "agents/minds/places/atlas_parts.h"

#include "agents/minds/notes/grounds.h"

enum { MOST_SCORES_NOTED = 8 };

static bool is_guess(const place_memory *room) {
    return room->certainty <= TYPE_GUESSED;
}

static room_tally *find_tally(const atlas *self, const place_memory *room, kind thing) {
    meaning seen = commonsense_kind(self->rates.sense, thing).means;
    vec_each (tally, &room->inside->tallies)
        if (commonsense_kind(self->rates.sense, tally->thing).means == seen)
            return tally;
    return NULL;
}

bool atlas_tally(atlas *self, kind thing) {
    place_memory *room = &self->places.items[self->here];
    room_tally *tally = find_tally(self, room, thing);
    if (!tally) {
        vec_push(&place_inside(room)->tallies, (room_tally){thing, 1, room->visits, 0});
        return true;
    }
    tally->visits += tally->last_visit != room->visits;
    tally->last_visit = room->visits;
    return false;
}

bool atlas_glimpse(atlas *self, uint32_t place, kind thing) {
    place_memory *room = &self->places.items[place];
    if (find_tally(self, room, thing))
        return false;
    vec_push(&place_inside(room)->tallies, (room_tally){.thing = thing});
    return true;
}

Wits__Note *atlas_note_visits(atlas *self, kind type, Wits__Source source) {
    const type_record *record = rates_record(&self->rates, type);
    Wits__Note *note = notebook_add(&self->notes, WITS__NOTE__CHANGE_RATES, source);
    note->rates = wire_new(self->notes.memory, rates);
    note->rates->place_type =
        wire_text(commonsense_kind(self->rates.sense, rates_guess_of(&self->rates, type)).name);
    note->rates->visits = wire_new(self->notes.memory, visits);
    note->rates->visits->certain = record->certain_visits;
    note->rates->visits->guessed = record->guessed_visits;
    return note;
}

void atlas_note_rate(atlas *self, Wits__Note *note, rate_entry *entry) {
    Wits__Score *rate =
        notebook_score(&self->notes, commonsense_kind(self->rates.sense, entry->thing).name,
                       rates_total(&self->rates, entry));
    rate->sightings = entry->sightings;
    rate->guessed_sightings = entry->guessed;
    wire_append(self->notes.memory, note->rates, things, rate);
    entry->note = note->id;
}

static Wits__Note *note_visits_to(atlas *self, const place_memory *room, kind type) {
    Wits__Note *note = atlas_note_visits(self, type, WITS__SOURCE__SOURCE_SEEN);
    notebook_add_cause(&self->notes, note, room->note);
    return note;
}

/* Brings each tally's count in the rates to all of its visits, or back to none. Returns whether
 * it made a note. */
static bool update_rates(atlas *self, place_memory *room, bool withdraw) {
    Wits__Note *note = NULL;
    vec_each (tally, &room->inside->tallies) {
        uint32_t wanted = withdraw ? 0 : tally->visits;
        if (room->type == NONE || tally->counted == wanted)
            continue;
        rate_entry *entry = rates_count(&self->rates, room->type, tally->thing,
                                        (double)wanted - tally->counted, is_guess(room));
        tally->counted = wanted;
        if (!note)
            note = note_visits_to(self, room, room->type);
        atlas_note_rate(self, note, entry);
    }
    return note != NULL;
}

void atlas_count_sightings(atlas *self, uint32_t place) {
    place_memory *room = &self->places.items[place];
    room_visits now = {room->type, room->visits, is_guess(room)};
    room_visits before =
        place < self->rates.rooms.count ? self->rates.rooms.items[place] : (room_visits){0};
    rates_set_visits(&self->rates, place, now);
    if (before.visits > 0 && before.type != NONE && before.type != now.type)
        note_visits_to(self, room, before.type);
    bool is_news =
        before.visits != now.visits || before.type != now.type || before.guessed != now.guessed;
    if (!update_rates(self, room, false) && is_news && now.visits > 0 && now.type != NONE)
        note_visits_to(self, room, now.type);
}

void atlas_retype(atlas *self, uint32_t place, kind type, type_certainty certainty) {
    place_memory *room = &self->places.items[place];
    bool stays_certain = room->type != NONE && !is_guess(room) &&
                         commonsense_kind(self->rates.sense, room->type).means ==
                             commonsense_kind(self->rates.sense, type).means;
    if (!stays_certain)
        update_rates(self, room, true);
    room->type = type;
    room->certainty = (uint8_t)certainty;
    if (is_guess(room))
        rates_guess_of(&self->rates, type);
    else
        rates_know_of(&self->rates, type);
}

/* For each kind in the room: that it was seen in such places before, or else is expected there. */
static cause_list cite_grounds_of_type(atlas *self, const place_memory *room, kind type) {
    cause_list causes = {0};
    Wits__Note *prior = NULL;
    for (size_t i = 0; type != NONE && i < room->inside->tallies.count; i++) {
        kind thing = room->inside->tallies.items[i].thing;
        uint64_t seen = rates_lookup(&self->rates, type, thing, false).note;
        meaning listed = seen ? NONE : rates_expectation(&self->rates, type, thing).listed;
        notebook_gather(&self->notes, &causes, seen);
        if (listed == NONE)
            continue;
        prior = note_prior(self->rates.sense, &self->notes, type, listed, prior);
        notebook_gather(&self->notes, &causes, prior->id);
        notebook_gather(&self->notes, &causes,
                        note_kinship(self->rates.sense, &self->notes, thing, listed));
    }
    return causes;
}

static void note_classification(atlas *self, uint32_t place, const classification *verdict) {
    const score_list *scores = &verdict->scores;
    place_memory *room = &self->places.items[place];
    cause_list grounds = cite_grounds_of_type(self, room, verdict->place);
    Wits__Note *note = NOTE(&self->notes, CLASSIFICATION, REASONED);
    notebook_set_causes(note, grounds);
    Wits__Classification *guess = note->classification =
        wire_new(self->notes.memory, classification);
    guess->place = wire_text(atlas_place_name(self, place));
    guess->type = wire_text(verdict->place == NONE ? "" : scores->items[0].name);
    guess->rule = wire_text(classifier_rule_names[self->rates.rule]);
    guess->confidence = verdict->confidence;
    for (size_t i = 0; i < MIN(scores->count, MOST_SCORES_NOTED); i++)
        wire_append(self->notes.memory, guess, scores,
                    notebook_score(&self->notes, scores->items[i].name, scores->items[i].score));
    vec_each (thing, &room->inside->things)
        notebook_add_cause(&self->notes, note, self->things.items[*thing].note);
    room->note = note->id;
}

classification atlas_judge_type(const atlas *self, uint32_t place) {
    const place_memory *room = &self->places.items[place];
    id_list seen = {0};
    vec_each (tally, &room->inside->tallies)
        vec_push(&seen, tally->thing);
    classification verdict =
        classify(&self->rates, (room_view){&seen, room->inside->surveyed > 0}, NULL);
    vec_free(&seen);
    return verdict;
}

void atlas_classify(atlas *self, uint32_t place) {
    place_memory *room = &self->places.items[place];
    if (!is_guess(room))
        return;
    classification verdict = atlas_judge_type(self, place);
    if (verdict.place != NONE) {
        if (verdict.place != room->type) {
            atlas_retype(self, place, verdict.place, TYPE_GUESSED);
            room->revision = ++self->revision;
        }
        room->certainty = TYPE_GUESSED;
        note_classification(self, place, &verdict);
    } else if (room->certainty == TYPE_GUESSED) {
        update_rates(self, room, true);
        room->type = NONE;
        room->certainty = TYPE_UNKNOWN;
        note_classification(self, place, &verdict);
    }
    vec_free(&verdict.scores);
}
