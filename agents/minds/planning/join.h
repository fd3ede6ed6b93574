/* Finds the values that satisfy a conjunction, narrowest condition first. */
#pragma once

#include "agents/minds/planning/budget.h"
#include "common/logic/facts.h"

/* A condition, and the rows of its relation that it may match. */
typedef struct {
    const literal *condition;
    uint32_t first_row, end_row;
} conjunct;

typedef struct {
    symbols *words;
    const facts *known;
    work_budget *budget;
    VEC(conjunct) conjuncts;
    id_list bindings;
    void (*found)(void *context, const term *bindings); /* It must not add to `known`. */
    void *context;
} fact_join;

/* Calls `found` for each solution until the budget is spent. It reorders the conjuncts. */
void fact_join_run(fact_join *self, uint32_t variable_count);
void fact_join_free(fact_join *self);

/* Starts on the rows that fit a literal. `pattern` is room for its arguments. */
static inline row_scan scan_literal(const facts *known, const literal *wanted, const term *bindings,
                                    term *pattern, uint32_t first_row) {
    for (uint32_t i = 0; i < wanted->count; i++)
        pattern[i] = term_resolve(wanted->args[i], bindings);
    return row_scan_start(facts_relation(known, wanted->predicate), pattern, first_row);
}

/* The number of the next row, or NONE. */
static inline uint32_t scan_next_row(row_scan *scan, work_budget *budget) {
    const term *row = row_scan_next(scan, &budget->steps);
    return row ? (uint32_t)(row - scan->rows->cells.items) / MAX(scan->rows->arity, 1) : NONE;
}
