/* A mind as `wits mind` shows it, with what a page needs besides. */
#include "analysis/minds/beliefs.h"
#include "analysis/story/deed_words.h"
#include "common/base/text.h"
#include "viewer/model/answers.h"

static void begin(mind_view *self) {
    if (self->beliefs)
        return;
    self->beliefs = ledger_new();
    self->guesses = json_object();
    self->intent = json_object();
}

void mind_view_add(mind_view *self, const story_entry *entry) {
    const Wits__Note *note = entry->note;
    if (!note)
        return;
    begin(self);
    ledger_add_note(self->beliefs, 0, entry->tick, note);
    if (note->change_case == WITS__NOTE__CHANGE_CLASSIFICATION)
        json_object_set_new(self->guesses, note->classification->place, entry_to_json(entry));
    if (note->change_case != WITS__NOTE__CHANGE_INTENT)
        return;
    buffer words = {0};
    add_deed(&words, note->intent->verb, note->intent->target);
    json_object_update_new(self->intent,
                           json_pack("{ss ss ss ss sI sI}", "words", buffer_text(&words), "verb",
                                     note->intent->verb, "target", note->intent->target, "reason",
                                     note->intent->reason, "tick", (json_int_t)entry->tick,
                                     "note_id", (json_int_t)note->id));
    vec_free(&words);
}

static void add_scores(json_t *places, json_t *guesses) {
    const char *name;
    json_t *guess;
    json_object_foreach (guesses, name, guess)
        for (const char *const *key = WORDS("confidence", "method", "scores"); *key; key++)
            json_object_set(json_object_get(places, name), *key, json_object_get(guess, *key));
}

json_t *mind_view_to_json(mind_view *self) {
    begin(self);
    json_t *mind = beliefs_to_traced_json(self->agent, ledger_beliefs(self->beliefs, 0));
    add_scores(json_object_get(mind, "places"), self->guesses);
    json_t *chances = json_object();
    const char *place_type;
    json_t *rates;
    json_object_foreach (json_object_get(mind, "rates"), place_type, rates)
        json_object_set(chances, place_type, priors_in(self->expected, place_type));
    json_object_set_new(mind, "priors", chances);
    json_object_set_new(mind, "intent", json_copy(self->intent));
    return mind;
}

void mind_view_free(mind_view *self) {
    ledger_destroy(self->beliefs);
    json_decref(self->guesses);
    json_decref(self->intent);
}

static void add_entry(void *self, uint64_t number, const story_entry *entry) {
    (void)number;
    mind_view_add(self, entry);
}

json_t *answer_mind(recording *run, uint32_t agent, uint64_t tick) {
    mind_view drawn = {&run->expected, .agent = names_text(story_agents(run->told), agent)};
    catalogue_find(run->entries, (catalogue_search){agent, WORDS(MIND_VIEW_KINDS), .to_tick = tick},
                   add_entry, &drawn);
    catalogue_find(run->entries,
                   (catalogue_search){agent, WORDS("note.intent"), .to_tick = tick, .limit = 1,
                                      .newest_first = true},
                   add_entry, &drawn);
    json_t *mind = mind_view_to_json(&drawn);
    mind_view_free(&drawn);
    return mind;
}
