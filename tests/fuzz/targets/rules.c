/* The rule language, as a file of rules and as a query. What is accepted must survive printing and
 * the wire, and be fit to reason with. */
#include "../fuzz.h"
#include "agents/minds/teaching/diagnosis.h"
#include "agents/minds/teaching/generalise.h"
#include "common/logic/encoding.h"
#include "common/logic/parse.h"
#include "common/logic/print.h"

enum { STEP_BUDGET = 20000 };

static void check_round_trips(symbols *words, const rule *original) {
    const char *text = rule_text(&fuzz_memory, words, original);
    theory again = {0};
    logic_fault fault = {0};
    fuzz_require(theory_parse(&again, NULL, words, text, &fault), "a printed rule can be read",
                 text);
    if (again.rules.count > 0)
        fuzz_require(text_equal(rule_text(&fuzz_memory, words, again.rules.items), text),
                     "a printed rule reads as itself", text);
    theory_free(&again);
    rule received;
    const Wits__Rule *sent = rule_to_wire(&fuzz_memory, words, original);
    fuzz_require_sound(&wits__rule__descriptor, fuzz_encode(&sent->base));
    fuzz_require(rule_from_wire(&received, &fuzz_memory, words, sent, &fault.cause),
                 "a rule that was read can be sent", fault.cause.message);
    fuzz_require(text_equal(rule_text(&fuzz_memory, words, &received), text),
                 "a rule arrives as it was sent", text);
}

static void learn(model *truth, const theory *rules, const literal *goal) {
    error err;
    proof example = {0};
    diagnosis why = {0};
    learned_rule learned = {0};
    bool searched = proof_find(truth, goal, &example, &err);
    if (searched && example.steps.count > 0)
        generalise(rules, model_dependencies(truth), &example, &learned, &err);
    else if (searched)
        diagnose(truth, goal, &(id_list){0}, &why, &err);
    theory_free(&learned.support);
    diagnosis_free(&why);
    proof_free(&example);
}

/* A scenario's own rules may aggregate, and their conditions are reordered. */
static void match_aggregates(symbols *words, const char *text) {
    theory rules = {.may_aggregate = true};
    facts stated = {0};
    logic_fault fault;
    if (theory_parse(&rules, &stated, words, text, &fault) && theory_check(&rules, words, &fault)) {
        model *truth = model_new(&(model_options){
            words, &stated, &rules, .step_budget = STEP_BUDGET, .types_in_use = &(id_list){0}});
        vec_each (each, &rules.rules) {
            term *bindings = rule_new_bindings(each);
            rule_text(&fuzz_memory, words, each);
            model_holds(truth, each->body, each->body_count, bindings);
            free(bindings);
        }
        model_destroy(truth);
    }
    facts_free(&stated);
    theory_free(&rules);
}

static void run(slice input) {
    if (input.size == 0 || text_valid_length(input.bytes, input.size) < input.size)
        return; /* The readers of files and of YAML refuse such text first. */
    const char *text = fuzz_text(input);
    symbols words;
    symbols_init(&words);
    theory rules = {0};
    facts stated = {0};
    logic_fault fault;
    query_parse(&(rule){0}, &fuzz_memory, &words, text, WORDS("Agent"), 1, &fault);
    if (theory_parse(&rules, &stated, &words, text, &fault) &&
        theory_check(&rules, &words, &fault)) {
        vec_each (each, &rules.rules)
            check_round_trips(&words, each);
        model *truth =
            model_new(&(model_options){&words, &stated, &rules, .step_budget = STEP_BUDGET});
        vec_each (goal, &rules.goals)
            learn(truth, &rules, goal);
        model_destroy(truth);
    }
    match_aggregates(&words, text);
    facts_free(&stated);
    theory_free(&rules);
    symbols_free(&words);
}

static void make_seeds(void) {
    fuzz_each_file("configs/theories/*", fuzz_sow_file);
    fuzz_sow(
        text_slice("q(a, 1). p(X, N) :- q(X, _), aggregate_all(sum(Y * 2), (q(_, Y), Y > 0), N)."));
}

const fuzz_target rules_target = {"rules", run, .make_seeds = make_seeds};
