/* A standing query, with its conditions reordered, against plain matching from the start. */
#include "check.h"
#include "common/base/random.h"
#include "common/logic/parse.h"
#include "common/logic/standing.h"

enum { THINGS = 40, LEVELS = 3, ROUNDS = 300 };

#define RULES \
    "hot(P) :- type(F, fire), at(F, P). " \
    "near(A, B) :- link(A, B). near(A, B) :- link(B, A). " \
    "reaches(A, B) :- link(A, B). reaches(A, C) :- reaches(A, B), link(B, C). " \
    "around(C, N) :- level(C, _), aggregate_all(sum(L), (link(C, D), level(D, L)), N). " \
    "turns(C, 1) :- level(C, 0), around(C, 2). turns(C, 0) :- level(C, 1), \\+ around(C, 1). "

static const char *const queries[] = {
    "level(A, 1), link(A, B), level(B, 0)",
    "link(A, B), level(A, L), level(B, M), L < M, N is M - L",
    "hot(P), near(P, Q), \\+ hot(Q)",
    "turns(C, L)",
    "level(A, 2), \\+ link(A, _), \\+ reaches(_, A)",
    "link(_A, _B), link(_B, C), level(_A, 0)",
    "aggregate_all(count, level(_, 1), N), level(A, L), L < N, A = B",
    "aggregate_all(max(N), around(_, N), 2)",
    "type(A, blaze), at(A, A)",
};

typedef struct {
    symbols words;
    theory rules;
    facts stated;
    id_list types;
    term things[THINGS], levels[LEVELS];
    standing_query standing;
    long heard;
} world;

static void hear(void *context, const term *row, bool holds) {
    (void)row;
    ((world *)context)->heard += holds ? 1 : -1;
}

static void flip(world *self, const char *name, term first, term second, bool to_add) {
    uint32_t predicate = symbols_predicate_named(&self->words, name, 2);
    id_list taken = {0};
    facts_remove(&self->stated, predicate, (term[]){first, to_add ? second : TERM_ANY}, &taken);
    if (taken.count == 0 && to_add) {
        vec_push(&taken, first);
        vec_push(&taken, second);
        facts_add(&self->stated, predicate, taken.items, 2);
    }
    for (size_t i = 0; i < taken.count; i += 2)
        standing_note_change(&self->standing, predicate, &taken.items[i], 2);
    vec_free(&taken);
}

static void change_something(world *self, random_stream *random) {
    term one = self->things[random_below(random, THINGS)];
    const char *name = (const char *[]){"link", "at", "level", "type"}[random_below(random, 4)];
    term other = *name == 't'     ? self->types.items[random_below(random, self->types.count)]
                 : name[1] == 'e' ? self->levels[random_below(random, LEVELS)]
                                  : self->things[random_below(random, THINGS)];
    flip(self, name, one, other, random_below(random, 3) > 0);
}

static bool agrees(world *self, const rule *query) {
    model *plain = model_new(&(model_options){&self->words, &self->stated, &self->rules});
    facts expected = {0};
    term *bindings = rule_new_bindings(query);
    model_collect(plain, query, bindings, &expected);
    bool is_same = expected.count == self->standing.solutions.count &&
                   (query->head.count == 0 || self->heard == (long)expected.count);
    for (uint32_t row = 0; row < expected.count; row++)
        is_same &= facts_has(&self->standing.solutions, 0,
                             relation_row(facts_relation(&expected, 0), row));
    free(bindings);
    facts_free(&expected);
    model_destroy(plain);
    return is_same;
}

static model *open_world(world *self, rule *query, const char *text) {
    *self = (world){.rules.may_aggregate = true, .standing = {query, .on_change = hear, self}};
    symbols_init(&self->words);
    REQUIRE(theory_parse(&self->rules, &self->stated, &self->words, RULES "isa(fire, blaze). ",
                         &(logic_fault){0}));
    REQUIRE(query_parse(query, &test_memory, &self->words, text, NULL, 0, &(logic_fault){0}));
    vec_push(&self->types, symbols_atom(&self->words, "fire"));
    vec_push(&self->types, symbols_atom(&self->words, "ash"));
    for (int i = 0; i < THINGS; i++)
        self->things[i] = symbols_atom(&self->words, arena_format(&test_memory, "t%d", i));
    for (int i = 0; i < LEVELS; i++)
        self->levels[i] = symbols_add(&self->words, (constant){CONSTANT_INTEGER, .integer = i});
    return model_new(
        &(model_options){&self->words, &self->stated, &self->rules, .types_in_use = &self->types});
}

static void update(world *self, model *truth) {
    model_forget(truth, DEFAULT_STEP_BUDGET);
    standing_update(&self->standing, truth);
}

static void close_world(world *self, model *truth) {
    standing_clear(&self->standing);
    CHECK_NUMBER(self->heard, 0);
    model_destroy(truth);
    vec_free(&self->types);
    facts_free(&self->stated);
    theory_free(&self->rules);
    symbols_free(&self->words);
}

TEST(solutions_stay_those_of_plain_matching) {
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        world changing;
        rule query;
        model *truth = open_world(&changing, &query, queries[i]);
        random_stream random = {i};
        int round = 0;
        for (bool is_same = true; is_same && round < ROUNDS; round += is_same) {
            for (uint64_t changes = round % 50 ? random_below(&random, 5) : 80; changes > 0;
                 changes--)
                change_something(&changing, &random);
            update(&changing, truth);
            is_same = agrees(&changing, &query);
        }
        CHECK_TEXT(round < ROUNDS ? queries[i] : "", "");
        close_world(&changing, truth);
    }
}

TEST(one_change_costs_the_same_in_a_larger_world) {
    uint64_t steps[2];
    for (int is_large = 0; is_large <= 1; is_large++) {
        world chain;
        rule query;
        model *truth = open_world(&chain, &query, "turns(C, L)");
        term last = chain.things[0];
        for (int i = 0; i < (is_large ? 10000 : 100); i++) {
            term next = symbols_atom(&chain.words, arena_format(&test_memory, "c%d", i));
            flip(&chain, "link", next, last, true);
            flip(&chain, "level", last = next, chain.levels[0], true);
        }
        update(&chain, truth);
        flip(&chain, "level", chain.things[0], chain.levels[2], true);
        update(&chain, truth);
        CHECK_NUMBER(chain.standing.solutions.count, 1);
        steps[is_large] = model_steps(truth);
        close_world(&chain, truth);
    }
    CHECK(steps[1] < 2 * steps[0]);
}
