#include "agents/minds/planning/join.h"

#include <assert.h>

#include "common/logic/arithmetic.h"

static uint32_t count_unbound(const term *args, uint32_t count, const term *bindings) {
    uint32_t unbound = 0;
    for (uint32_t i = 0; i < count; i++)
        unbound += term_is_variable(args[i]) && term_resolve(args[i], bindings) == TERM_ANY;
    return unbound;
}

/* Grows with the logarithm of how many solutions to expect. NONE while it lacks an input. */
static uint32_t breadth_of(const conjunct *self, const term *bindings) {
    const literal *condition = self->condition;
    uint32_t unbound = count_unbound(condition->args, condition->count, bindings);
    if (unbound == 0)
        return 0;
    switch (condition->kind) {
    case LITERAL_POSITIVE: {
        uint32_t bits = 32 - (uint32_t)__builtin_clz((self->end_row - self->first_row) | 1);
        return 1 + bits * MAX_ARITY * unbound / condition->count;
    }
    case LITERAL_EQUAL:
        return unbound == 1 ? 1 : NONE;
    case LITERAL_IS:
        return count_unbound(condition->args + 1, condition->count - 1, bindings) == 0 ? 1 : NONE;
    default:
        return NONE;
    }
}

/* Only whether a variable is bound matters here, so any constant serves as its value. */
static void choose_order(fact_join *self) {
    term *bindings = self->bindings.items;
    const conjunct *end = self->conjuncts.items + self->conjuncts.count;
    vec_each (next, &self->conjuncts) {
        conjunct *narrowest = next;
        uint32_t least = NONE;
        for (conjunct *each = next; each < end && least > 0; each++) {
            uint32_t breadth = breadth_of(each, bindings);
            self->budget->steps++;
            if (breadth < least) {
                least = breadth;
                narrowest = each;
            }
        }
        assert(least != NONE);
        conjunct chosen = *narrowest;
        *narrowest = *next;
        *next = chosen;
        for (uint32_t i = 0; i < chosen.condition->count; i++) {
            term arg = chosen.condition->args[i];
            assert(arg != TERM_ANY || chosen.condition->kind == LITERAL_NEGATIVE);
            if (term_is_variable(arg))
                bindings[term_variable_index(arg)] = 0;
        }
    }
}

static void join_from(fact_join *self, size_t depth);

static void join_built_in(fact_join *self, const literal *condition, size_t depth) {
    uint32_t constants = names_count(&self->words->constants);
    uint32_t bound;
    bool holds = built_in_holds(self->words, condition, self->bindings.items, &bound);
    if (names_count(&self->words->constants) > constants)
        budget_keep(self->budget, 2 * (sizeof(name_entry) + sizeof(constant)));
    if (holds)
        join_from(self, depth + 1);
    if (bound != NONE)
        self->bindings.items[bound] = TERM_ANY;
}

/* Gives the open arguments the row's values, or none. A variable that occurs twice may not fit. */
static bool bind_row(const literal *condition, const term *pattern, const term *row,
                     term *bindings) {
    for (uint32_t i = 0; i < condition->count; i++)
        if (pattern[i] == TERM_ANY)
            bindings[term_variable_index(condition->args[i])] = row ? row[i] : TERM_ANY;
    for (uint32_t i = 0; row && i < condition->count; i++)
        if (term_resolve(condition->args[i], bindings) != row[i])
            return false;
    return true;
}

static void join_from(fact_join *self, size_t depth) {
    term *bindings = self->bindings.items;
    self->budget->steps++;
    if (depth == self->conjuncts.count) {
        self->found(self->context, bindings);
        return;
    }
    const conjunct *next = &self->conjuncts.items[depth];
    const literal *condition = next->condition;
    if (!literal_has_predicate(condition)) {
        join_built_in(self, condition, depth);
        return;
    }
    term pattern[MAX_ARITY];
    row_scan scan = scan_literal(self->known, condition, bindings, pattern, next->first_row);
    for (uint32_t row; (row = scan_next_row(&scan, self->budget)) != NONE;) {
        if (row >= next->end_row)
            continue;
        if (condition->kind == LITERAL_NEGATIVE || budget_is_spent(self->budget))
            return;
        if (bind_row(condition, pattern, relation_row(scan.rows, row), bindings))
            join_from(self, depth + 1);
        bind_row(condition, pattern, NULL, bindings);
    }
    if (condition->kind == LITERAL_NEGATIVE)
        join_from(self, depth + 1);
}

static void unbind_all(fact_join *self) {
    vec_each (value, &self->bindings)
        *value = TERM_ANY;
}

void fact_join_run(fact_join *self, uint32_t variable_count) {
    self->bindings.count = 0;
    vec_extend(&self->bindings, (size_t)variable_count + 1);
    unbind_all(self);
    choose_order(self);
    unbind_all(self);
    join_from(self, 0);
}

void fact_join_free(fact_join *self) {
    vec_free(&self->conjuncts);
    vec_free(&self->bindings);
}
