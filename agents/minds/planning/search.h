/* Best-first searches. Both are lazy: a state is made and judged only when its turn comes. */
#pragma once

#include "agents/minds/planning/ff.h"
#include "agents/minds/planning/landmark_cut.h"

/* Finds some plan, whatever it costs. `plan` gets its actions. */
plan_status search_greedily(state_space *space, ff_heuristic *guide, id_list *plan);

#define FULL_WEIGHT INT64_C(2)

/* Weighted A*, for a plan that costs less than `bound`. The estimate counts `weight` / FULL_WEIGHT
 * times, so with FULL_WEIGHT the plan is a cheapest one. `plan` is changed only if one is found. */
plan_status search_below(state_space *space, landmark_cut *guide, int64_t bound, int64_t weight,
                         id_list *plan);
