#include "world/feelings.h"

void pool_add(sensation_pool *self, const sensation_set *more) {
    vec_each (id, more) {
        if (!self->holds[*id])
            vec_push(&self->members, *id);
        self->holds[*id] = true;
    }
}

void pool_clear(sensation_pool *self) {
    vec_each (id, &self->members)
        self->holds[*id] = false;
    self->members.count = 0;
}

static bool is_met(const body_rule *rule, const sensation_pool *sensed) {
    vec_each (id, &rule->when)
        if (!sensed->holds[*id])
            return false;
    vec_each (id, &rule->unless)
        if (sensed->holds[*id])
            return false;
    return true;
}

static uint64_t onset(const rule_progress *progress, const body_rule *rule) {
    return progress->met_since + rule->after + rule->delay;
}

static void judge(rule_progress *progress, const body_rule *rule, uint64_t tick,
                  const sensation_pool *sensed) {
    bool was_met = progress->is_met;
    progress->is_met = is_met(rule, sensed);
    if (progress->is_met && !was_met)
        progress->met_since = tick;
    if (progress->is_met || !was_met || tick <= progress->met_since + rule->after)
        return;
    spell earned = {onset(progress, rule), tick + rule->delay + rule->hold};
    if (progress->spells.count > 0 && vec_last(&progress->spells)->until >= earned.from)
        vec_last(&progress->spells)->until = earned.until;
    else
        vec_push(&progress->spells, earned);
}

static bool is_felt(rule_progress *progress, const body_rule *rule, uint64_t tick) {
    spell *spells = progress->spells.items;
    while (progress->spells.count > 0 && spells[0].until <= tick)
        memmove(spells, spells + 1, --progress->spells.count * sizeof *spells);
    return (progress->is_met && onset(progress, rule) <= tick) ||
           (progress->spells.count > 0 && spells[0].from <= tick);
}

/* A delayed rule is judged last, since it may read any other's feelings, and its own. */
void feelings_update(feelings *self, const body_plan *rules, uint64_t tick,
                     sensation_pool *sensed) {
    vec_extend(self, rules->count);
    for (size_t i = 0; i < rules->count; i++) {
        if (rules->items[i].delay == 0)
            judge(&self->items[i], &rules->items[i], tick, sensed);
        if (is_felt(&self->items[i], &rules->items[i], tick))
            pool_add(sensed, &rules->items[i].feel);
    }
    for (size_t i = 0; i < rules->count; i++)
        if (rules->items[i].delay > 0)
            judge(&self->items[i], &rules->items[i], tick, sensed);
}

uint64_t feelings_due(const feelings *self, const body_plan *rules, uint64_t tick) {
    uint64_t due = UINT64_MAX;
    for (size_t i = 0; i < self->count; i++) {
        const rule_progress *progress = &self->items[i];
        if (progress->is_met && onset(progress, &rules->items[i]) > tick)
            due = MIN(due, onset(progress, &rules->items[i]));
        if (progress->spells.count > 0) {
            spell next = progress->spells.items[0];
            due = MIN(due, next.from > tick ? next.from : next.until);
        }
    }
    return due == UINT64_MAX ? 0 : due;
}

void feelings_free(feelings *self) {
    vec_each (progress, self)
        vec_free(&progress->spells);
    vec_free(self);
}
