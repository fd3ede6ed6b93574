/* Saving and restoring a sensorium. All of its numbers are the agent's own. */
#include "agents/minds/concepts/sensorium_parts.h"

static void archive_sensations(archive *file, const sensorium *self, id_list *ids) {
    archive_indices(file, ids, self->words.words.count);
}

/* What is avoided and sought comes from the temperament, whose words a new sensorium has. */
static void archive_word(archive *file, sensorium *self, uint32_t id) {
    Wits__Sensation named = WITS__SENSATION__INIT;
    if (!archive_restores(file))
        named = *self->words.words.items[id].wire;
    named.stream = wire_text(archive_text(file, named.stream));
    named.token = wire_text(archive_text(file, named.token));
    if (archive_restores(file) &&
        !archive_require(file, vocabulary_add(&self->words, &named, false) == id))
        return;
    word *each = &self->words.words.items[id];
    archive_index_or_none(file, &each->in_experience, self->lived.sensations.count);
    archive_bool(file, &each->is_active);
    archive_bool(file, &each->is_bodily);
}

static void archive_impression(archive *file, const sensorium *self, impression *sensed) {
    for (size_t way = 0; way < PASSIVE_SENSES; way++)
        archive_sensations(file, self, &sensed->by_way[way]);
    archive_sensations(file, self, &sensed->whole);
    archive_up_to(file, &sensed->ways_sensed, (1U << PASSIVE_SENSES) - 1);
}

static void archive_trial(archive *file, const sensorium *self, trial *tried) {
    archive_index(file, &tried->verb, names_count(&self->verbs));
    archive_index(file, &tried->thing, names_count(&self->things));
    archive_sensations(file, self, &tried->appearance);
    archive_each (file, outcome, &tried->outcome) {
        archive_index(file, &outcome->sensation, self->words.words.count);
        archive_double(file, &outcome->rate);
    }
    archive_sensations(file, self, &tried->masked);
    archive_u32(file, &tried->tries);
    archive_double(file, &tried->novelty);
    archive_double(file, &tried->pace);
    archive_u32(file, &tried->warning);
    archive_u64(file, &tried->note);
}

static void archive_attempt(archive *file, const sensorium *self, attempt *latest) {
    archive_index_or_none(file, &latest->trial, self->trials.count);
    archive_bool(file, &latest->is_under_way);
    archive_bool(file, &latest->was_trusted);
    archive_bool(file, &latest->has_changed);
    archive_require(file, latest->trial != NONE || (!latest->is_under_way && !latest->has_changed));
    archive_bool(file, &latest->has_shown);
    archive_bool(file, &latest->has_hurt);
    archive_u64(file, &latest->watched_until);
    archive_sensations(file, self, &latest->observed);
}

static void archive_affordances(archive *file, sensorium *self) {
    archive_names(file, &self->verbs);
    archive_names(file, &self->things);
    vec_extend(&self->impressions, names_count(&self->things));
    vec_each (sensed, &self->impressions)
        archive_impression(file, self, sensed);
    archive_each (file, tried, &self->trials)
        archive_trial(file, self, tried);
    archive_require(file, self->trials.count <= MAX_TRIALS);
    archive_attempt(file, self, &self->latest);
    archive_index_or_none(file, &self->trial_before, self->trials.count);
    archive_u64(file, &self->before_watched_until);
    archive_u32(file, &self->warning_count);
    archive_pairs(file, &self->opinion_keys, names_count(&self->verbs), names_count(&self->things));
    vec_extend(&self->opinions, names_count(&self->opinion_keys));
    vec_each (held, &self->opinions) {
        archive_up_to(file, &held->kind, PROSPECT_PROMISING);
        archive_u64(file, &held->note);
    }
}

void archive_sensorium(archive *file, sensorium *self) {
    archive_u64(file, &self->tick);
    archive_experience(file, &self->lived);
    size_t count = archive_count(file, self->words.words.count);
    for (uint32_t id = 0; id < count; id++)
        archive_word(file, self, id);
    archive_sensations(file, self, &self->active);
    archive_u64(file, &self->next_reflection);
    archive_bytes(file, &self->noted_concepts);
    archive_u64(file, &self->concepts_note);
    archive_each (file, each, &self->predictions) {
        archive_index(file, &each->feeling, self->words.words.count);
        archive_sensations(file, self, &each->signs);
        archive_bool(file, &each->comes_later);
    }
    archive_affordances(file, self);
}

void sensorium_borrow_concepts(sensorium *self, const Wits__Heritage *heritage) {
    self->inherited = heritage->concepts;
}
