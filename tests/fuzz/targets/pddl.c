/* A domain, and after a form feed its problem, which is then given a little time to be solved. */
#include "analysis/pddl/pddl.h"

#include "../fuzz.h"

#define DOMAIN_TEXT \
    "(define (domain post) (:requirements :typing :action-costs) ; Vans take parcels.\n" \
    "(:types van bike - vehicle town parcel) (:constants depot - town)\n" \
    "(:predicates (at ?x - (either vehicle parcel) ?t - town) (in ?p ?v) (shut))\n" \
    "(:functions (total-cost) (road ?a ?b - town) - number)\n" \
    "(:action go :parameters (?v - vehicle ?a ?b - town)\n" \
    " :precondition (and (at ?v ?a) (not (= ?a ?b)) (not (shut)))\n" \
    " :effect (and (not (at ?v ?a)) (at ?v ?b) (increase (total-cost) (road ?a ?b))))\n" \
    "(:action load :parameters (?p - parcel ?v - (either van bike))\n" \
    " :precondition (and (at ?p depot) (at ?v depot))\n" \
    " :effect (and (in ?p ?v) (not (at ?p depot)) (increase (total-cost) 1)))\n" \
    "(:action open :effect (not (shut))))\n"

#define PROBLEM_TEXT \
    "(define (problem round) (:domain post) (:objects v - van p q - parcel a - town)\n" \
    "(:init (shut) (at v a) (at p depot) (= (road a depot) 3) (= (road depot a) 4.0))\n" \
    "(:goal (and (in p v) (at v a) (not (in q v)) (= a a))) (:metric minimize (total-cost)))\n"

static void solve(pddl_task *task) {
    plan_result result;
    task->problem.step_budget = 300000;
    task->problem.polish_steps = 50000;
    planner_solve(&task->problem, &result);
    buffer text = {0};
    vec_each (step, &result.steps)
        pddl_print_step(&text, task, step);
    fuzz_require(result.status == PLAN_FOUND || text.count == 0, "only a plan has steps", "");
    vec_free(&text);
    plan_result_free(&result);
}

static void run(slice input) {
    const char *domain = fuzz_write("domain", fuzz_next_part(&input));
    const char *problem = fuzz_write("problem", input);
    error err = {{0}};
    pddl_task task;
    if (pddl_read(&task, domain, problem, &err))
        solve(&task);
    else
        fuzz_require(*err.message, "a refusal is explained", "");
    pddl_free(&task);
}

static void make_seeds(void) {
    fuzz_sow(text_slice(DOMAIN_TEXT "\f" PROBLEM_TEXT));
    fuzz_sow(
        text_slice("(define (domain d) (:predicates (p ?x)) (:action a :parameters (?x) :effect "
                   "(when (p ?x) (p ?x))))\f(define (problem p) (:goal (and)))"));
}

const fuzz_target pddl_target = {"pddl", run, .make_seeds = make_seeds};
