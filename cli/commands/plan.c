#include <inttypes.h>

#include "analysis/pddl/pddl.h"
#include "cli/command.h"
#include "common/base/limits.h"
#include "common/base/output.h"

#define DEFAULT_STEPS 30000000000
enum { DEFAULT_MEBIBYTES = 2048, MOST_MEBIBYTES = 32768 };

static void print_plan(const pddl_task *task, const plan_result *result) {
    buffer line = {0};
    vec_each (step, &result->steps) {
        line.count = 0;
        pddl_print_step(&line, task, step);
        print_line(stdout, "%s", buffer_text(&line));
    }
    vec_free(&line);
}

static void explain_out_of_reach(const pddl_task *task, const plan_result *result, error *err) {
    vec_each (wanted, &task->problem.goal) {
        if (wanted->kind == LITERAL_NEGATIVE ||
            facts_has(&result->reachable, wanted->predicate, wanted->args))
            continue;
        buffer text = {0};
        pddl_print_fact(&text, task, wanted);
        error_set(err, "there is no plan: no actions can lead to %s", buffer_text(&text));
        vec_free(&text);
        return;
    }
    error_set(err, "there is no plan: no actions can remove a fact that the goal forbids");
}

static exit_status solve(const pddl_task *task, error *err) {
    const planning_problem *problem = &task->problem;
    plan_result result;
    planner_solve(problem, &result);
    if (result.status == PLAN_FOUND)
        print_plan(task, &result);
    else if (result.status == PLAN_OUT_OF_REACH)
        explain_out_of_reach(task, &result, err);
    else if (result.status == PLAN_NONE)
        error_set(err, "there is no plan: no state that can be reached meets the whole goal");
    else if (result.steps_spent > problem->step_budget)
        error_set(err, "no plan was found in %" PRIu64 " steps; allow more with --steps",
                  problem->step_budget);
    else
        error_set(err, "no plan was found in %" PRIu64 " MiB; allow more with --memory",
                  problem->byte_budget / MIB);
    exit_status status = result.status == PLAN_FOUND ? STATUS_DONE : STATUS_FAILED;
    plan_result_free(&result);
    return status;
}

static exit_status run(const arguments *given, error *err) {
    uint64_t steps = DEFAULT_STEPS;
    uint64_t mebibytes = DEFAULT_MEBIBYTES;
    uint64_t polish = 0;
    if (!argument_count(given, "steps", 1, INT64_MAX, &steps, err) ||
        !argument_count(given, "memory", 1, MOST_MEBIBYTES, &mebibytes, err) ||
        !argument_count(given, "polish", 0, INT64_MAX, &polish, err))
        return STATUS_BAD_INPUT;
    pddl_task task;
    exit_status status = STATUS_BAD_INPUT;
    if (pddl_read(&task, given->operands.items[0], given->operands.items[1], err)) {
        task.problem.step_budget = steps;
        task.problem.byte_budget = mebibytes * MIB;
        task.problem.polish_steps = polish;
        status = solve(&task, err);
    }
    pddl_free(&task);
    return status;
}

static const option_spec options[] = {
    {"steps", "N", "Give up after this many steps of work (30000000000)."},
    {"memory", "MIB", "Give up once it keeps about this much (2048)."},
    {"polish", "N", "Spend up to this many of the steps on finding a cheaper plan (0)."},
    {0}};

const command plan_command = {
    .name = "plan",
    .operands = "DOMAIN PROBLEM",
    .least_operands = 2,
    .most_operands = 2,
    .summary =
        "Find a plan for a problem in PDDL, and print one action a line.\nExits 1 if it finds "
        "none, and 2 if a file is refused.",
    .example = "wits plan domain.pddl problem.pddl --polish 100000000",
    .options = options,
    .run = run,
};
