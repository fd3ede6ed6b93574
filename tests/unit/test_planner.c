/* The planner, on problems that are written in the rule language. */
#include "agents/minds/planning/planner.h"
#include "check.h"
#include "common/base/heap.h"
#include "common/base/random.h"
#include "common/logic/model.h"
#include "common/logic/parse.h"
#include "common/logic/print.h"

enum { PLENTY = 100000000 };

typedef struct {
    symbols words;
    theory rules;
    planning_problem problem;
    plan_result result;
} puzzle;

/* `world` has the facts of the start, and the axioms. */
static void open_puzzle(puzzle *self, const char *world) {
    *self = (puzzle){.problem = {&self->words, .step_budget = PLENTY}};
    symbols_init(&self->words);
    logic_fault fault;
    REQUIRE(theory_parse(&self->rules, &self->problem.start, &self->words, world, &fault));
    REQUIRE(theory_check(&self->rules, &self->words, &fault));
    vec_each (axiom, &self->rules.rules)
        vec_push(&self->problem.axioms, *axiom);
}

static void close_puzzle(puzzle *self) {
    vec_each (schema, &self->problem.schemas) {
        vec_free(&schema->adds);
        vec_free(&schema->deletes);
    }
    vec_free(&self->problem.schemas);
    vec_free(&self->problem.axioms);
    vec_free(&self->problem.goal);
    vec_free(&self->problem.earlier);
    facts_free(&self->problem.start);
    plan_result_free(&self->result);
    theory_free(&self->rules);
    symbols_free(&self->words);
}

static rule parse(puzzle *self, const char *text, const rule *within) {
    rule query;
    logic_fault fault;
    if (!query_parse(&query, &test_memory, &self->words, text, within->variable_names,
                     within->variable_count, &fault))
        abandon_test(fault.cause.message, __FILE__, __LINE__);
    return query;
}

/* A negated effect is a deletion. The cost is `Cost` if the condition has it, and otherwise 1. */
static void add_action(puzzle *self, const char *name, const char *condition, const char *effects) {
    action_schema schema = {.name = name};
    schema.condition = parse(self, condition, &(rule){0});
    rule changes = parse(self, effects, &schema.condition);
    for (uint32_t i = 0; i < changes.body_count; i++) {
        literal change = changes.body[i];
        change.kind = LITERAL_POSITIVE;
        if (changes.body[i].kind == LITERAL_POSITIVE)
            vec_push(&schema.adds, change);
        else
            vec_push(&schema.deletes, change);
    }
    uint32_t cost = query_variable(&schema.condition, "Cost");
    schema.cost = cost != NONE
                      ? term_variable(cost)
                      : symbols_add(&self->words, (constant){CONSTANT_INTEGER, .integer = 1});
    vec_push(&self->problem.schemas, schema);
}

static plan_status solve(puzzle *self, const char *goal) {
    rule wanted = parse(self, goal, &(rule){0});
    self->problem.goal.count = 0;
    for (uint32_t i = 0; i < wanted.body_count; i++)
        vec_push(&self->problem.goal, wanted.body[i]);
    plan_result_free(&self->result);
    planner_solve(&self->problem, &self->result);
    return self->result.status;
}

/* Each step is its name and the values of its variables. */
static const char *plan_for(puzzle *self, const char *goal) {
    if (solve(self, goal) != PLAN_FOUND)
        return "no plan";
    buffer text = {0};
    vec_each (step, &self->result.steps) {
        const action_schema *schema = &self->problem.schemas.items[step->schema];
        buffer_format(&text, "%s%s", text.count ? ", " : "", schema->name);
        for (uint32_t i = 0; i < schema->condition.variable_count; i++) {
            buffer_add_text(&text, " ");
            print_constant(&text, &self->words, step->values[i]);
        }
    }
    const char *kept = arena_text(&test_memory, buffer_text(&text));
    vec_free(&text);
    return kept;
}

static bool could_hold(puzzle *self, const char *fact) {
    const literal *wanted = parse(self, fact, &(rule){0}).body;
    return facts_has(&self->result.reachable, wanted->predicate, wanted->args);
}

static void set_fact(puzzle *self, const char *fact, bool holds) {
    const literal *changed = parse(self, fact, &(rule){0}).body;
    if (holds)
        facts_add(&self->problem.start, changed->predicate, changed->args, changed->count);
    else
        facts_remove(&self->problem.start, changed->predicate, changed->args, NULL);
}

static void open_house(puzzle *self) {
    open_puzzle(self, "at(hall). door(hall, den). door(hall, cellar). locked(cellar). "
                      "lies(key, den). lies(wine, cellar). lies(mug, hall). opens(key, cellar). "
                      "way(A, B) :- door(A, B). way(A, B) :- door(B, A). "
                      "merry(me) :- has(wine). equipped(me) :- has(mug).");
    add_action(self, "go", "at(A), way(A, B), \\+ locked(B)", "at(B), \\+ at(_)");
    add_action(self, "take", "lies(T, P), at(P)", "has(T), \\+ lies(T, _)");
    add_action(self, "unlock", "opens(K, P), has(K), at(hall)", "\\+ locked(P)");
}

TEST(a_plan_fetches_the_key_before_the_wine) {
    puzzle house;
    open_house(&house);
    CHECK_TEXT(plan_for(&house, "merry(me)"),
               "go hall den, take key den, go den hall, "
               "unlock key cellar, go hall cellar, take wine cellar");
    CHECK_NUMBER(house.result.cost, 6);
    CHECK_TEXT(plan_for(&house, "at(hall), way(den, hall), \\+ has(_)"), "");
    close_puzzle(&house);
}

TEST(what_is_out_of_reach_comes_with_all_that_is_within_it) {
    puzzle house;
    open_house(&house);
    set_fact(&house, "lies(key, den)", false);
    CHECK_NUMBER(solve(&house, "has(wine)"), PLAN_OUT_OF_REACH);
    CHECK(could_hold(&house, "at(den)") && could_hold(&house, "equipped(me)"));
    CHECK(could_hold(&house, "way(cellar, hall)") && could_hold(&house, "locked(cellar)"));
    CHECK(!could_hold(&house, "at(cellar)") && !could_hold(&house, "merry(me)"));
    CHECK_NUMBER(solve(&house, "unheard(of)"), PLAN_OUT_OF_REACH);
    CHECK_NUMBER(solve(&house, "\\+ door(hall, den)"), PLAN_OUT_OF_REACH);
    CHECK_NUMBER(solve(&house, "at(hall), at(den)"), PLAN_NONE);
    close_puzzle(&house);
}

TEST(the_shortest_working_end_of_an_earlier_plan_is_kept) {
    puzzle house;
    open_house(&house);
    solve(&house, "has(wine)");
    plan_result first = house.result;
    house.result = (plan_result){0};
    vec_each (step, &first.steps)
        vec_push(&house.problem.earlier, *step);
    CHECK(!first.is_earlier);
    set_fact(&house, "has(key)", true);
    CHECK_TEXT(plan_for(&house, "has(wine)"),
               "unlock key cellar, go hall cellar, take wine cellar");
    CHECK(house.result.is_earlier);
    CHECK_TEXT(plan_for(&house, "has(mug)"), "take mug hall");
    CHECK(!house.result.is_earlier);
    plan_result_free(&first);
    close_puzzle(&house);
}

TEST(equal_choices_go_to_the_earlier_schema_and_the_lower_terms) {
    puzzle shelf;
    open_puzzle(&shelf, "older(a, b). older(b, c). cup(b). cup(c). cup(a). full(me) :- has(_).");
    add_action(&shelf, "take", "cup(C)", "has(C)");
    add_action(&shelf, "grab", "cup(C)", "has(C)");
    CHECK_TEXT(plan_for(&shelf, "full(me)"), "take a");
    shelf.problem.polish_steps = PLENTY;
    CHECK_TEXT(plan_for(&shelf, "full(me)"), "take a");
    close_puzzle(&shelf);
}

static void open_roads(puzzle *self) {
    open_puzzle(self, "at(a). road(a, b, 2). road(a, c, 3). road(b, c, 9). road(c, b, 2). "
                      "road(b, c, -1). road(b, c, free). lit(room) :- on(_). on(0).");
    add_action(self, "go", "at(A), road(A, B, Cost)", "at(B), seen(B), \\+ at(A)");
}

TEST(polishing_finds_the_cheap_way_round) {
    puzzle roads;
    open_roads(&roads);
    CHECK_TEXT(plan_for(&roads, "seen(b), seen(c)"), "go a b 2, go b c 9");
    CHECK(!roads.result.is_cheapest);
    roads.problem.polish_steps = 1;
    CHECK_TEXT(plan_for(&roads, "seen(b), seen(c)"), "go a b 2, go b c 9");
    CHECK(!roads.result.is_cheapest);
    roads.problem.polish_steps = PLENTY;
    CHECK_TEXT(plan_for(&roads, "seen(b), seen(c)"), "go a c 3, go c b 2");
    CHECK(roads.result.is_cheapest);
    close_puzzle(&roads);
}

/* The free lamps give the whole task 2^30 states that all look as good as the start. */
TEST(polishing_reorders_a_plan_when_the_whole_task_is_too_large) {
    puzzle roads;
    open_roads(&roads);
    for (int i = 1; i <= 30; i++)
        set_fact(&roads, arena_format(&test_memory, "lamp(%d)", i), true);
    set_fact(&roads, "road(b, a, 10)", true);
    set_fact(&roads, "road(c, a, 10)", true);
    add_action(&roads, "light", "lamp(L), Cost = 0", "on(L)");
    add_action(&roads, "douse", "on(L)", "\\+ on(L)");
    roads.problem.polish_steps = 1000000;
    CHECK_TEXT(plan_for(&roads, "seen(b), seen(c), at(a), lit(room)"),
               "go a c 3, go c b 2, go b a 10");
    CHECK(!roads.result.is_cheapest);
    close_puzzle(&roads);
}

TEST(counting_stops_after_its_rounds) {
    puzzle purse;
    open_puzzle(&purse, "coins(0). richer(M) :- coins(N), M is N + 2.");
    add_action(&purse, "earn", "richer(M)", "coins(M), \\+ coins(_)");
    purse.problem.counting_rounds = 3;
    CHECK_TEXT(plan_for(&purse, "coins(6)"), "earn 2, earn 4, earn 6");
    CHECK_NUMBER(solve(&purse, "coins(8)"), PLAN_OUT_OF_REACH);
    CHECK(purse.result.stopped_counting);
    purse.problem.counting_rounds = 0;
    purse.problem.step_budget = 100000;
    CHECK_NUMBER(solve(&purse, "coins(8)"), PLAN_TOO_COSTLY);
    close_puzzle(&purse);
}

static void open_lamps(puzzle *self, int count, const char *axioms) {
    open_puzzle(self, axioms);
    for (int i = 0; i < count; i++) {
        set_fact(self, arena_format(&test_memory, "lamp(%d)", i), true);
        set_fact(self, arena_format(&test_memory, "on(%d)", i), true);
    }
    add_action(self, "light", "lamp(L), \\+ on(L)", "on(L)");
    add_action(self, "douse", "on(L)", "\\+ on(L)");
}

/* A search without guidance would meet 2^40 states. */
TEST(negations_guide_the_search) {
    puzzle lamps;
    open_lamps(&lamps, 40, "lit(room) :- on(_). seen(me) :- lit(room).");
    CHECK_NUMBER(solve(&lamps, "\\+ on(_)"), PLAN_FOUND);
    CHECK_NUMBER(lamps.result.cost, 40);
    CHECK_NUMBER(solve(&lamps, "\\+ seen(me)"), PLAN_FOUND);
    CHECK_NUMBER(lamps.result.cost, 40);
    close_puzzle(&lamps);
}

TEST(either_budget_ends_a_hopeless_search) {
    puzzle lamps;
    open_lamps(&lamps, 40, "lit(room) :- on(_).");
    lamps.problem.step_budget = 1000000;
    CHECK_NUMBER(solve(&lamps, "lit(room), \\+ on(_)"), PLAN_TOO_COSTLY);
    CHECK(lamps.result.steps_spent > 1000000 && lamps.result.steps_spent < 1010000);
    lamps.problem.step_budget = 0;
    lamps.problem.byte_budget = 1000000;
    CHECK_NUMBER(solve(&lamps, "lit(room), \\+ on(_)"), PLAN_TOO_COSTLY);
    close_puzzle(&lamps);
}

TEST(a_condition_on_facts_alone_ignores_axioms) {
    puzzle lamps;
    open_lamps(&lamps, 1, "bright(sun). bright(L) :- on(L).");
    add_action(&lamps, "admire", "bright(B)", "admired(B)");
    CHECK_TEXT(plan_for(&lamps, "admired(0)"), "admire 0");
    vec_last(&lamps.problem.schemas)->condition.body[0].facts_only = true;
    CHECK_TEXT(plan_for(&lamps, "admired(0)"), "no plan");
    CHECK_TEXT(plan_for(&lamps, "admired(sun)"), "admire sun");
    close_puzzle(&lamps);
}

/* The random problems have these changing facts, so a state is a set of bits. */
static const char *const changing[] = {"p(a)",    "p(b)",    "p(c)",    "q(a)",
                                       "q(b)",    "q(c)",    "r(a, b)", "r(b, a)",
                                       "r(a, c)", "r(c, a)", "r(b, c)", "r(c, b)"};
enum { STATES = 1 << COUNT_OF(changing), RANDOM_PROBLEMS = 1500 };

#define PICK(random, ...) \
    (((const char *[]){ \
        __VA_ARGS__})[random_below(random, COUNT_OF(((const char *[]){__VA_ARGS__})))])

static const char *random_effect(random_stream *random) {
    return PICK(random, "p(X)", "p(Y)", "q(X)", "q(Y)", "r(X, Y)", "r(Y, X)", "r(X, Y)", "q(a)",
                "\\+ p(X)", "\\+ q(Y)", "\\+ q(_)", "\\+ r(X, Y)", "\\+ r(X, _)", "\\+ p(Y)");
}

static const char *random_condition(random_stream *random) {
    if (random_below(random, 2))
        return random_effect(random);
    return PICK(random, "path(X, Y)", "\\+ path(Y, X)", "\\+ path(X, X)", "free(X)", "\\+ free(Y)",
                "odd(Y)", "\\+ odd(_)", "Cost < 3", "X \\= a", "\\+ far(X, Y)", "far(Y, Z), p(Z)",
                "path(Z, Z)");
}

static const char *random_goal(random_stream *random) {
    const char *fact = random_below(random, 2) ? changing[random_below(random, COUNT_OF(changing))]
                                               : PICK(random, "path(a, c)", "path(b, b)", "free(a)",
                                                      "odd(b)", "odd(c)");
    return arena_format(&test_memory, "%s%s", PICK(random, "", "", "\\+ "), fact);
}

static void open_random_puzzle(puzzle *self, random_stream *random) {
    open_puzzle(self, "thing(a). thing(b). thing(c). odd(c). "
                      "path(X, Y) :- r(X, Y). path(X, Z) :- path(X, Y), path(Y, Z). "
                      "free(X) :- thing(X), \\+ path(_, X). odd(X) :- p(X), \\+ free(X). "
                      "odd(X) :- q(X), \\+ p(X). far(X, Y) :- link(X, Y, C), C > 1.");
    for (size_t i = 0; i < COUNT_OF(changing); i++) {
        set_fact(self, changing[i], random_below(random, 4) == 0);
        if (*changing[i] == 'r' && random_below(random, 4))
            set_fact(self,
                     arena_format(&test_memory, "link%.5s, %d)", changing[i] + 1,
                                  (int)random_below(random, 5)),
                     true);
    }
    for (uint64_t left = 3 + random_below(random, 3); left > 0; left--)
        add_action(self, "act",
                   arena_format(&test_memory, "link(X, Y, Cost), %s, %s", random_condition(random),
                                random_below(random, 2) ? random_condition(random) : "X \\= Y"),
                   arena_format(&test_memory, "%s, %s, %s", random_effect(random),
                                random_effect(random), random_effect(random)));
}

/* Follows actions with the rule language's own matching, and none of the planner's. */
typedef struct {
    puzzle *source;
    literal bits[COUNT_OF(changing)];
    uint32_t start, state;
    model *truth;
    const action_schema *schema;
    int64_t cost;
    heap queue;
} oracle;

static uint32_t bits_matching(const oracle *self, const literal *pattern, const term *values) {
    uint32_t bits = 0;
    for (size_t i = 0; i < COUNT_OF(changing); i++) {
        bool fits = pattern->predicate == self->bits[i].predicate;
        for (uint32_t k = 0; fits && k < pattern->count; k++)
            fits = pattern->args[k] == TERM_ANY ||
                   term_resolve(pattern->args[k], values) == self->bits[i].args[k];
        bits |= (uint32_t)fits << i;
    }
    return bits;
}

static uint32_t state_after(const oracle *self, const action_schema *schema, const term *values) {
    uint32_t state = self->state;
    vec_each (deleted, &schema->deletes)
        state &= ~bits_matching(self, deleted, values);
    vec_each (added, &schema->adds)
        state |= bits_matching(self, added, values);
    return state;
}

static void enter(oracle *self, uint32_t state) {
    facts *stated = &self->source->problem.start;
    for (size_t i = 0; i < COUNT_OF(changing); i++) {
        const literal *fact = &self->bits[i];
        if (state >> i & 1)
            facts_add(stated, fact->predicate, fact->args, fact->count);
        else
            facts_remove(stated, fact->predicate, fact->args, NULL);
    }
    self->state = state;
    model_forget(self->truth, PLENTY);
}

static int64_t cost_of(const oracle *self, const action_schema *schema, const term *values) {
    return symbols_value(&self->source->words, term_resolve(schema->cost, values)).integer;
}

static bool queue_successor(void *context, const term *values) {
    oracle *self = context;
    heap_push(&self->queue, self->cost + cost_of(self, self->schema, values),
              state_after(self, self->schema, values));
    return true;
}

static bool is_at_goal(oracle *self) {
    const planning_problem *problem = &self->source->problem;
    return model_holds(self->truth, problem->goal.items, problem->goal.count, (term[]){TERM_ANY});
}

/* Dijkstra's algorithm. -1 if there is no plan. */
static int64_t least_cost(oracle *self) {
    bool is_done[STATES] = {0};
    heap_push(&self->queue, 0, self->start);
    while (self->queue.count > 0) {
        heap_entry next = heap_pop(&self->queue);
        if (is_done[next.id])
            continue;
        is_done[next.id] = true;
        enter(self, next.id);
        self->cost = next.key;
        if (is_at_goal(self))
            return self->cost;
        vec_each (schema, &self->source->problem.schemas) {
            term *values = rule_new_bindings(&schema->condition);
            self->schema = schema;
            model_match(self->truth, schema->condition.body, schema->condition.body_count, values,
                        queue_successor, self);
            free(values);
        }
    }
    return -1;
}

/* -1 if the plan does not work. */
static int64_t cost_of_plan(oracle *self) {
    int64_t cost = 0;
    enter(self, self->start);
    vec_each (step, &self->source->result.steps) {
        const action_schema *schema = &self->source->problem.schemas.items[step->schema];
        if (!model_holds(self->truth, schema->condition.body, schema->condition.body_count,
                         step->values))
            return -1;
        cost += cost_of(self, schema, step->values);
        enter(self, state_after(self, schema, step->values));
    }
    return is_at_goal(self) ? cost : -1;
}

static bool agrees_with_oracle(puzzle *self, const char *goal, size_t *tally) {
    oracle judge = {self};
    for (size_t i = 0; i < COUNT_OF(changing); i++) {
        judge.bits[i] = *parse(self, changing[i], &(rule){0}).body;
        if (facts_has(&self->problem.start, judge.bits[i].predicate, judge.bits[i].args))
            judge.start |= 1U << i;
    }
    judge.truth = model_new(&(model_options){&self->words, &self->problem.start, &self->rules});
    plan_status status = solve(self, goal);
    tally[status]++;
    int64_t least = least_cost(&judge);
    bool agrees = (status == PLAN_FOUND) == (least >= 0);
    if (agrees && status == PLAN_FOUND) {
        agrees = cost_of_plan(&judge) == (int64_t)self->result.cost;
        enter(&judge, judge.start);
        self->problem.polish_steps = PLENTY;
        agrees &= solve(self, goal) == PLAN_FOUND && self->result.is_cheapest &&
                  (int64_t)self->result.cost == least && cost_of_plan(&judge) == least;
    }
    model_destroy(judge.truth);
    vec_free(&judge.queue);
    return agrees;
}

TEST(random_problems_agree_with_a_search_of_every_state) {
    size_t tally[PLAN_TOO_COSTLY + 1] = {0};
    for (uint64_t seed = 1; seed <= RANDOM_PROBLEMS; seed++) {
        random_stream random = random_for(seed, "planner");
        puzzle made;
        open_random_puzzle(&made, &random);
        const char *goal = random_goal(&random);
        for (uint64_t left = random_below(&random, 3); left > 0; left--)
            goal = arena_format(&test_memory, "%s, %s", goal, random_goal(&random));
        uint64_t failing_seed = agrees_with_oracle(&made, goal, tally) ? 0 : seed;
        CHECK_NUMBER(failing_seed, 0);
        close_puzzle(&made);
    }
    CHECK(tally[PLAN_FOUND] > 300 && tally[PLAN_OUT_OF_REACH] > 300 && tally[PLAN_NONE] > 30);
    CHECK_NUMBER(tally[PLAN_TOO_COSTLY], 0);
}
