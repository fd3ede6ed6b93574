/* A harm that starts during a try may be the late effect of an earlier one. Such blame is held in
 * doubt, which a trial shows by having the feeling both in its outcome and among the masked. The
 * agent shuns the thing all the same, until the harm turns out to come without it, or nothing else
 * is left to try. A harm that the thing has brought more often than not is beyond doubt. */
#include "agents/minds/concepts/sensorium_parts.h"

/* The longest after one try that it is suspected of a harm which starts during a later one. */
enum { SLOWEST_HARM_TICKS = 200 };
/* Too low to be expected, and high enough that a second time is remembered as the second. */
#define RATE_ON_ACQUITTAL 0.3

typedef struct {
    uint32_t harmful, harmless;
} tally;

static tally count_tries_like(const sensorium *self, const trial *model, uint32_t feeling) {
    tally found = {0};
    vec_each (each, &self->trials) {
        if (each->tries == 0 || !trial_is_alike(each, model->verb, &model->appearance))
            continue;
        double rate = 0;
        vec_each (outcome, &each->outcome)
            rate += outcome->sensation == feeling ? outcome->rate : 0;
        /* After a first try, a feeling must come twice to be expected. */
        uint32_t harmful = rate > 0 ? MIN(each->tries, trial_expects(each, feeling) ? 2U : 1U) : 0;
        found.harmful += harmful;
        found.harmless += each->tries - harmful;
    }
    return found;
}

static bool is_in_doubt(const trial *blamed, uint32_t feeling) {
    return trial_expects(blamed, feeling) && id_list_has(&blamed->masked, feeling);
}

static void acquit(sensorium *self, const trial *blamed, uint32_t feeling) {
    vec_each (each, &self->trials) {
        if (!trial_is_alike(each, blamed->verb, &blamed->appearance) ||
            !trial_expects(each, feeling))
            continue;
        id_list_remove(&each->masked, feeling);
        vec_each (outcome, &each->outcome)
            outcome->rate = outcome->sensation == feeling ? RATE_ON_ACQUITTAL : outcome->rate;
        Wits__Note *note = NOTE(&self->notes, AFFORDANCE, REASONED);
        note->affordance = trial_describe_in_full(self, each);
        note->deters = trial_harms(each, &self->words);
        notebook_add_cause(&self->notes, note, each->note);
        each->note = note->id;
        each->warning = note->deters ? each->warning : 0;
    }
}

void blame_elsewhere(sensorium *self, uint32_t feeling) {
    if (!self->doubts_blame || !self->words.words.items[feeling].is_avoided)
        return;
    const trial *latest = &self->trials.items[self->latest.trial];
    vec_each (each, &self->trials)
        if (is_in_doubt(each, feeling) && !trial_is_alike(each, latest->verb, &latest->appearance))
            acquit(self, each, feeling);
}

/* Only the try before the latest is remembered. If that was of the same thing, another can lie
 * behind it only in a quick run of tries. */
static bool has_other_suspect(const sensorium *self, const trial *tried) {
    if (self->trial_before == NONE)
        return false;
    bool is_alike =
        trial_is_alike(&self->trials.items[self->trial_before], tried->verb, &tried->appearance);
    return self->tick <=
           self->before_watched_until + (is_alike ? CONTEXT_REACH : SLOWEST_HARM_TICKS);
}

void blame_latest(sensorium *self, uint32_t feeling) {
    if (!self->doubts_blame || !self->words.words.items[feeling].is_avoided)
        return;
    trial *tried = &self->trials.items[self->latest.trial];
    if (trial_has_changed(tried))
        return; /* That explains the harm. */
    tally tries = count_tries_like(self, tried, feeling);
    if (tries.harmless > tries.harmful)
        blame_elsewhere(self, feeling);
    if (tries.harmful > MAX(1, tries.harmless)) {
        vec_each (each, &self->trials)
            if (trial_is_alike(each, tried->verb, &tried->appearance) && is_in_doubt(each, feeling))
                id_list_remove(&each->masked, feeling);
    } else if (has_other_suspect(self, tried) && trial_expects(tried, feeling)) {
        id_list_add(&tried->masked, feeling);
    }
}

bool sensorium_reconsider(sensorium *self, const Wits__Need *need) {
    if (!self->doubts_blame)
        return false;
    id_list sought = {0};
    vocabulary_read(&self->words, need->seek, need->n_seek, false, &sought);
    uint32_t verb = names_find(&self->verbs, need->verb);
    bool has_acquitted = false;
    vec_each (each, &self->trials) {
        bool would_help = false;
        vec_each (id, &sought)
            would_help |= each->verb == verb && trial_expects(each, *id);
        for (size_t i = each->masked.count; would_help && i-- > 0;) {
            uint32_t feeling = each->masked.items[i];
            if (self->words.words.items[feeling].is_avoided && is_in_doubt(each, feeling) &&
                !id_list_has(&self->active, feeling)) {
                acquit(self, each, feeling);
                has_acquitted = true;
            }
        }
        if (has_acquitted)
            break;
    }
    vec_free(&sought);
    return has_acquitted;
}
