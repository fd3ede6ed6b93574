/* What an agent expects of a thing: by its own trial of it if there is one, and otherwise by
 * analogy. Harm is asked about first, and gets the benefit of the doubt. */
#include <math.h>

#include "agents/minds/concepts/analogy.h"
#include "agents/minds/concepts/sensorium_parts.h"

/* The likeness to a harm that is enough to put an agent off. It falls as harmless trials add up:
 * a novice that shunned all that is a little like its first harm would never learn better. */
#define ALARMING_TO_A_NOVICE 0.45
#define ALARMING_TO_AN_EXPERT 0.2
#define TRIALS_TO_HALF_EXPERTISE 5.0
/* By how much more an expert's thing must resemble the harmless than the harmful. */
#define CAUTION 0.04
#define FAMILIAR 0.5

struct appraisal {
    sensorium *of;
    uint32_t verb;
    analogy harm, help;
};

/* NEITHER if the trial could not have shown any of them, and no concept tells. */
static side side_of(const sensorium *self, const trial *tried, const id_list *asked) {
    bool is_masked = false;
    vec_each (id, asked) {
        if (trial_expects(tried, *id) || predictions_foretell(&self->predictions, tried, *id))
            return SIDE_YES;
        is_masked |= id_list_has(&tried->masked, *id);
    }
    return is_masked ? SIDE_NEITHER : SIDE_NO;
}

appraisal *appraisal_new(sensorium *of, const char *verb, const Wits__Need *need) {
    appraisal *self = memory_new(1, sizeof *self);
    *self = (appraisal){of, names_add(&of->verbs, verb), .harm.trials = &of->trials,
                        .help.trials = &of->trials};
    id_list avoided = {0};
    id_list sought = {0};
    vocabulary_read(&of->words, of->temperament->avoids, of->temperament->n_avoids, false,
                    &avoided);
    if (need)
        vocabulary_read(&of->words, need->seek, need->n_seek, false, &sought);
    for (size_t index = 0; index < of->trials.count; index++) {
        const trial *tried = &of->trials.items[index];
        bool applies = tried->verb == self->verb;
        self->harm.sides[index] = applies ? side_of(of, tried, &avoided) : SIDE_NEITHER;
        self->help.sides[index] = applies && self->harm.sides[index] != SIDE_YES
                                      ? side_of(of, tried, &sought)
                                      : SIDE_NEITHER;
    }
    analogy_prepare(&self->harm, &of->words);
    analogy_prepare(&self->help, &of->words);
    vec_free(&avoided);
    vec_free(&sought);
    return self;
}

void appraisal_destroy(appraisal *self) {
    analogy_free(&self->harm);
    analogy_free(&self->help);
    free(self);
}

typedef struct {
    prospect_kind kind;
    uint32_t trial;   /* NONE for the unknown. */
    double certainty; /* That the trial applies. */
} finding;

static finding by_own_trial(const appraisal *self, uint32_t own) {
    static const prospect_kind kinds[] = {[SIDE_NO] = PROSPECT_USELESS,
                                          [SIDE_YES] = PROSPECT_PROMISING,
                                          [SIDE_NEITHER] = PROSPECT_UNKNOWN};
    prospect_kind kind =
        self->harm.sides[own] == SIDE_YES ? PROSPECT_HARMFUL : kinds[self->help.sides[own]];
    return (finding){kind, kind == PROSPECT_UNKNOWN ? NONE : own, 1};
}

static finding by_analogy(const appraisal *self, const id_list *appearance) {
    precedent nearest[2];
    const precedent *yes = &nearest[SIDE_YES];
    const precedent *no = &nearest[SIDE_NO];
    analogy_compare(&self->harm, appearance, nearest);
    double harmless = (double)self->harm.counts[SIDE_NO];
    double expertise = harmless / (harmless + TRIALS_TO_HALF_EXPERTISE);
    double alarming =
        ALARMING_TO_A_NOVICE + expertise * (ALARMING_TO_AN_EXPERT - ALARMING_TO_A_NOVICE);
    if (yes->likeness >= alarming && yes->likeness + expertise * CAUTION >= no->likeness)
        return (finding){PROSPECT_HARMFUL, yes->trial, fmax(yes->likeness - no->likeness, CAUTION)};
    double risk = yes->likeness;
    analogy_compare(&self->help, appearance, nearest);
    if (yes->likeness > risk && yes->likeness >= no->likeness)
        return (finding){PROSPECT_PROMISING, yes->trial,
                         fmax(yes->likeness - fmax(no->likeness, risk), CAUTION)};
    if (no->likeness >= FAMILIAR)
        return (finding){PROSPECT_USELESS, no->trial, no->likeness - yes->likeness};
    return (finding){PROSPECT_UNKNOWN, NONE, 1 - fmax(no->likeness, risk)};
}

/* An expectation that no trial's own note states is noted when it is first formed. */
static uint64_t note_opinion(const appraisal *self, uint32_t thing, const trial *basis,
                             prospect formed) {
    sensorium *of = self->of;
    uint32_t index = names_add_pair(&of->opinion_keys, self->verb, thing);
    vec_extend(&of->opinions, (size_t)index + 1);
    opinion *held = &of->opinions.items[index];
    if (held->kind == formed.kind)
        return held->note;
    Wits__Note *note = NOTE(&of->notes, AFFORDANCE, REASONED);
    Wits__Affordance *wire = note->affordance =
        basis->thing == thing ? trial_describe_in_full(of, basis) : trial_describe(of, basis);
    note->deters = formed.kind == PROSPECT_HARMFUL;
    notebook_add_cause(&of->notes, note, basis->note);
    if (basis->thing == thing) {
        notebook_add_cause(&of->notes, note, of->concepts_note);
    } else {
        wire->like = wire->thing;
        wire->thing = wire_text(names_text(&of->things, thing));
        wire->tries = 0;
        wire->confidence = formed.confidence;
        wire->appearance = vocabulary_write(
            &of->words, of->notes.memory, &of->impressions.items[thing].whole, &wire->n_appearance);
    }
    *held = (opinion){formed.kind, note->id};
    return note->id;
}

prospect appraise(appraisal *self, const char *thing) {
    sensorium *of = self->of;
    uint32_t id = names_find(&of->things, thing);
    if (id == NONE || !of->impressions.items[id].ways_sensed)
        return (prospect){PROSPECT_UNSENSED, .is_distant = true};
    const impression *sensed = &of->impressions.items[id];
    uint32_t own = trials_find(&of->trials, self->verb, id, &sensed->whole);
    finding found = own == NONE ? by_analogy(self, &sensed->whole) : by_own_trial(self, own);
    prospect formed = {found.kind, found.certainty,
                       .is_distant =
                           own == NONE && sensed->ways_sensed != (1U << PASSIVE_SENSES) - 1};
    if (found.trial == NONE)
        return formed;
    const trial *basis = &of->trials.items[found.trial];
    formed.confidence *= trial_confidence(basis, &of->words);
    formed.like = names_text(&of->things, basis->thing);
    bool is_news = basis->thing == id
                       ? found.kind == PROSPECT_HARMFUL && !trial_harms(basis, &of->words)
                       : found.kind != PROSPECT_USELESS;
    formed.note = is_news ? note_opinion(self, id, basis, formed) : basis->note;
    return formed;
}
