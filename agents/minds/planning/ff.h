/* The FF heuristic: the length of a plan for the relaxed task, made of the actions that reach each
 * condition most cheaply when the costs of conditions are added up. */
#pragma once

#include "agents/minds/planning/relaxation.h"
#include "agents/minds/planning/states.h"
#include "common/base/heap.h"

typedef struct {
    uint32_t waiting; /* Conditions that have not been reached. */
    uint32_t cost;
} ff_progress;

typedef struct {
    const relaxed_task *relaxed;
    ff_progress *progress, *no_progress; /* By operator. */
    uint32_t *cost;                      /* By condition. NONE if it has not been reached. */
    uint32_t *supporter;                 /* By condition. NONE if it holds already. */
    bool *is_in_plan; /* By operator. Those that can be taken now are the helpful actions. */
    id_list plan;
    heap queue;
    arena memory;
} ff_heuristic;

void ff_init(ff_heuristic *self, const relaxed_task *relaxed);
void ff_free(ff_heuristic *self);

/* NONE if the goal is out of reach, and then `cost` tells all that is within reach. */
uint32_t ff_estimate(ff_heuristic *self, const state_word *state);
