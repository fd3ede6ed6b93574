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
    uint64_t budget = WORK_BUDGET + WORK_PER_CHANGE * lived->log.count;
    for (size_t i = 0; i < lived->log.count && self->work <= budget; i++) {
        const change *each = &lived->log.items[i];
        apply_change(self, each->which);
        if (i + 1 == lived->log.count || each[1].step != each->step)
            settle_step(self, each->step);
    }
    vec_each (index, &self->active)
        self->pairs[*index].steps_before_another += lived->steps - 1 - self->pairs[*index].since;
    return self->work <= budget;
}

static bool share_a_sensation(const base_fluent *a, const base_fluent *b) {
    return a->first == b->first || a->first == b->second || a->second == b->first ||
           a->second == b->second;
}

static void test_pairs(const replay *self, uint64_t steps, const concept_settings *settings,
                       concept_report *out) {
    significance needed = {settings->context_phi, settings->least_count, settings->alpha,
                           (double)self->count * ((double)self->count - 1)};
    for (uint32_t cause = 0; cause < self->count; cause++) {
        for (uint32_t effect = 0; effect < self->count; effect++) {
            if (share_a_sensation(&out->base_fluents.items[cause],
                                  &out->base_fluents.items[effect]))
                continue;
            contingency table = contingency_of(self->preceded[effect * self->count + cause],
                                               self->pairs[cause].steps_before_another,
                                               self->pairs[effect].starts, steps);
            if (out->contexts.count <= MAX_CONTEXTS && contingency_passes(table, needed))
                vec_push(&out->contexts, (context){cause, effect, table});
        }
    }
}

bool find_contexts(const experience *lived, const concept_settings *settings, concept_report *out,
                   error *err) {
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
    bool replayed = replay_log(&self, lived);
    if (replayed)
        test_pairs(&self, lived->steps - 1, settings, out);
    id_lists_free(&self.pairs_of);
    vec_free(&self.active);
    vec_free(&self.touched);
    free(self.is_sensed);
    free(self.pairs);
    free(self.preceded);
    if (!replayed)
        return fail(err, "too many base fluents are active at once to count their contexts; leave "
                         "out streams that only repeat others");
    return out->contexts.count <= MAX_CONTEXTS ||
           fail(err, "there are more than %d contexts; leave out streams that only repeat others",
                MAX_CONTEXTS);
}

void find_role_groups(concept_report *out) {
    size_t count = out->base_fluents.count;
    id_lists roles = id_lists_new(count); /* Its causes, then NONE, then its effects. */
    vec_each (each, &out->contexts)
        vec_push(&roles.items[each->effect], each->cause);
    vec_each (role, &roles)
        if (role->count > 0)
            vec_push(role, NONE);
    vec_each (each, &out->contexts)
        if (roles.items[each->cause].count > 0)
            vec_push(&roles.items[each->cause], each->effect);
    names distinct = {0};
    id_lists groups = id_lists_new(count);
    for (uint32_t index = 0; index < count; index++) {
        const id_list *role = &roles.items[index];
        if (role->count == 0 || *vec_last(role) == NONE)
            continue;
        id_list *group =
            &groups
                 .items[names_add_bytes(&distinct, role->items, role->count * sizeof *role->items)];
        vec_push(group, index);
    }
    vec_each (group, &groups)
        if (group->count > 1)
            vec_push(&out->role_groups, id_list_copy(group));
    id_lists_free(&groups);
    id_lists_free(&roles);
    names_free(&distinct);
}
