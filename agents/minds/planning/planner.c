#include "agents/minds/planning/planner.h"

#include "agents/minds/planning/plans.h"
#include "agents/minds/planning/search.h"

/* The action that a step names, or NONE if it could never be taken. */
static uint32_t find_action(const strips_task *task, const plan_step *step) {
    const planning_problem *problem = task->source->problem;
    if (step->schema >= problem->schemas.count)
        return NONE;
    rule_instance wanted = {.source = step->schema, .values = step->values};
    for (uint32_t low = 0, high = task->action_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = compare_rule_instances(strips_instance(task, middle), &wanted);
        if (order == 0)
            return middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NONE;
}

/* The steps of the earlier plan that follow its last impossible one. */
static id_list find_earlier_actions(const strips_task *task) {
    id_list plan = {0};
    vec_each (step, &task->source->problem->earlier) {
        uint32_t action = find_action(task, step);
        if (action == NONE)
            plan.count = 0;
        else
            vec_push(&plan, action);
    }
    return plan;
}

static void report_plan(const strips_task *task, const id_list *plan, plan_result *out) {
    out->status = PLAN_FOUND;
    out->cost = (uint64_t)plan_total_cost(task, plan);
    out->steps.count = 0;
    vec_each (action, plan) {
        const rule_instance *taken = strips_instance(task, *action);
        term *values = arena_copy(&out->memory, taken->values, taken->value_count * sizeof(term));
        vec_push(&out->steps, (plan_step){taken->source, values});
    }
}

/* Returns whether the task has no plan that is cheaper than the result now is. */
static bool improve(state_space *space, const relaxed_task *relaxed, plan_result *out) {
    id_list plan = {0};
    int64_t cost = (int64_t)out->cost;
    bool is_proved = plan_polish(space, relaxed, &plan, &cost);
    if (cost < (int64_t)out->cost)
        report_plan(space->task, &plan, out);
    vec_free(&plan);
    return is_proved;
}

/* A first plan mostly does the right things in a poor order. A task that can make only the facts
 * which that plan makes is far smaller, and its best plan is soon found. */
static void rearrange(const planning_problem *problem, work_budget *budget, plan_result *out) {
    uint64_t bytes_before = budget->bytes;
    grounding ground;
    strips_task task = {0};
    if (grounding_init(&ground, problem, out, budget) && strips_init(&task, &ground, budget)) {
        state_space space;
        relaxed_task relaxed;
        strips_prune(&task, &(id_list){0});
        state_space_init(&space, &task);
        relaxed_task_init(&relaxed, &task);
        improve(&space, &relaxed, out);
        relaxed_task_free(&relaxed);
        state_space_free(&space);
    }
    strips_free(&task);
    grounding_free(&ground);
    budget->bytes = bytes_before;
}

/* The whole task gets a short first turn, in which most simple plans are proved cheapest. */
static void polish(state_space *space, const relaxed_task *relaxed, plan_result *out) {
    const planning_problem *problem = space->task->source->problem;
    work_budget *budget = space->task->budget;
    uint64_t first = budget->steps;
    uint64_t allowance = MIN(problem->polish_steps, budget->most_steps - first);
    budget->most_steps = first + allowance / 4;
    out->is_cheapest = improve(space, relaxed, out);
    if (out->is_cheapest)
        return;
    budget->most_steps = first + allowance;
    rearrange(problem, budget, out);
    out->is_cheapest = !budget_is_spent(budget) && improve(space, relaxed, out);
}

static void search(state_space *space, plan_result *out) {
    const strips_task *task = space->task;
    relaxed_task relaxed;
    ff_heuristic guide;
    id_list plan = {0};
    relaxed_task_init(&relaxed, task);
    ff_init(&guide, &relaxed);
    out->status = search_greedily(space, &guide, &plan);
    ff_free(&guide);
    if (out->status == PLAN_FOUND) {
        plan_drop_needless_steps(space, &plan);
        report_plan(task, &plan, out);
        if (task->source->problem->polish_steps > 0 && !budget_is_spent(task->budget))
            polish(space, &relaxed, out);
    }
    vec_free(&plan);
    relaxed_task_free(&relaxed);
}

static void solve_task(strips_task *task, plan_result *out) {
    id_list earlier = find_earlier_actions(task);
    strips_prune(task, &earlier);
    state_space space;
    state_space_init(&space, task);
    out->is_earlier =
        task->source->problem->earlier.count > 0 && plan_keep_working_end(&space, &earlier);
    if (out->is_earlier)
        report_plan(task, &earlier, out);
    else
        search(&space, out);
    state_space_free(&space);
    vec_free(&earlier);
}

/* Grounding took negative conditions for granted, and pruning hid what the goal does not need, so
 * this explores the whole task. It returns the steps taken, about as many as grounding's. */
static uint64_t report_reachable(const grounding *ground, facts *out) {
    work_budget budget = {.most_steps = UINT64_MAX, .most_bytes = UINT64_MAX};
    strips_task task;
    state_space space;
    relaxed_task relaxed;
    ff_heuristic guide;
    strips_init(&task, ground, &budget);
    task.goal = (id_span){(uint32_t[]){NEVER}, 1};
    state_space_init(&space, &task);
    relaxed_task_init(&relaxed, &task);
    ff_init(&guide, &relaxed);
    ff_estimate(&guide, space.start);
    for (uint32_t predicate = 0; predicate < ground->reached.relations.count; predicate++) {
        const relation *rows = facts_relation(&ground->reached, predicate);
        const uint32_t *numbers = task.fact_of_row[predicate];
        for (uint32_t row = 0; rows && row < rows->count; row++)
            if (!numbers || guide.cost[fact_is_true(numbers[row])] != NONE)
                facts_add(out, predicate, relation_row(rows, row), rows->arity);
    }
    ff_free(&guide);
    relaxed_task_free(&relaxed);
    state_space_free(&space);
    strips_free(&task);
    return budget.steps;
}

void planner_solve(const planning_problem *problem, plan_result *out) {
    *out = (plan_result){PLAN_TOO_COSTLY};
    work_budget budget = {.most_steps = problem->step_budget ? problem->step_budget : UINT64_MAX,
                          .most_bytes = problem->byte_budget ? problem->byte_budget : UINT64_MAX};
    grounding ground;
    strips_task task = {0};
    if (grounding_init(&ground, problem, NULL, &budget) && strips_init(&task, &ground, &budget))
        solve_task(&task, out);
    strips_free(&task);
    if (out->status == PLAN_OUT_OF_REACH)
        budget.steps += report_reachable(&ground, &out->reachable);
    out->stopped_counting = ground.stopped_counting;
    out->steps_spent = budget.steps;
    grounding_free(&ground);
}

void plan_result_free(plan_result *self) {
    vec_free(&self->steps);
    facts_free(&self->reachable);
    arena_free(&self->memory);
}
