#include "analysis/why/links.h"

#include "analysis/story/notes.h"
#include "common/base/names.h"
#include "common/base/text.h"
#include "common/wire/sensations.h"

enum { ATTEMPTS_SHOWN = 3 };

static const char *place_of(const Wits__Sighting *told) {
    return told->place ? told->place->name : "";
}

static bool is_about(const Wits__Note *heard, const char *place, const char *thing) {
    if (heard->change_case == WITS__NOTE__CHANGE_PLACE)
        return text_equal(heard->place->name, place);
    if (heard->change_case == WITS__NOTE__CHANGE_THING)
        return text_equal(heard->thing->name, thing);
    return heard->change_case == WITS__NOTE__CHANGE_HEARSAY &&
           text_equal(heard->hearsay->thing, thing);
}

static bool keep_one(size_t *count) {
    bool had_more = *count > 1;
    *count = 1;
    return had_more;
}

bool links_narrow(Wits__Message *message, const Wits__Note *heard) {
    bool has_places = message->content_case == WITS__MESSAGE__CONTENT_PLACES;
    for (size_t i = 0; has_places && i < message->places->n_places; i++) {
        if (is_about(heard, message->places->places[i]->name, "")) {
            message->places->places += i;
            return keep_one(&message->places->n_places);
        }
    }
    bool has_sightings = message->content_case == WITS__MESSAGE__CONTENT_SIGHTINGS;
    for (size_t i = 0; has_sightings && i < message->sightings->n_sightings; i++) {
        const Wits__Sighting *told = message->sightings->sightings[i];
        if (is_about(heard, place_of(told), told->thing)) {
            message->sightings->sightings += i;
            return keep_one(&message->sightings->n_sightings);
        }
    }
    return false;
}

static const char *subject_of(const Wits__Note *note) {
    return note_field(note, note_kind_of(note)->fields.subject);
}

bool links_bear_on(const Wits__Note *cause, const Wits__Note *heard) {
    matter about = note_kind_of(cause)->about;
    return (about != ABOUT_A_PLACE && about != ABOUT_A_THING) ||
           text_is_among(subject_of(heard), WORDS(subject_of(cause), note_field(cause, "place"),
                                                  note_field(cause, "place.name")));
}

void links_stated(witness teller, const decision_log_line *sent, line_list *out) {
    arena memory = {0};
    note_range notes = decision_log_notes_at(teller.book, sent->tick);
    vec_each (line, &notes) {
        if (!line->names_a_message)
            continue;
        arena_reset(&memory);
        const Wits__Note *note = decision_log_note(teller.book, line, &memory);
        if (note->message_id == sent->id && !*note->origin)
            vec_push(out, line);
    }
    arena_free(&memory);
}

void links_to_wish_to_speak(witness teller, const decision_log_line *sent, line_list *out) {
    arena memory = {0};
    bool is_spoken =
        decision_log_message(teller.book, sent, &memory)->channel == WITS__CHANNEL__CHANNEL_SPEECH;
    note_range notes = is_spoken ? decision_log_notes_at(teller.book, sent->tick) : (note_range){0};
    vec_each (line, &notes) {
        if (line->change != WITS__NOTE__CHANGE_INTENT)
            continue;
        arena_reset(&memory);
        const Wits__Note *note = decision_log_note(teller.book, line, &memory);
        if (note->change_case == WITS__NOTE__CHANGE_INTENT && text_equal(note->intent->verb, "say"))
            vec_push(out, line);
    }
    arena_free(&memory);
}

/* A belief's key is the kind of note that holds it, and then its name. */
static buffer *key_for(buffer *key, Wits__Note__ChangeCase change, const char *name) {
    key->count = 0;
    vec_push(key, (uint8_t)change);
    buffer_add_text(key, name);
    return key;
}

static buffer *key_for_affordance(buffer *key, const Wits__Affordance *known) {
    buffer_format(key_for(key, WITS__NOTE__CHANGE_AFFORDANCE, known->verb), " %s ", known->thing);
    sensations_add_words(key, known->appearance, known->n_appearance);
    return key;
}

static buffer *key_for_note(buffer *key, const Wits__Note *note) {
    const note_kind *kind = note_kind_of(note);
    if (kind->about == ABOUT_AN_AFFORDANCE)
        return key_for_affordance(key, note->affordance);
    return key_for(key, kind->about == ABOUT_A_PLACE ? WITS__NOTE__CHANGE_PLACE : note->change_case,
                   note_field(note, kind->about ? kind->fields.subject : "conversation"));
}

/* The beliefs that a message passes on. */
typedef struct {
    names keys;
    bool kinds[UINT8_MAX + 1]; /* Of note. */
} gist;

static void add_key(gist *self, const buffer *key) {
    names_add_bytes(&self->keys, key->items, key->count);
    self->kinds[key->items[0]] = true;
    self->kinds[WITS__NOTE__CHANGE_CLASSIFICATION] = self->kinds[WITS__NOTE__CHANGE_PLACE];
}

static void add_sighting(gist *self, buffer *key, const Wits__Sighting *told, const char *teller,
                         const Wits__Note *heard) {
    bool is_own = !*told->witness || text_equal(told->witness, teller);
    if (heard && heard->change_case == WITS__NOTE__CHANGE_PLACE)
        add_key(self, key_for(key, WITS__NOTE__CHANGE_PLACE, place_of(told)));
    else
        add_key(self, key_for(key, is_own ? WITS__NOTE__CHANGE_THING : WITS__NOTE__CHANGE_HEARSAY,
                              told->thing));
}

static void read_gist(gist *self, const Wits__Message *message, const char *teller,
                      const Wits__Note *heard) {
    buffer key = {0};
    if (message->content_case == WITS__MESSAGE__CONTENT_PLACES)
        for (size_t i = 0; i < message->places->n_places; i++)
            add_key(self,
                    key_for(&key, WITS__NOTE__CHANGE_PLACE, message->places->places[i]->name));
    else if (message->content_case == WITS__MESSAGE__CONTENT_SIGHTINGS)
        for (size_t i = 0; i < message->sightings->n_sightings; i++)
            add_sighting(self, &key, message->sightings->sightings[i], teller, heard);
    else if (message->content_case == WITS__MESSAGE__CONTENT_WARNING)
        add_key(self, key_for_affordance(&key, message->warning));
    else if (*message->conversation)
        add_key(self, key_for(&key, WITS__NOTE__CHANGE_LESSON, message->conversation));
    vec_free(&key);
}

void links_to_beliefs(witness teller, const decision_log_line *sent, const Wits__Message *message,
                      const Wits__Note *heard, line_list *out) {
    gist told = {0};
    read_gist(&told, message, teller.name, heard);
    size_t left = names_count(&told.keys);
    bool *is_found = memory_new(left, sizeof *is_found);
    arena memory = {0};
    buffer key = {0};
    for (size_t i = decision_log_count_until(&teller.book->notes, sent->tick);
         left > 0 && i-- > 0;) {
        const decision_log_line *line = &teller.book->notes.items[i];
        if (!told.kinds[line->change])
            continue;
        arena_reset(&memory);
        key_for_note(&key, decision_log_note(teller.book, line, &memory));
        uint32_t index = names_find_bytes(&told.keys, key.items, key.count);
        if (index == NONE || is_found[index])
            continue;
        is_found[index] = true;
        left--;
        vec_push(out, line);
    }
    vec_free(&key);
    arena_free(&memory);
    free(is_found);
    names_free(&told.keys);
}

void links_to_attempts(witness who, const decision_log_line *ended, const Wits__Note *report,
                       line_list *out) {
    const decision_log_line *began =
        report->n_causes > 0 ? decision_log_find_note(who.book, report->causes[0]) : NULL;
    if (!began || began->change != WITS__NOTE__CHANGE_TASK)
        return;
    for (size_t i = 1; i < report->n_causes; i++) {
        const decision_log_line *cause = decision_log_find_note(who.book, report->causes[i]);
        if (cause && cause->change == WITS__NOTE__CHANGE_INTENT)
            return;
    }
    arena memory = {0};
    for (const decision_log_line *line = ended; line > began && out->count < ATTEMPTS_SHOWN;
         line--) {
        if (line->change != WITS__NOTE__CHANGE_INTENT)
            continue;
        arena_reset(&memory);
        const Wits__Note *act = decision_log_note(who.book, line, &memory);
        if (act->n_causes > 0 && act->causes[0] == began->id)
            vec_push(out, line);
    }
    arena_free(&memory);
}
