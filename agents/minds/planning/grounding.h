/* Finds the actions and axioms that could ever apply, supposing that no fact is ever lost and that
 * any fact that changes may also be absent. */
#pragma once

#include "agents/minds/planning/budget.h"
#include "agents/minds/planning/planner.h"

typedef struct {
    bool is_derived;
    bool changes;        /* By an action, or because it is derived from one that does. */
    uint32_t stratum;    /* Of a derived one, from 1. It depends on no higher stratum. */
    uint32_t start_rows; /* The first rows of its relation are the problem's own. */
} predicate_role;

/* A schema or an axiom, with a value for each variable. */
typedef struct {
    uint32_t stratum; /* 0 for an action. */
    uint32_t source;  /* Among the schemas, or among the axioms. */
    uint32_t cost, value_count;
    const term *values;
} rule_instance;

typedef struct {
    const planning_problem *problem;
    predicate_role *roles; /* By predicate. */
    facts reached;
    /* In the order of compare_rule_instances, and without the axioms for what never changes. */
    VEC(rule_instance) instances;
    bool stopped_counting;
    arena memory;
} grounding;

/* Unless `confines` is NULL, an action may add only facts of the start, and those that a step of
 * that plan adds. False if the budget ran out. Free it either way. */
bool grounding_init(grounding *self, const planning_problem *problem, const plan_result *confines,
                    work_budget *budget);
void grounding_free(grounding *self);

/* By stratum, then source, then values. */
int compare_rule_instances(const void *left, const void *right);

/* Whether the state decides this condition. Grounding has settled all others. */
static inline bool grounding_leaves_open(const grounding *self, const literal *condition) {
    if (!literal_has_predicate(condition))
        return false;
    const predicate_role *role = &self->roles[condition->predicate];
    return role->changes && !(role->is_derived && condition->facts_only);
}
