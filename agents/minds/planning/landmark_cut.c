#include "agents/minds/planning/landmark_cut.h"

void landmark_cut_init(landmark_cut *self, const relaxed_task *relaxed) {
    *self = (landmark_cut){relaxed};
    self->caused_by =
        operators_index(&self->memory, relaxed->operators.items, relaxed->operators.count,
                        BY_EFFECT, relaxed->condition_count);
    self->operators = arena_new(&self->memory, relaxed->operators.count, sizeof(cut_operator));
    self->cost = arena_new(&self->memory, relaxed->condition_count, sizeof *self->cost);
    self->is_in_zone = arena_new(&self->memory, relaxed->condition_count, sizeof(bool));
}

void landmark_cut_free(landmark_cut *self) {
    vec_free(&self->zone);
    vec_free(&self->cut);
    vec_free(&self->queue);
    arena_free(&self->memory);
}

static void offer_effects(landmark_cut *self, uint32_t index) {
    const strips_operator *source = &self->relaxed->operators.items[index];
    cut_operator *each = &self->operators[index];
    self->relaxed->task->budget->steps += source->conditions.count;
    each->dearest = source->conditions.items[0];
    vec_each (condition, &source->conditions)
        if (self->cost[*condition] > self->cost[each->dearest])
            each->dearest = *condition;
    int64_t cost = self->cost[each->dearest] + each->uncharged;
    vec_each (effect, &source->effects) {
        if (cost < self->cost[*effect]) {
            self->cost[*effect] = cost;
            heap_push(&self->queue, cost, *effect);
        }
    }
}

/* Passes on a condition's first cost, or later a fall in it. */
static void reach(landmark_cut *self, uint32_t condition, bool is_first) {
    const id_span *users = &self->relaxed->needed_by[condition];
    self->relaxed->task->budget->steps += 1 + users->count;
    vec_each (index, users) {
        cut_operator *user = &self->operators[*index];
        if (is_first ? --user->waiting == 0 : user->dearest == condition)
            offer_effects(self, *index);
    }
}

static void empty_queue(landmark_cut *self, bool is_first) {
    while (self->queue.count > 0) {
        heap_entry next = heap_pop(&self->queue);
        if (next.key == self->cost[next.id])
            reach(self, next.id, is_first);
    }
}

static void explore(landmark_cut *self, const state_word *state) {
    const relaxed_task *relaxed = self->relaxed;
    relaxed->task->budget->steps += relaxed->operators.count;
    for (uint32_t i = 0; i < relaxed->operators.count; i++) {
        const strips_operator *each = &relaxed->operators.items[i];
        self->operators[i] = (cut_operator){each->conditions.count, NONE, each->cost};
    }
    for (uint32_t i = 0; i < relaxed->condition_count; i++)
        self->cost[i] = OUT_OF_REACH;
    for (uint32_t fact = 0; fact < relaxed->task->fact_count; fact++)
        self->cost[state_condition(state, fact)] = 0;
    for (uint32_t fact = 0; fact < relaxed->task->fact_count; fact++)
        reach(self, state_condition(state, fact), true);
    empty_queue(self, true);
}

static void add_to_zone(landmark_cut *self, uint32_t condition) {
    if (!self->is_in_zone[condition])
        vec_push(&self->zone, condition);
    self->is_in_zone[condition] = true;
}

/* The cut is every operator that leads into the goal's zone from outside. Returns its least cost.
 */
static uint32_t find_cut(landmark_cut *self) {
    self->zone.count = self->cut.count = 0;
    add_to_zone(self, self->relaxed->goal);
    for (size_t i = 0; i < self->zone.count; i++) {
        const id_span *causes = &self->caused_by[self->zone.items[i]];
        self->relaxed->task->budget->steps += 1 + causes->count;
        vec_each (index, causes) {
            cut_operator *cause = &self->operators[*index];
            if (cause->dearest == NONE || cause->is_in_cut)
                continue;
            cause->is_in_cut = cause->uncharged > 0;
            if (cause->is_in_cut)
                vec_push(&self->cut, *index);
            else
                add_to_zone(self, cause->dearest);
        }
    }
    uint32_t least = NONE;
    uint32_t count = 0;
    vec_each (index, &self->cut) {
        cut_operator *cause = &self->operators[*index];
        cause->is_in_cut = false;
        if (!self->is_in_zone[cause->dearest]) {
            least = MIN(least, cause->uncharged);
            self->cut.items[count++] = *index;
        }
    }
    self->cut.count = count;
    vec_each (condition, &self->zone)
        self->is_in_zone[*condition] = false;
    return least;
}

int64_t landmark_cut_estimate(landmark_cut *self, const state_word *state, int64_t enough) {
    const int64_t *rest = &self->cost[self->relaxed->goal];
    explore(self, state);
    int64_t total = 0;
    while (*rest > 0 && *rest < enough - total && !budget_is_spent(self->relaxed->task->budget)) {
        uint32_t charge = find_cut(self);
        total += charge;
        vec_each (index, &self->cut) {
            self->operators[*index].uncharged -= charge;
            offer_effects(self, *index);
        }
        empty_queue(self, false);
    }
    return *rest < enough - total ? total : total + *rest;
}
