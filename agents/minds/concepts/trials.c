#include "agents/minds/concepts/trials.h"

#include <math.h>

#define EXPECTED_RATE 0.5
#define FORGOTTEN_RATE 0.1
#define QUICK_PACE 0.5
#define SLOW_PACE 0.3

double trial_likeness(const id_list *a, const id_list *b, const double *weights) {
    double shared = 0;
    double all = 0;
    for (size_t i = 0, k = 0; i < a->count || k < b->count;) {
        uint32_t from_a = i < a->count ? a->items[i] : NONE;
        uint32_t from_b = k < b->count ? b->items[k] : NONE;
        double weight = weights ? weights[MIN(from_a, from_b)] : 1;
        all += weight;
        shared += from_a == from_b ? weight : 0;
        i += from_a <= from_b;
        k += from_b <= from_a;
    }
    return all > 0 ? shared / all : 0;
}

bool trial_is_alike(const trial *known, uint32_t verb, const id_list *appearance) {
    return known->verb == verb && compare_id_lists(&known->appearance, appearance) == 0;
}

uint32_t trials_find(const trial_list *self, uint32_t verb, uint32_t thing,
                     const id_list *appearance) {
    for (uint32_t index = 0; index < self->count; index++)
        if (self->items[index].thing == thing &&
            trial_is_alike(&self->items[index], verb, appearance))
            return index;
    return NONE;
}

static void trial_free(trial *self) {
    vec_free(&self->appearance);
    vec_free(&self->outcome);
    vec_free(&self->masked);
}

static uint32_t most_ordinary(const trial_list *self, const vocabulary *words, uint32_t spared) {
    uint32_t chosen = 0;
    double least_worth = INFINITY;
    for (uint32_t index = 0; index < self->count; index++) {
        const trial *each = &self->items[index];
        double worth = each->novelty + (trial_harms(each, words) ? 1 : 0);
        if (index != spared && worth < least_worth) {
            chosen = index;
            least_worth = worth;
        }
    }
    return chosen;
}

uint32_t trials_add(trial_list *self, const vocabulary *words, trial added, uint32_t spared) {
    added.novelty = 1;
    vec_each (each, self)
        if (each->verb == added.verb)
            added.novelty =
                fmin(added.novelty, 1 - trial_likeness(&each->appearance, &added.appearance, NULL));
    uint32_t index =
        self->count < MAX_TRIALS ? (uint32_t)self->count : most_ordinary(self, words, spared);
    vec_extend(self, (size_t)index + 1);
    trial_free(&self->items[index]);
    self->items[index] = added;
    return index;
}

static bool gives_as_before(const trial *self, const vocabulary *words, const id_list *given) {
    size_t expected = 0;
    vec_each (each, &self->outcome) {
        if (each->rate < EXPECTED_RATE || words->words.items[each->sensation].is_bodily)
            continue;
        if (!id_list_has(given, each->sensation))
            return false;
        expected++;
    }
    return expected == given->count;
}

/* A thing that gives something new has changed, and one try settles it. If it gives what it always
 * gave, a new feeling may have another cause, and must come twice. */
static double pace_for(const trial *self, const vocabulary *words, const id_list *given,
                       const id_list *felt_already) {
    if (self->tries == 0)
        return 1;
    vec_each (id, &self->masked)
        if ((words->words.items[*id].is_avoided || words->words.items[*id].is_sought) &&
            !id_list_has(felt_already, *id))
            return QUICK_PACE; /* This is the first try that can show it. */
    return gives_as_before(self, words, given) ? SLOW_PACE : QUICK_PACE;
}

void trial_begin(trial *self, const vocabulary *words, const id_list *given,
                 const id_list *felt_already) {
    self->pace = pace_for(self, words, given, felt_already);
    uint32_t kept = 0;
    vec_each (each, &self->outcome) {
        if (!id_list_has(felt_already, each->sensation))
            each->rate *= 1 - self->pace;
        if (each->rate > FORGOTTEN_RATE)
            self->outcome.items[kept++] = *each;
    }
    self->outcome.count = kept;
    id_list before = self->masked;
    self->masked = (id_list){0};
    vec_each (id, felt_already)
        if (self->tries == 0 || id_list_has(&before, *id))
            vec_push(&self->masked, *id);
    vec_free(&before);
    self->tries += self->tries < UINT32_MAX;
}

void trial_observe(trial *self, uint32_t sensation) {
    double gain = self->tries > 0 ? self->pace : 1;
    id_list_remove(&self->masked, sensation);
    vec_each (each, &self->outcome) {
        if (each->sensation == sensation) {
            each->rate = fmin(each->rate + gain, 1);
            return;
        }
    }
    vec_push(&self->outcome, (outcome_rate){sensation, gain});
}

bool trial_has_changed(const trial *self) {
    return self->pace == QUICK_PACE;
}

void trials_spread_doubt(trial_list *self, uint32_t changed) {
    const trial *model = &self->items[changed];
    vec_each (other, self) {
        if (other == model || other->warning ||
            !trial_is_alike(other, model->verb, &model->appearance))
            continue;
        other->outcome.count = other->tries = 0;
        other->note = model->note;
        vec_each (each, &model->outcome)
            vec_push(&other->outcome, *each);
    }
}

bool trial_expects(const trial *self, uint32_t sensation) {
    vec_each (each, &self->outcome)
        if (each->sensation == sensation)
            return each->rate >= EXPECTED_RATE;
    return false;
}

bool trial_harms(const trial *self, const vocabulary *words) {
    vec_each (each, &self->outcome)
        if (each->rate >= EXPECTED_RATE && words->words.items[each->sensation].is_avoided)
            return true;
    return false;
}

double trial_confidence(const trial *self, const vocabulary *words) {
    const double untried = 0.3;
    const double least_agreement = 0.2;
    double agreement = 1;
    vec_each (each, &self->outcome) {
        const word *meant = &words->words.items[each->sensation];
        if (meant->is_avoided || meant->is_sought)
            agreement = fmin(agreement, fmax(fabs(2 * each->rate - 1), least_agreement));
    }
    return agreement * fmax(untried, self->tries / (self->tries + 1.0));
}

void trials_free(trial_list *self) {
    vec_each (each, self)
        trial_free(each);
    vec_free(self);
}
