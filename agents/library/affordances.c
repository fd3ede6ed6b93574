/* Affordances. A caller's tries reach an agent's own sensorium as the percepts that they would be.
 */
#include "agents/minds/concepts/sensorium.h"
#include "common/base/text.h"
#include "sensations.h"

struct wits_affordances {
    arena memory, call_memory;
    Wits__Need *need;
    sensorium *senses;
    names met;
    uint64_t tick;
};

static Wits__Sensation **to_wire(arena *memory, wits_sensations list, size_t *count) {
    Wits__Sensation **wire = arena_new(memory, list.count, sizeof *wire);
    for (size_t i = 0; i < list.count; i++) {
        wire[i] = wire_new(memory, sensation);
        wire[i]->stream = arena_text(memory, list.items[i].stream);
        wire[i]->token = arena_text(memory, list.items[i].token);
    }
    *count = list.count;
    return wire;
}

static Wits__Note *unread_note(void *memory) {
    Wits__Note *note = wire_new(memory, note);
    note->id = 1;
    return note;
}

wits_affordances *wits_affordances_new(wits_sensations sought, wits_sensations avoided,
                                       wits_error *err) {
    error cause;
    wits_affordances *self = memory_new(1, sizeof *self);
    if (!conclude(admit_sensations(&self->met, sought, avoided, &cause), &cause, err)) {
        wits_affordances_free(self);
        return NULL;
    }
    arena *memory = &self->memory;
    Wits__Temperament *wants = wire_new(memory, temperament);
    self->need = wire_new(memory, need);
    self->need->seek = to_wire(memory, sought, &self->need->n_seek);
    wire_append(memory, wants, needs, self->need);
    wants->avoids = to_wire(memory, avoided, &wants->n_avoids);
    wants->concepts = wire_text("none");
    self->senses =
        sensorium_new(wants, (notebook){&self->call_memory, unread_note, &self->call_memory}, true);
    return self;
}

void wits_affordances_free(wits_affordances *self) {
    if (!self)
        return;
    sensorium_destroy(self->senses);
    names_free(&self->met);
    arena_free(&self->call_memory);
    arena_free(&self->memory);
    free(self);
}

static bool check_deed(const wits_affordances *self, const char *verb, const char *thing,
                       error *err) {
    if (!check_given(self, "the affordances", err) || !check_name(verb, "the verb", err) ||
        !check_name(thing, "the thing", err))
        return false;
    return !(text_equal(verb, "look") || text_equal(verb, "listen") || text_equal(verb, "smell")) ||
           fail(err, "to %s is no try; what it shows belongs in the appearance", verb);
}

static void stimulate(wits_affordances *self, const char *action, const char *thing,
                      wits_sensations given) {
    arena *memory = &self->call_memory;
    arena_reset(memory);
    Wits__Stimulus *stimulus = wire_new(memory, stimulus);
    stimulus->action = wire_text(action);
    stimulus->thing = wire_text(thing);
    stimulus->sensations = to_wire(memory, given, &stimulus->n_sensations);
    Wits__Percept *percept = wire_new(memory, percept);
    percept->sensing = wire_new(memory, sensing);
    wire_append(memory, percept->sensing, stimuli, stimulus);
    sensorium_perceive(self->senses, self->tick++, percept);
}

bool wits_affordances_add_try(wits_affordances *self, const char *verb, const char *thing,
                              wits_sensations appearance, wits_sensations outcome,
                              wits_error *err) {
    error cause;
    if (!conclude(check_deed(self, verb, thing, &cause) &&
                      admit_sensations(&self->met, appearance, outcome, &cause),
                  &cause, err))
        return false;
    stimulate(self, "look", thing, appearance);
    stimulate(self, verb, thing, outcome);
    return true;
}

wits_expectation *wits_affordances_expect(wits_affordances *self, const char *verb,
                                          const char *thing, wits_sensations appearance,
                                          wits_error *err) {
    static const wits_prospect prospects[] = {[PROSPECT_UNSENSED] = WITS_PROSPECT_UNKNOWN,
                                              [PROSPECT_UNKNOWN] = WITS_PROSPECT_UNKNOWN,
                                              [PROSPECT_HARMFUL] = WITS_PROSPECT_HARMFUL,
                                              [PROSPECT_USELESS] = WITS_PROSPECT_USELESS,
                                              [PROSPECT_PROMISING] = WITS_PROSPECT_PROMISING};
    error cause;
    if (!conclude(check_deed(self, verb, thing, &cause) &&
                      admit_sensations(&self->met, appearance, (wits_sensations){0}, &cause),
                  &cause, err))
        return NULL;
    stimulate(self, "look", thing, appearance);
    appraisal *weighing = appraisal_new(self->senses, verb, self->need);
    prospect formed = appraise(weighing, thing);
    appraisal_destroy(weighing);
    wits_expectation *result = result_new(sizeof *result);
    result->prospect = prospects[formed.kind];
    result->confidence = formed.confidence;
    result->like = formed.like ? arena_text(result_memory(result), formed.like) : NULL;
    return result;
}
