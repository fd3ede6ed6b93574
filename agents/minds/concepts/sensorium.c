/* The sensorium's life, and how a percept is taken in. */
#include "agents/minds/concepts/sensorium_parts.h"

#include "common/base/text.h"

static void mark_wants(sensorium *self) {
    const Wits__Temperament *given = self->temperament;
    id_list ids = {0};
    vocabulary_read(&self->words, given->avoids, given->n_avoids, false, &ids);
    vec_each (id, &ids)
        self->words.words.items[*id].is_avoided = true;
    for (size_t i = 0; i < given->n_needs; i++) {
        vocabulary_read(&self->words, given->needs[i]->seek, given->needs[i]->n_seek, false, &ids);
        vec_each (id, &ids)
            self->words.words.items[*id].is_sought = true;
    }
    vec_free(&ids);
}

sensorium *sensorium_new(const Wits__Temperament *temperament, notebook notes, bool doubts_blame) {
    sensorium *self = memory_new(1, sizeof *self);
    self->temperament = temperament;
    self->notes = notes;
    self->lived.method =
        text_equal(temperament->concepts, "paper") ? METHOD_PAPER : METHOD_TOLERANT;
    self->latest.trial = self->trial_before = NONE;
    mark_wants(self);
    self->doubts_blame = doubts_blame;
    return self;
}

void sensorium_destroy(sensorium *self) {
    if (!self)
        return;
    vec_each (each, &self->impressions) {
        for (size_t way = 0; way < PASSIVE_SENSES; way++)
            vec_free(&each->by_way[way]);
        vec_free(&each->whole);
    }
    vec_free(&self->impressions);
    vec_free(&self->active);
    vec_free(&self->noted_concepts);
    vec_free(&self->latest.observed);
    vec_free(&self->opinions);
    names_free(&self->opinion_keys);
    names_free(&self->verbs);
    names_free(&self->things);
    vocabulary_free(&self->words);
    experience_free(&self->lived);
    predictions_free(&self->predictions);
    trials_free(&self->trials);
    free(self);
}

uint32_t sensorium_thing(sensorium *self, const char *name) {
    uint32_t thing = names_add(&self->things, name);
    vec_extend(&self->impressions, (size_t)thing + 1);
    return thing;
}

static void take_impression(sensorium *self, const Wits__Stimulus *stimulus, passive_sense way) {
    uint32_t thing = sensorium_thing(self, stimulus->thing);
    impression *known = &self->impressions.items[thing];
    vocabulary_read(&self->words, stimulus->sensations, stimulus->n_sensations, false,
                    &known->by_way[way]);
    known->ways_sensed |= 1U << way;
    known->whole.count = 0;
    for (size_t each = 0; each < PASSIVE_SENSES; each++) {
        vec_each (id, &known->by_way[each])
            id_list_add(&known->whole, *id);
    }
    vec_sort(&known->whole, compare_ids);
}

static void set_active(sensorium *self, uint32_t id, bool is_active) {
    if (id == NONE || self->words.words.items[id].is_active == is_active)
        return;
    self->words.words.items[id].is_active = is_active;
    if (is_active)
        vec_push(&self->active, id);
    else
        id_list_remove(&self->active, id);
}

/* A try begins before this percept's changes are taken in, so it holds how things were before. */
static void take_contacts(sensorium *self, const Wits__Sensing *news) {
    for (size_t i = 0; i < news->n_stimuli; i++) {
        const Wits__Stimulus *contact = news->stimuli[i];
        if (passive_sense_named(contact->action) < PASSIVE_SENSES || !*contact->thing)
            continue;
        id_list given = {0};
        vocabulary_read(&self->words, contact->sensations, contact->n_sensations, false, &given);
        try_begin(self, contact->action, contact->thing, &given);
        vec_free(&given);
    }
}

static void take_changes(sensorium *self, const Wits__Sensing *news) {
    id_list from_things = {0};
    for (size_t i = 0; i < news->n_stimuli; i++) {
        const Wits__Stimulus *stimulus = news->stimuli[i];
        passive_sense way = passive_sense_named(stimulus->action);
        if (way < PASSIVE_SENSES && *stimulus->thing)
            take_impression(self, stimulus, way);
        for (size_t k = 0; k < stimulus->n_sensations; k++)
            vec_push(&from_things, vocabulary_add(&self->words, stimulus->sensations[k], false));
    }
    for (size_t i = 0; i < news->n_stopped; i++)
        set_active(self, vocabulary_add(&self->words, news->stopped[i], false), false);
    for (size_t i = 0; i < news->n_started; i++) {
        uint32_t id = vocabulary_add(&self->words, news->started[i], false);
        set_active(self, id, true);
        if (id == NONE || id_list_has(&from_things, id))
            continue;
        self->words.words.items[id].is_bodily = true;
        try_observe(self, id);
    }
    vec_free(&from_things);
}

void sensorium_perceive(sensorium *self, uint64_t tick, const Wits__Percept *percept) {
    self->tick = tick;
    while (percept->joined && self->active.count > 0)
        set_active(self, self->active.items[0], false);
    if (percept->sensing)
        take_contacts(self, percept->sensing);
    if (percept->outcome)
        try_see_outcome(self, percept->outcome);
    if (percept->sensing)
        take_changes(self, percept->sensing);
    try_settle(self);
    if ((percept->sensing || percept->joined) && !text_equal(self->temperament->concepts, "none"))
        reflect(self);
}

size_t sensorium_count_felt(sensorium *self, Wits__Sensation *const *list, size_t count) {
    size_t active = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = vocabulary_add(&self->words, list[i], false);
        active += id != NONE && self->words.words.items[id].is_active;
    }
    return active;
}

bool sensorium_has_need(sensorium *self, const Wits__Need *need) {
    return sensorium_count_felt(self, need->when, need->n_when) == need->n_when &&
           sensorium_count_felt(self, need->seek, need->n_seek) == 0;
}

bool sensorium_is_unwell(const sensorium *self) {
    vec_each (id, &self->active)
        if (self->words.words.items[*id].is_avoided && self->words.words.items[*id].is_bodily)
            return true;
    return false;
}
