#include "agents/minds/planning/ff.h"

/* Sums can double with each layer of the task. */
enum { HIGHEST_COST = 1 << 30 };

void ff_init(ff_heuristic *self, const relaxed_task *relaxed) {
    *self = (ff_heuristic){relaxed};
    size_t count = relaxed->operators.count;
    self->progress = arena_take(&self->memory, count * sizeof(ff_progress));
    self->no_progress = arena_take(&self->memory, count * sizeof(ff_progress));
    self->is_in_plan = arena_new(&self->memory, count, sizeof(bool));
    self->cost = arena_take(&self->memory, relaxed->condition_count * sizeof(uint32_t));
    self->supporter = arena_take(&self->memory, relaxed->condition_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        const strips_operator *each = &relaxed->operators.items[i];
        /* One more for an action, so that those that are free are not taken for nothing. */
        self->no_progress[i] =
            (ff_progress){each->conditions.count, each->cost + (i < relaxed->task->action_count)};
    }
}

void ff_free(ff_heuristic *self) {
    vec_free(&self->plan);
    vec_free(&self->queue);
    arena_free(&self->memory);
}

/* A tie goes to the earlier operator, unless the effect may already support it. */
static void offer_effects(ff_heuristic *self, uint32_t index, uint32_t cost, uint32_t cost_so_far) {
    id_span effects = self->relaxed->operators.items[index].effects;
    for (uint32_t i = 0; i < effects.count; i++) {
        uint32_t effect = effects.items[i];
        if (cost < self->cost[effect]) {
            self->cost[effect] = cost;
            self->supporter[effect] = index;
            heap_push(&self->queue, cost, effect);
        } else if (cost == self->cost[effect] && index < self->supporter[effect] &&
                   cost > cost_so_far) {
            self->supporter[effect] = index;
        }
    }
}

static void reach(ff_heuristic *self, uint32_t condition, uint32_t cost) {
    id_span users = self->relaxed->needed_by[condition];
    self->relaxed->task->budget->steps += 1 + users.count;
    for (uint32_t i = 0; i < users.count; i++) {
        ff_progress *user = &self->progress[users.items[i]];
        user->cost = MIN(user->cost + cost, HIGHEST_COST);
        if (--user->waiting == 0)
            offer_effects(self, users.items[i], user->cost, cost);
    }
}

static void explore(ff_heuristic *self, const state_word *state) {
    const relaxed_task *relaxed = self->relaxed;
    memcpy(self->progress, self->no_progress, relaxed->operators.count * sizeof(ff_progress));
    memset(self->cost, 0xff, relaxed->condition_count * sizeof(uint32_t));
    memset(self->supporter, 0xff, relaxed->condition_count * sizeof(uint32_t));
    relaxed->task->budget->steps += relaxed->operators.count / 4;
    self->queue.count = 0;
    for (uint32_t fact = 0; fact < relaxed->task->fact_count; fact++)
        self->cost[state_condition(state, fact)] = 0;
    for (uint32_t fact = 0; fact < relaxed->task->fact_count; fact++)
        reach(self, state_condition(state, fact), 0);
    while (self->queue.count > 0 && self->cost[relaxed->goal] == NONE) {
        heap_entry next = heap_pop(&self->queue);
        if (next.key == self->cost[next.id])
            reach(self, next.id, self->cost[next.id]);
    }
}

static void plan_for(ff_heuristic *self, uint32_t condition) {
    uint32_t supporter = self->supporter[condition];
    if (supporter != NONE && !self->is_in_plan[supporter]) {
        self->is_in_plan[supporter] = true;
        vec_push(&self->plan, supporter);
    }
}

uint32_t ff_estimate(ff_heuristic *self, const state_word *state) {
    const relaxed_task *relaxed = self->relaxed;
    vec_each (index, &self->plan)
        self->is_in_plan[*index] = false;
    self->plan.count = 0;
    explore(self, state);
    if (self->cost[relaxed->goal] == NONE)
        return NONE;
    uint32_t actions = 0;
    plan_for(self, relaxed->goal);
    for (size_t i = 0; i < self->plan.count; i++) {
        uint32_t index = self->plan.items[i];
        actions += index < relaxed->task->action_count;
        vec_each (condition, &relaxed->operators.items[index].conditions)
            plan_for(self, *condition);
    }
    return actions;
}
