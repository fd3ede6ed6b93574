/* Concepts and affordances from an earlier run. The experience behind the concepts does not come
 * along, so they stay beside those that the agent finds anew. */
#include <math.h>

#include "agents/minds/concepts/sensorium_parts.h"
#include "common/base/text.h"

static bool is_same(Wits__Sensation *const *left, Wits__Sensation *const *right) {
    return *left && *right && compare_wire_sensations((const void *)left, (const void *)right) == 0;
}

static bool has_all(Wits__Sensation *const *whole, size_t whole_count, Wits__Sensation *const *part,
                    size_t part_count) {
    for (size_t i = 0; i < part_count; i++) {
        size_t at = 0;
        while (at < whole_count && !is_same(&whole[at], &part[i]))
            at++;
        if (at == whole_count)
            return false;
    }
    return true;
}

/* The position of one of the first `own_count` fluents that holds it whole, or else a new one. */
static uint32_t place_fluent(arena *memory, Wits__Concepts *all, size_t own_count,
                             const Wits__Fluent *inherited) {
    for (uint32_t index = 0; index < own_count; index++)
        if (has_all(all->fluents[index]->sensations, all->fluents[index]->n_sensations,
                    inherited->sensations, inherited->n_sensations))
            return index;
    Wits__Fluent *added = wire_new(memory, fluent);
    added->sensations = inherited->sensations;
    added->n_sensations = inherited->n_sensations;
    wire_append(memory, all, fluents, added);
    return (uint32_t)all->n_fluents - 1;
}

static void add_link(arena *memory, Wits__Concepts *all, uint32_t from, uint32_t to) {
    Wits__Fluent *cause = all->fluents[from];
    if (from != to && !id_list_has(&(id_list){cause->leads_to, (uint32_t)cause->n_leads_to, 0}, to))
        wire_append(memory, cause, leads_to, to);
}

static bool has_prediction(const Wits__Concepts *all, size_t own_count, const Wits__Omen *wanted) {
    for (size_t i = 0; i < own_count; i++) {
        const Wits__Omen *each = all->omens[i];
        if (is_same(&each->feeling, &wanted->feeling) && each->comes_later == wanted->comes_later &&
            each->n_signs == wanted->n_signs &&
            has_all(each->signs, each->n_signs, wanted->signs, wanted->n_signs))
            return true;
    }
    return false;
}

void add_inherited_concepts(const sensorium *self, Wits__Concepts *own) {
    const Wits__Concepts *inherited = self->inherited;
    if (!inherited)
        return;
    arena *memory = self->notes.memory;
    uint32_t *positions = arena_new(memory, inherited->n_fluents, sizeof *positions);
    size_t own_fluents = own->n_fluents;
    size_t own_predictions = own->n_omens;
    for (size_t i = 0; i < inherited->n_fluents; i++)
        positions[i] = place_fluent(memory, own, own_fluents, inherited->fluents[i]);
    for (size_t i = 0; i < inherited->n_fluents; i++) {
        const Wits__Fluent *cause = inherited->fluents[i];
        for (size_t k = 0; k < cause->n_leads_to; k++)
            if (cause->leads_to[k] < inherited->n_fluents)
                add_link(memory, own, positions[i], positions[cause->leads_to[k]]);
    }
    for (size_t i = 0; i < inherited->n_omens; i++)
        if (!has_prediction(own, own_predictions, inherited->omens[i]))
            wire_append(memory, own, omens, inherited->omens[i]);
}

void heed_inherited_predictions(sensorium *self) {
    const Wits__Temperament *given = self->temperament;
    if (!self->inherited || text_equal(given->concepts, "none"))
        return;
    for (size_t i = 0; i < self->inherited->n_omens; i++) {
        const Wits__Omen *each = self->inherited->omens[i];
        if (!each->feeling ||
            (each->comes_later ? given->ignores_contexts : given->ignores_fluents))
            continue;
        prediction heeded = {vocabulary_add(&self->words, each->feeling, true),
                             .comes_later = each->comes_later != 0};
        if (heeded.feeling == NONE)
            continue;
        vocabulary_read(&self->words, each->signs, each->n_signs, true, &heeded.signs);
        vec_push(&self->predictions, heeded);
    }
}

static void inherit_outcome(sensorium *self, const Wits__Affordance *noted, trial *out) {
    id_list always = {0};
    vocabulary_read(&self->words, noted->outcome, noted->n_outcome, true, &always);
    for (size_t i = 0; i < noted->n_tendencies; i++) {
        const Wits__Tendency *each = noted->tendencies[i];
        uint32_t id = each->sensation ? vocabulary_add(&self->words, each->sensation, true) : NONE;
        id_list_remove(&always, id);
        if (id != NONE && each->share > 0)
            vec_push(&out->outcome, (outcome_rate){id, fmin(each->share, 1)});
    }
    vec_each (id, &always)
        vec_push(&out->outcome, (outcome_rate){*id, 1});
    vec_free(&always);
}

static void inherit_trial(sensorium *self, Wits__Note *note) {
    const Wits__Affordance *noted = note->affordance;
    trial added = {names_add(&self->verbs, noted->verb), sensorium_thing(self, noted->thing),
                   .tries = noted->tries, .note = note->id};
    vocabulary_read(&self->words, noted->appearance, noted->n_appearance, true, &added.appearance);
    vocabulary_read(&self->words, noted->masked, noted->n_masked, true, &added.masked);
    inherit_outcome(self, noted, &added);
    note->deters = trial_harms(&added, &self->words);
    if (added.tries > 0 && note->deters)
        added.warning = ++self->warning_count;
    trials_add(&self->trials, &self->words, added, NONE);
}

void sensorium_inherit(sensorium *self, const Wits__Heritage *heritage) {
    sensorium_borrow_concepts(self, heritage);
    if (heritage->concepts) {
        Wits__Note *note = NOTE(&self->notes, CONCEPTS, INHERITED);
        note->origin = heritage->origin;
        note->concepts = heritage->concepts;
        self->concepts_note = note->id;
        Wits__Concepts unchanged = *heritage->concepts;
        unchanged.steps = 0;
        wire_encode(&self->noted_concepts, &unchanged.base);
        heed_inherited_predictions(self);
    }
    for (size_t i = 0; i < heritage->n_affordances; i++) {
        Wits__Note *note = NOTE(&self->notes, AFFORDANCE, INHERITED);
        note->origin = heritage->origin;
        note->affordance = heritage->affordances[i];
        inherit_trial(self, note);
    }
}
