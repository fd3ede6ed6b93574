/* Checks and improves plans, which are lists of a task's actions. */
#pragma once

#include "agents/minds/planning/relaxation.h"
#include "agents/minds/planning/states.h"

int64_t plan_total_cost(const strips_task *task, const id_list *plan);

/* Cuts a plan down to its shortest end that reaches the goal. False if there is none. */
bool plan_keep_working_end(state_space *space, id_list *plan);

/* Drops each step that the plan can do without, with the later steps that depended on it. */
void plan_drop_needless_steps(state_space *space, id_list *plan);

/* Looks for plans that cost less than `cost` until the budget is spent, and leaves the cheapest in
 * `plan`, with its cost. Returns whether it has proved that none costs less. */
bool plan_polish(state_space *space, const relaxed_task *relaxed, id_list *plan, int64_t *cost);
