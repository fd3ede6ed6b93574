/* The problem without variables: numbered facts, and operators that need and change them. */
#pragma once

#include "agents/minds/planning/grounding.h"

/* A condition or an effect is twice a fact's number, plus one if it is negated. Fact 0 stands for
 * every fact that always holds. */
enum { ALWAYS = 0, NEVER = 1 };

static inline uint32_t fact_is_true(uint32_t fact) {
    return 2 * fact;
}
static inline uint32_t fact_of(uint32_t condition) {
    return condition / 2;
}
static inline uint32_t negation_of(uint32_t condition) {
    return condition ^ 1;
}
static inline bool is_negation(uint32_t condition) {
    return condition & 1;
}

typedef struct {
    uint32_t *items;
    uint32_t count;
} id_span;

/* An action, or an axiom whose one effect is its head. It has at least one condition. */
typedef struct {
    id_span conditions, effects;
    uint32_t cost;
    uint32_t instance; /* In the grounding. */
} strips_operator;

typedef VEC(strips_operator) operator_list;

typedef struct {
    const grounding *source;
    work_budget *budget;
    uint32_t fact_count, first_derived;
    operator_list operators; /* In the order of their instances, so the actions come first. */
    uint32_t action_count;
    id_span start; /* A condition for each fact that is true and not derived. */
    id_span goal;
    uint32_t **fact_of_row; /* By predicate that changes, and row. Pruning makes it stale. */
    arena memory;
} strips_task;

/* False if the budget ran out. Free it either way. */
bool strips_init(strips_task *self, const grounding *source, work_budget *budget);
void strips_free(strips_task *self);

/* Drops the operators and facts that cannot matter to the goal, but for these actions, whose
 * numbers it brings up to date. */
void strips_prune(strips_task *self, id_list *kept);

static inline const rule_instance *strips_instance(const strips_task *self, uint32_t index) {
    return &self->source->instances.items[self->operators.items[index].instance];
}

typedef enum { BY_CONDITION, BY_FIRST_CONDITION, BY_EFFECT } operator_key;

/* For each of `key_count` conditions, the operators that have it, in rising order. */
id_span *operators_index(arena *memory, const strips_operator *operators, size_t count,
                         operator_key key, uint32_t key_count);

static inline id_span id_span_copy(arena *memory, const id_list *source) {
    return (id_span){arena_copy(memory, source->items, source->count * sizeof(uint32_t)),
                     (uint32_t)source->count};
}
