/* From the agent's own tries, and from others' warnings, to trials. */
#include "agents/minds/concepts/sensorium_parts.h"
#include "common/wire/failures.h"

#include "common/base/limits.h"
#include "common/base/text.h"

/* How long after its end a try is held to account. What comes later is left to contexts. */
enum { WATCHED_TICKS = CONTEXT_REACH / 2 };

Wits__Affordance *trial_describe(const sensorium *self, const trial *known) {
    arena *memory = self->notes.memory;
    Wits__Affordance *wire = wire_new(memory, affordance);
    wire->verb = wire_text(names_text(&self->verbs, known->verb));
    wire->thing = wire_text(names_text(&self->things, known->thing));
    wire->tries = known->tries;
    wire->confidence = trial_confidence(known, &self->words);
    wire->appearance =
        vocabulary_write(&self->words, memory, &known->appearance, &wire->n_appearance);
    id_list expected = {0};
    vec_each (each, &known->outcome)
        if (trial_expects(known, each->sensation))
            vec_push(&expected, each->sensation);
    vec_each (each, &self->predictions)
        if (predictions_foretell(&self->predictions, known, each->feeling))
            id_list_add(&expected, each->feeling);
    wire->outcome = vocabulary_write(&self->words, memory, &expected, &wire->n_outcome);
    vec_free(&expected);
    return wire;
}

static void add_tendency(const sensorium *self, Wits__Affordance *wire, Wits__Sensation *sensation,
                         double share) {
    Wits__Tendency *tendency = wire_new(self->notes.memory, tendency);
    tendency->sensation = sensation;
    tendency->share = share;
    wire_append(self->notes.memory, wire, tendencies, tendency);
}

Wits__Affordance *trial_describe_in_full(const sensorium *self, const trial *known) {
    Wits__Affordance *wire = trial_describe(self, known);
    wire->masked =
        vocabulary_write(&self->words, self->notes.memory, &known->masked, &wire->n_masked);
    vec_each (each, &known->outcome)
        if (each->rate < 1)
            add_tendency(self, wire, self->words.words.items[each->sensation].wire, each->rate);
    for (size_t i = 0; i < wire->n_outcome; i++) {
        bool has_come = false;
        vec_each (each, &known->outcome)
            has_come |= self->words.words.items[each->sensation].wire == wire->outcome[i];
        if (!has_come)
            add_tendency(self, wire, wire->outcome[i], 0); /* An prediction alone foretells it. */
    }
    return wire;
}

static uint32_t trial_for(sensorium *self, const char *verb, uint32_t thing,
                          const id_list *appearance) {
    trial wanted = {names_add(&self->verbs, verb), .thing = thing};
    uint32_t index = trials_find(&self->trials, wanted.verb, thing, appearance);
    if (index != NONE)
        return index;
    wanted.appearance = id_list_copy(appearance);
    index = trials_add(&self->trials, &self->words, wanted, self->latest.trial);
    self->trial_before = self->trial_before == index ? NONE : self->trial_before;
    return index;
}

static void observe(sensorium *self, uint32_t sensation) {
    attempt *latest = &self->latest;
    if (!id_list_add(&latest->observed, sensation))
        return;
    const word *felt = &self->words.words.items[sensation];
    trial_observe(&self->trials.items[latest->trial], sensation);
    latest->has_changed = true;
    latest->has_hurt |= felt->is_avoided;
    latest->has_shown |= felt->is_avoided || felt->is_sought;
}

void try_begin(sensorium *self, const char *verb, const char *thing, const id_list *given) {
    uint32_t target = sensorium_thing(self, thing);
    uint32_t index = trial_for(self, verb, target, &self->impressions.items[target].whole);
    trial *tried = &self->trials.items[index];
    self->trial_before = self->latest.trial;
    self->before_watched_until = self->latest.watched_until;
    vec_free(&self->latest.observed);
    self->latest = (attempt){index, .is_under_way = true, .has_changed = true,
                             .was_trusted = tried->tries > 0 && !trial_harms(tried, &self->words)};
    id_list feelings = {0};
    vec_each (id, &self->active)
        if (self->words.words.items[*id].is_bodily)
            vec_push(&feelings, *id);
    trial_begin(tried, &self->words, given, &feelings);
    vec_each (id, given)
        observe(self, *id);
    vec_free(&feelings);
}

/* A feeling that the try before this one foretold is not this one's doing. */
void try_observe(sensorium *self, uint32_t feeling) {
    const attempt *latest = &self->latest;
    if (latest->trial == NONE)
        return;
    if (!latest->is_under_way && self->tick > latest->watched_until) {
        blame_elsewhere(self, feeling);
        return;
    }
    bool is_explained =
        self->trial_before != NONE &&
        self->tick <= self->before_watched_until + CONTEXT_REACH - WATCHED_TICKS &&
        predictions_foretell(&self->predictions, &self->trials.items[self->trial_before],
                             feeling) &&
        !predictions_foretell(&self->predictions, &self->trials.items[latest->trial], feeling);
    if (is_explained) {
        blame_elsewhere(self, feeling);
    } else {
        observe(self, feeling);
        blame_latest(self, feeling);
    }
}

static bool is_means_to_an_end(const Wits__Temperament *temperament, const char *verb) {
    bool found = false;
    for (size_t i = 0; i < temperament->n_needs; i++)
        found |= text_equal(temperament->needs[i]->verb, verb);
    for (size_t i = 0; i < temperament->n_curious; i++)
        found |= text_equal(temperament->curious[i], verb);
    return found;
}

/* That an action gives nothing, or cannot be done to a thing, is worth learning too. */
void try_see_outcome(sensorium *self, const Wits__Outcome *outcome) {
    attempt *latest = &self->latest;
    const trial *tried = latest->is_under_way ? &self->trials.items[latest->trial] : NULL;
    bool has_felt_it = tried && tried->verb == names_find(&self->verbs, outcome->verb) &&
                       tried->thing == names_find(&self->things, outcome->target);
    failure cause = failure_named(outcome->reason);
    bool was_missed =
        cause == FAILURE_NOT_HERE || cause == FAILURE_HELD_BY_ANOTHER || cause == FAILURE_FULL;
    if (!has_felt_it && !was_missed && names_find(&self->things, outcome->target) != NONE &&
        is_means_to_an_end(self->temperament, outcome->verb)) {
        try_begin(self, outcome->verb, outcome->target, &(id_list){0});
        has_felt_it = true;
    }
    if (has_felt_it && outcome->succeeded)
        latest->watched_until = self->tick + WATCHED_TICKS;
    latest->is_under_way = false;
}

static void doubt_look_alikes(sensorium *self, const trial *turned) {
    trials_spread_doubt(&self->trials, self->latest.trial);
    vec_each (other, &self->trials) {
        if (other == turned || other->note != turned->note)
            continue;
        Wits__Note *note = NOTE(&self->notes, AFFORDANCE, REASONED);
        note->affordance = trial_describe_in_full(self, other);
        note->deters = trial_harms(other, &self->words);
        notebook_add_cause(&self->notes, note, turned->note);
        other->note = note->id;
    }
}

void try_settle(sensorium *self) {
    attempt *latest = &self->latest;
    if (!latest->has_changed)
        return;
    latest->has_changed = false;
    trial *tried = &self->trials.items[latest->trial];
    Wits__Note *note = NOTE(&self->notes, AFFORDANCE, SEEN);
    note->affordance = trial_describe_in_full(self, tried);
    note->deters = trial_harms(tried, &self->words);
    tried->note = note->id;
    if (tried->warning || !note->deters)
        return;
    tried->warning = ++self->warning_count;
    if (latest->was_trusted)
        doubt_look_alikes(self, tried);
}

bool sensorium_is_hurt(const sensorium *self) {
    return self->latest.has_hurt;
}

uint32_t sensorium_suspense(const sensorium *self) {
    const attempt *latest = &self->latest;
    return latest->has_shown || latest->watched_until < self->tick
               ? 0
               : (uint32_t)(latest->watched_until - self->tick);
}

uint32_t sensorium_warning_count(const sensorium *self) {
    return self->warning_count;
}

Wits__Affordance *sensorium_warning(const sensorium *self, uint32_t number, uint64_t *note) {
    vec_each (each, &self->trials) {
        if (each->warning == number && trial_harms(each, &self->words)) {
            *note = each->note;
            return trial_describe(self, each);
        }
    }
    return NULL;
}

/* The agent's own tries outrank a warning. */
void sensorium_hear_warning(sensorium *self, const Wits__Message *message) {
    const Wits__Affordance *warning = message->warning;
    if (!*warning->verb || strlen(warning->verb) > MAX_NAME_BYTES ||
        strlen(warning->thing) > 2 * (size_t)MAX_NAME_BYTES)
        return;
    id_list ids = {0};
    vocabulary_read(&self->words, warning->appearance, warning->n_appearance, true, &ids);
    uint32_t index = trial_for(self, warning->verb, sensorium_thing(self, warning->thing), &ids);
    trial *told = &self->trials.items[index];
    vocabulary_read(&self->words, warning->outcome, warning->n_outcome, true, &ids);
    if (told->tries == 0 && !told->note) {
        vec_each (id, &ids)
            trial_observe(told, *id);
        Wits__Note *note = NOTE(&self->notes, AFFORDANCE, TOLD);
        note->affordance = trial_describe(self, told);
        note->deters = trial_harms(told, &self->words);
        notebook_credit(note, message);
        told->note = note->id;
    }
    vec_free(&ids);
}
