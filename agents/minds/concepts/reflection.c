/* Keeping an agent's concepts up to date with its experience. */
#include "agents/minds/concepts/sensorium_parts.h"

#include "common/base/limits.h"

/* A search for concepts costs as much as the log is long. Waiting until the log has grown by a
 * share of itself keeps the cost of each change constant. */
enum { GROWTH_DIVISOR = 8, LEAST_GROWTH = 32 };

static void record_step(sensorium *self) {
    if (self->lived.steps_lived == 0 && self->tick > 0)
        experience_add_step(&self->lived, NULL, 0);
    if (self->tick > self->lived.steps_lived)
        experience_rest(&self->lived, self->tick - self->lived.steps_lived);
    id_list sensed = {0};
    vec_each (id, &self->active) {
        word *felt = &self->words.words.items[*id];
        if (felt->in_experience == NONE)
            felt->in_experience =
                experience_sensation(&self->lived, felt->wire->stream, felt->wire->token);
        if (felt->in_experience != NONE)
            vec_push(&sensed, felt->in_experience);
    }
    experience_add_step(&self->lived, sensed.items, sensed.count);
    vec_free(&sensed);
}

/* By position in the report. */
static uint32_t *words_of(const sensorium *self, const concept_report *report) {
    size_t count = report->sensations.count;
    uint32_t *by_experience = arena_new(self->notes.memory, count, sizeof(uint32_t));
    uint32_t *by_position = arena_new(self->notes.memory, count, sizeof(uint32_t));
    for (uint32_t id = 0; id < self->words.words.count; id++)
        if (self->words.words.items[id].in_experience != NONE)
            by_experience[self->words.words.items[id].in_experience] = id;
    for (size_t position = 0; position < count; position++)
        by_position[position] = by_experience[report->sensations.items[position].id];
    return by_position;
}

static Wits__Concepts *describe_concepts(const sensorium *self, const concept_report *report,
                                         const uint32_t *word_at) {
    arena *memory = self->notes.memory;
    Wits__Concepts *wire = wire_new(memory, concepts);
    wire->method = wire_text(self->lived.method == METHOD_PAPER ? "paper" : "tolerant");
    for (size_t index = 0; index < report->fluents.count; index++) {
        Wits__Fluent *fluent = wire_new(memory, fluent);
        vec_each (member, &report->fluents.items[index])
            wire_append(memory, fluent, sensations, self->words.words.items[word_at[*member]].wire);
        vec_each (next, &report->successors.items[index])
            wire_append(memory, fluent, leads_to, *next);
        wire_append(memory, wire, fluents, fluent);
    }
    vec_each (each, &self->predictions) {
        Wits__Omen *noted = wire_new(memory, omen);
        noted->feeling = self->words.words.items[each->feeling].wire;
        noted->signs = vocabulary_write(&self->words, memory, &each->signs, &noted->n_signs);
        noted->comes_later = each->comes_later;
        wire_append(memory, wire, omens, noted);
    }
    add_inherited_concepts(self, wire);
    return wire;
}

static void note_if_changed(sensorium *self, Wits__Concepts *concepts) {
    buffer encoded = {0};
    if (concepts->n_fluents > 0)
        wire_encode(&encoded, &concepts->base);
    buffer *before = &self->noted_concepts;
    bool is_same = slice_equal(buffer_slice(&encoded), buffer_slice(before));
    vec_free(before);
    *before = encoded;
    if (is_same || encoded.count > MAX_DECISION_BYTES / 2)
        return;
    Wits__Note *note = NOTE(&self->notes, CONCEPTS, REASONED);
    note->concepts = concepts;
    concepts->steps = self->lived.steps_lived;
    if (self->inherited)
        notebook_add_cause(&self->notes, note, self->concepts_note);
    self->concepts_note = note->id;
}

/* Past a limit, the agent says so and keeps the concepts that it had. */
static void look_for_concepts(sensorium *self) {
    concept_settings settings = concept_default_settings();
    concept_report report = {0};
    error limit;
    if (concepts_find_links(&self->lived, &settings, &report, &limit)) {
        const uint32_t *word_at = words_of(self, &report);
        predictions_free(&self->predictions);
        if (!self->temperament->ignores_fluents)
            predictions_add_fluents(&self->predictions, &report, word_at, &self->words);
        if (!self->temperament->ignores_contexts)
            predictions_add_contexts(&self->predictions, &report, word_at, &self->words);
        note_if_changed(self, describe_concepts(self, &report, word_at));
        heed_inherited_predictions(self);
    } else {
        NOTE(&self->notes, REMARK, REASONED)->remark = arena_format(
            self->notes.memory, "its concepts stay as they were, as %s", limit.message);
    }
    concept_report_free(&report);
}

void reflect(sensorium *self) {
    record_step(self);
    if (self->lived.changes_lived < self->next_reflection)
        return;
    self->next_reflection =
        self->lived.changes_lived + MAX(self->lived.log.count / GROWTH_DIVISOR, LEAST_GROWTH);
    look_for_concepts(self);
}
