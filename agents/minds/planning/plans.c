#include "agents/minds/planning/plans.h"

#include "agents/minds/planning/search.h"

int64_t plan_total_cost(const strips_task *task, const id_list *plan) {
    int64_t cost = 0;
    vec_each (action, plan)
        cost += task->operators.items[*action].cost;
    return cost;
}

static bool try_action(const state_space *space, uint32_t action, state_word *state) {
    space->task->budget->steps++;
    if (!state_satisfies(state, space->task->operators.items[action].conditions))
        return false;
    state_space_apply(space, action, state);
    return true;
}

bool plan_keep_working_end(state_space *space, id_list *plan) {
    state_word *state = state_space_new_state(space);
    for (uint32_t first = plan->count + 1; first-- > 0 && !budget_is_spent(space->task->budget);) {
        memcpy(state, space->start, space->state_bytes);
        size_t next = first;
        while (next < plan->count && try_action(space, plan->items[next], state))
            next++;
        if (next == plan->count && state_satisfies(state, space->task->goal)) {
            plan->count -= first;
            for (size_t i = 0; i < plan->count; i++)
                plan->items[i] = plan->items[first + i];
            return true;
        }
    }
    return false;
}

void plan_drop_needless_steps(state_space *space, id_list *plan) {
    state_word *before = state_space_new_state(space);
    state_word *state = state_space_new_state(space);
    id_list rest = {0};
    for (uint32_t at = 0; at < plan->count && !budget_is_spent(space->task->budget);) {
        memcpy(state, before, space->state_bytes);
        rest.count = 0;
        for (size_t i = at + 1; i < plan->count; i++)
            if (try_action(space, plan->items[i], state))
                vec_push(&rest, plan->items[i]);
        if (state_satisfies(state, space->task->goal)) {
            plan->count = at;
            vec_each (action, &rest)
                vec_push(plan, *action);
        } else {
            state_space_apply(space, plan->items[at++], before);
        }
    }
    vec_free(&rest);
}

bool plan_polish(state_space *space, const relaxed_task *relaxed, id_list *plan, int64_t *cost) {
    /* A heavy estimate finds a better plan soon, which narrows the searches after it. */
    static const int64_t weights[] = {3 * FULL_WEIGHT, 3 * FULL_WEIGHT / 2, FULL_WEIGHT};
    landmark_cut guide;
    landmark_cut_init(&guide, relaxed);
    plan_status status = PLAN_FOUND;
    for (size_t i = 0; i < COUNT_OF(weights) && status == PLAN_FOUND; i++) {
        status = search_below(space, &guide, *cost, weights[i], plan);
        if (status == PLAN_FOUND) {
            plan_drop_needless_steps(space, plan);
            *cost = plan_total_cost(space->task, plan);
        }
    }
    landmark_cut_free(&guide);
    return status != PLAN_TOO_COSTLY;
}
