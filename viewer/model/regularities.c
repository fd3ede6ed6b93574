/* The concepts in what an agent has sensed. Its notes lack their tables, so they are found anew. */
#include "analysis/story/concept_json.h"
#include "common/base/text.h"
#include "viewer/model/answers.h"

typedef struct {
    const char *agent;
    experience lived;
    id_list sensed;
    uint64_t next_step;
} reliving;

static void live_until(reliving *self, uint64_t end) {
    if (self->next_step >= end)
        return;
    experience_add_step(&self->lived, self->sensed.items, self->sensed.count);
    experience_rest(&self->lived, end - self->next_step - 1);
    self->next_step = end;
}

static uint32_t number_of(reliving *self, const Wits__Sensation *felt) {
    return experience_sensation(&self->lived, felt->stream, felt->token);
}

static void take_sensing(void *relived, uint64_t number, const story_entry *entry) {
    (void)number;
    reliving *self = relived;
    const Wits__Sensing *news = entry->event ? entry->event->sensing : NULL;
    if (!news || !text_equal(entry->agent, self->agent))
        return;
    live_until(self, entry->tick);
    for (size_t i = 0; i < news->n_stopped; i++)
        id_list_remove(&self->sensed, number_of(self, news->stopped[i]));
    for (size_t i = 0; i < news->n_started; i++)
        if (number_of(self, news->started[i]) != NONE)
            id_list_add(&self->sensed, number_of(self, news->started[i]));
}

static void take_method(void *relived, uint64_t number, const story_entry *entry) {
    (void)number;
    if (entry->note && text_equal(entry->note->concepts->method, "paper"))
        ((reliving *)relived)->lived.method = METHOD_PAPER;
}

json_t *answer_concepts(recording *run, uint32_t agent, uint64_t tick, error *err) {
    reliving self = {names_text(recording_agents(run), agent), .lived.method = METHOD_TOLERANT};
    catalogue_find(run->entries,
                   (catalogue_search){agent, WORDS("note.concepts"),
                                      .to_tick = recording_last_tick(run), .limit = 1},
                   take_method, &self);
    catalogue_find(run->entries, (catalogue_search){agent, WORDS("sense"), .to_tick = tick},
                   take_sensing, &self);
    live_until(&self, tick + 1);
    concept_settings settings = concept_default_settings();
    concept_report report = {0};
    json_t *found = concepts_find(&self.lived, &settings, &report, err)
                        ? concept_report_to_json(&report, &settings, &self.lived)
                        : NULL;
    concept_report_free(&report);
    experience_free(&self.lived);
    vec_free(&self.sensed);
    return found;
}
