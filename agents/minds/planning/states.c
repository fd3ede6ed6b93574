#include "agents/minds/planning/states.h"

static size_t words_for(uint32_t bits) {
    return bits / STATE_WORD_BITS + 1;
}

static state_word bit_for(uint32_t index) {
    return (state_word)1 << index % STATE_WORD_BITS;
}

static void bring_about(state_word *state, id_span effects) {
    vec_each (effect, &effects) {
        uint32_t fact = fact_of(*effect);
        if (is_negation(*effect))
            state[fact / STATE_WORD_BITS] &= ~bit_for(fact);
        else
            state[fact / STATE_WORD_BITS] |= bit_for(fact);
    }
}

/* Returns whether any of these axioms made a new fact. */
static bool apply_axioms(const strips_task *task, uint32_t first, uint32_t end, state_word *state) {
    bool has_grown = false;
    task->budget->steps += end - first;
    for (uint32_t i = first; i < end; i++) {
        const strips_operator *axiom = &task->operators.items[i];
        if (state_satisfies(state, axiom->conditions) && !state_satisfies(state, axiom->effects)) {
            bring_about(state, axiom->effects);
            has_grown = true;
        }
    }
    return has_grown;
}

static void derive(const state_space *self, state_word *state) {
    const strips_task *task = self->task;
    size_t word = task->first_derived / STATE_WORD_BITS;
    state[word++] &= bit_for(task->first_derived) - 1;
    memset(state + word, 0, self->state_bytes - word * sizeof *state);
    uint32_t first = task->action_count;
    vec_each (end, &self->stratum_ends) {
        while (apply_axioms(task, first, *end, state))
            continue;
        first = *end;
    }
}

void state_space_init(state_space *self, const strips_task *task) {
    *self = (state_space){task, words_for(task->fact_count) * sizeof(state_word)};
    for (uint32_t end = task->action_count + 1; end <= task->operators.count; end++)
        if (end == task->operators.count ||
            strips_instance(task, end)->stratum != strips_instance(task, end - 1)->stratum)
            vec_push(&self->stratum_ends, end);
    self->actions_by_first_condition =
        operators_index(&self->memory, task->operators.items, task->action_count,
                        BY_FIRST_CONDITION, fact_is_true(task->fact_count));
    self->is_applicable =
        arena_new(&self->memory, words_for(task->action_count), sizeof(state_word));
    state_word *start = arena_new(&self->memory, 1, self->state_bytes);
    bring_about(start, task->start);
    derive(self, start);
    self->start = start;
}

void state_space_free(state_space *self) {
    vec_free(&self->stratum_ends);
    arena_free(&self->memory);
}

state_word *state_space_new_state(state_space *self) {
    return arena_copy(&self->memory, self->start, self->state_bytes);
}

void state_space_apply(const state_space *self, uint32_t action, state_word *state) {
    id_span effects = self->task->operators.items[action].effects;
    self->task->budget->steps += effects.count + self->state_bytes / sizeof *state;
    bring_about(state, effects);
    derive(self, state);
}

void state_space_list_actions(const state_space *self, const state_word *state, id_list *out) {
    const strips_task *task = self->task;
    for (uint32_t fact = 0; fact < task->fact_count; fact++) {
        const id_span *candidates = &self->actions_by_first_condition[state_condition(state, fact)];
        task->budget->steps += 1 + candidates->count;
        vec_each (action, candidates)
            if (state_satisfies(state, task->operators.items[*action].conditions))
                self->is_applicable[*action / STATE_WORD_BITS] |= bit_for(*action);
    }
    out->count = 0;
    for (uint32_t word = 0; word < words_for(task->action_count); word++)
        for (state_word *bits = &self->is_applicable[word]; *bits; *bits &= *bits - 1)
            vec_push(out, word * STATE_WORD_BITS + (uint32_t)__builtin_ctzll(*bits));
}
