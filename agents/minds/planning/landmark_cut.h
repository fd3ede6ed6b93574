/* The landmark-cut heuristic, which never overestimates. It finds a set of actions of which every
 * plan needs one, charges the least cost among them, takes that off them all, and repeats. */
#pragma once

#include "agents/minds/planning/relaxation.h"
#include "agents/minds/planning/states.h"
#include "common/base/heap.h"

#define OUT_OF_REACH INT64_MAX

typedef struct {
    uint32_t waiting;   /* Conditions that have not been reached. */
    uint32_t dearest;   /* Among its conditions. NONE while it is waiting. */
    uint32_t uncharged; /* Of its cost. */
    bool is_in_cut;
} cut_operator;

typedef struct {
    const relaxed_task *relaxed;
    const id_span *caused_by; /* By condition. */
    cut_operator *operators;
    int64_t *cost;    /* By condition: that of the dearest chain of actions that it needs. */
    bool *is_in_zone; /* By condition: from it, the goal costs nothing more. */
    id_list zone, cut;
    heap queue;
    arena memory;
} landmark_cut;

void landmark_cut_init(landmark_cut *self, const relaxed_task *relaxed);
void landmark_cut_free(landmark_cut *self);

/* The least that the goal can cost, or OUT_OF_REACH. It stops early at `enough`. A plan that starts
 * with a certain action costs at least that action's `uncharged` more. */
int64_t landmark_cut_estimate(landmark_cut *self, const state_word *state, int64_t enough);
