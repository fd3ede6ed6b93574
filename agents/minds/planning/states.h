/* The states of a task, with a bit for each fact, and the moves between them. */
#pragma once

#include "agents/minds/planning/strips.h"

typedef uint64_t state_word;
enum { STATE_WORD_BITS = 64 };

typedef struct {
    const strips_task *task;
    size_t state_bytes;
    const state_word *start;
    id_list stratum_ends; /* Among the operators. */
    const id_span *actions_by_first_condition;
    state_word *is_applicable; /* A bit for each action. All are clear between calls. */
    arena memory;
} state_space;

void state_space_init(state_space *self, const strips_task *task);
void state_space_free(state_space *self);

/* A copy of the start, which lasts as long as the space. */
state_word *state_space_new_state(state_space *self);

/* Takes an action, and works out the derived facts anew. */
void state_space_apply(const state_space *self, uint32_t action, state_word *state);

/* Replaces `out` with the actions that can be taken, in rising order. */
void state_space_list_actions(const state_space *self, const state_word *state, id_list *out);

/* The one of a fact's two conditions that holds. */
static inline uint32_t state_condition(const state_word *state, uint32_t fact) {
    return fact_is_true(fact) + !(state[fact / STATE_WORD_BITS] >> fact % STATE_WORD_BITS & 1);
}

static inline bool state_holds(const state_word *state, uint32_t condition) {
    return state_condition(state, fact_of(condition)) == condition;
}

static inline bool state_satisfies(const state_word *state, id_span conditions) {
    for (uint32_t i = 0; i < conditions.count; i++)
        if (!state_holds(state, conditions.items[i]))
            return false;
    return true;
}
