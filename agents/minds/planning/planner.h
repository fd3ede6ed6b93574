/* A classical planner: grounding by reachability, then greedy best-first search with the FF
 * heuristic and its helpful actions. It touches no file or clock, and the same problem always gives
 * the same plan. No predicate means anything special here, not even `type`. */
#pragma once

#include "common/logic/facts.h"
#include "common/logic/theory.h"

enum { MAX_ACTION_COST = 1000000000 };

/* An action with variables. */
typedef struct {
    const char *name;
    /* Its body is safe as a query is, and has no aggregate. `_` under a negation means that there
     * is none. Anywhere else it must be a variable of its own, as the parser makes it. */
    rule condition;
    /* Over the condition's variables. Deletions come first, and `_` in one stands for all. */
    VEC(literal) adds, deletes;
    /* A whole number from 0, or a variable that the condition binds to one. With any other value
     * the action cannot be taken, and one above MAX_ACTION_COST counts as that. */
    term cost;
} action_schema;

typedef struct {
    uint32_t schema;
    term *values; /* Of each of its variables. */
} plan_step;

typedef struct {
    symbols *words;
    VEC(action_schema) schemas;
    /* Stratified rules, which may be recursive. No action adds or deletes what they define. */
    VEC(rule) axioms;
    facts start;
    VEC(literal) goal; /* Without variables. They may be negative. */

    /* A step is a fact or a condition that is looked at, or a byte that is kept. */
    uint64_t step_budget;  /* For all of its work. 0 for no limit. */
    uint64_t byte_budget;  /* For what it keeps at one time. 0 for no limit but the steps. */
    uint64_t polish_steps; /* How many more may go into finding a cheaper plan than the first. */
    /* `is` could make new numbers for ever, so once this many rounds of grounding have made one,
     * actions that would add another are left out. 0 for no limit. */
    uint32_t counting_rounds;
    /* If this plan, or an end of it, reaches the goal, the shortest such end is the result.
     * That end is empty if the goal holds already. */
    VEC(plan_step) earlier;
} planning_problem;

typedef enum {
    PLAN_FOUND,
    PLAN_OUT_OF_REACH, /* Even if nothing that an action deletes were lost. */
    PLAN_NONE,         /* Every state has been tried. */
    PLAN_TOO_COSTLY,
} plan_status;

typedef struct {
    plan_status status;
    VEC(plan_step) steps;
    uint64_t cost;
    uint64_t steps_spent;  /* It may pass the budget by the work on one state, or by `reachable`. */
    bool is_earlier;       /* It is an end of the earlier plan. */
    bool is_cheapest;      /* Polishing has proved that no plan costs less. */
    bool stopped_counting; /* More `counting_rounds` would have reached further. */
    /* With PLAN_OUT_OF_REACH: every fact that could ever hold, derived ones too. */
    facts reachable;
    arena memory;
} plan_result;

/* Free the result whatever its status. */
void planner_solve(const planning_problem *problem, plan_result *out);
void plan_result_free(plan_result *self);
