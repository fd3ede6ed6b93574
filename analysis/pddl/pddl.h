/* Reads a PDDL domain and problem for the planner. docs/planner.md says which features it takes. */
#pragma once

#include "agents/minds/planning/planner.h"
#include "common/base/buffer.h"

typedef struct {
    symbols words;
    planning_problem problem; /* Without budgets. It points to `words`, so do not move this. */
    id_list parameter_counts; /* By schema. Its parameters are its first variables. */
    arena memory;
} pddl_task;

/* Free the task even if this fails. */
bool pddl_read(pddl_task *self, const char *domain_path, const char *problem_path, error *err);
void pddl_free(pddl_task *self);

/* These append `(name argument ...)`. */
void pddl_print_step(buffer *out, const pddl_task *self, const plan_step *step);
void pddl_print_fact(buffer *out, const pddl_task *self, const literal *fact);
