/* Which base fluent tends to be active just before another starts. A new base fluent needs its
 * past, so this is counted by going through the log again. */
#include "agents/minds/concepts/structures.h"

typedef struct {
    uint8_t members_active;
    uint32_t slot;  /* In `active`, while it is. */
    uint32_t since; /* The step at which it became so. */
    uint64_t starts, steps_before_another;
} pair_state;

typedef struct {
    size_t count;
    id_lists pairs_of; /* By sensation's id. */
    bool *is_sensed;
    pair_state *pairs;
    id_list active, touched;
    uint32_t *preceded; /* [effect * count + cause] */
    uint64_t work;
} replay;

static void apply_change(replay *self, uint32_t which) {
    bool starts = self->is_sensed[which] = !self->is_sensed[which];
    vec_each (pair, &self->pairs_of.items[which]) {
        uint8_t *members = &self->pairs[*pair].members_active;
        *members = (uint8_t)(starts ? *members + 1 : *members - 1);
        vec_push(&self->touched, *pair);
    }
    self->work += self->pairs_of.items[which].count;
}

/* Starts are counted first, against the pairs that were active on the step before. */
static void settle_step(replay *self, uint32_t step) {
    vec_each (index, &self->touched) {
        pair_state *pair = &self->pairs[*index];
        if (pair->members_active < 2 || pair->slot != NONE || pair->since == step)
            continue;
        pair->since = step;
        pair->starts += step > 0;
        uint32_t *row = self->preceded + *index * self->count;
        vec_each (cause, &self->active)
            row[*cause]++;
        self->work += self->active.count;
    }
    vec_each (index, &self->touched) {
        pair_state *pair = &self->pairs[*index];
        if (pair->members_active == 2 && pair->slot == NONE) {
            pair->slot = (uint32_t)self->active.count;
            vec_push(&self->active, *index);
        } else if (pair->members_active < 2 && pair->slot != NONE && self->active.count > 0) {
            pair->steps_before_another += step - pair->since;
            uint32_t moved = self->active.items[--self->active.count];
            self->active.items[pair->slot] = moved;
            self->pairs[moved].slot = pair->slot;
            pair->slot = NONE;
        }
    }
    self->touched.count = 0;
}

/* The budget grows with the log, so that a long life is not refused for its length alone. */
static bool replay_log(replay *self, const experience *lived) {
    enum { WORK_PER_CHANGE = 2000 };
    uint64_t budget = WORK_BUDGET + (uint64_t)WORK_PER_CHANGE * lived->log.count;
    for (size_t i = 0; i < lived->log.count && self->work <= budget; i++) {
        const log_entry *each = &lived->log.items[i];
        apply_change(self, each->which);
        if (i + 1 == lived->log.count || each[1].step != each->step)
            settle_step(self, each->step);
    }
    vec_each (index, &self->active)
        self->pairs[*index].steps_before_another += lived->steps - 1 - self->pairs[*index].since;
    return self->work <= budget;
}

static bool test_pairs(const replay *self, uint64_t steps, const concept_settings *settings,
                       concept_report *out, error *err) {
    significance needed = {settings->context_phi, settings->least_count, settings->alpha,
                           2 * pairs_among(self->count)};
    for (uint32_t cause = 0; cause < self->count; cause++) {
        for (uint32_t effect = 0; effect < self->count; effect++) {
            if (share_a_sensation(&out->base_fluents.items[cause],
                                  &out->base_fluents.items[effect]))
                continue;
            contingency table = contingency_of(self->preceded[effect * self->count + cause],
                                               self->pairs[cause].steps_before_another,
                                               self->pairs[effect].starts, steps);
            if (contingency_passes(table, needed) &&
                !concepts_add_context(out, (context){cause, effect, table}, err))
                return false;
        }
    }
    return true;
}

bool find_paper_contexts(const experience *lived, const concept_settings *settings,
                         concept_report *out, error *err) {
    size_t count = out->base_fluents.count;
    replay self = {count, id_lists_new(lived->sensations.count),
                   memory_new(lived->sensations.count, sizeof(bool)),
                   memory_new(count, sizeof(pair_state)),
                   .preceded = memory_new(count * count, sizeof(uint32_t))};
    for (uint32_t index = 0; index < count; index++) {
        const base_fluent *pair = &out->base_fluents.items[index];
        self.pairs[index] = (pair_state){.slot = NONE, .since = NONE};
        vec_push(&self.pairs_of.items[out->sensations.items[pair->first].id], index);
        vec_push(&self.pairs_of.items[out->sensations.items[pair->second].id], index);
    }
    bool found = replay_log(&self, lived) ? test_pairs(&self, lived->steps - 1, settings, out, err)
                                          : fail(err, "too many base fluents are active at once to "
                                                      "count their contexts; " OMIT_REPEATS);
    id_lists_free(&self.pairs_of);
    vec_free(&self.active);
    vec_free(&self.touched);
    free(self.is_sensed);
    free(self.pairs);
    free(self.preceded);
    return found;
}
