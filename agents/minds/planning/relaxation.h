/* The task as the heuristics see it: a condition that has once held holds for ever. A fact and its
 * negation are two conditions like any others, and axioms cost nothing. */
#pragma once

#include "agents/minds/planning/strips.h"

typedef struct {
    const strips_task *task;
    operator_list operators;  /* The task's own keep their numbers. */
    uint32_t condition_count; /* The task's own come first. */
    uint32_t goal;            /* A condition that stands for all of the task's goal. */
    const id_span *needed_by; /* By condition. */
    arena memory;
} relaxed_task;

void relaxed_task_init(relaxed_task *self, const strips_task *task);
void relaxed_task_free(relaxed_task *self);
