/* Whatever is hidden from it, a partial model never contradicts the whole truth. */
#include "agents/minds/teaching/partial.h"
#include "check.h"
#include "common/base/random.h"
#include "common/logic/parse.h"

enum { THINGS = 5, WORLDS = 300 };

static const char rules_text[] =
    "reach(X,Y) :- link(X,Y). reach(X,Z) :- reach(X,Y), link(Y,Z)."
    " lonely(X) :- thing(X), \\+ link(_,X), \\+ marked(X)."
    " safe(X) :- thing(X), \\+ doomed(X). doomed(X) :- reach(X,Y), marked(Y)."
    " odd(X) :- link(X,Y), X \\= Y, \\+ safe(Y), \\+ lonely(X).";

typedef struct {
    symbols words;
    term things[THINGS];
    bool inspected[THINGS];
} blindfold;

/* The agent knows which things there are, and all facts about those that it has inspected. */
static bool is_complete(void *context, uint32_t predicate, const term *pattern) {
    blindfold *self = context;
    bool complete = true;
    for (size_t i = 0; i < THINGS; i++)
        complete &= self->inspected[i] || (pattern[0] != TERM_ANY && pattern[0] != self->things[i]);
    return complete || (predicate != symbols_predicate_named(&self->words, "link", 2) &&
                        predicate != symbols_predicate_named(&self->words, "marked", 1));
}

static void make_world(blindfold *eyes, random_stream *random, facts *whole, facts *seen) {
    for (size_t i = 0; i < THINGS; i++) {
        eyes->inspected[i] = random_below(random, 4) > 0;
        for (size_t k = 0; k <= THINGS; k++) {
            term args[] = {eyes->things[i], eyes->things[k % THINGS]};
            uint32_t arity = k < THINGS ? 2 : 1;
            uint32_t predicate =
                symbols_predicate_named(&eyes->words, k < THINGS ? "link" : "marked", arity);
            if (random_below(random, 5) > 0)
                continue;
            facts_add(whole, predicate, args, arity);
            if (eyes->inspected[i] || random_fraction(random) >= 0.3)
                facts_add(seen, predicate, args, arity);
        }
        facts_add(whole, symbols_predicate_named(&eyes->words, "thing", 1), &eyes->things[i], 1);
        facts_add(seen, symbols_predicate_named(&eyes->words, "thing", 1), &eyes->things[i], 1);
    }
}

TEST(true_and_false_are_always_right_and_full_sight_leaves_nothing_unknown) {
    static const char *const concepts[] = {"lonely", "safe", "doomed", "odd"};
    blindfold eyes;
    theory rules = {0};
    symbols_init(&eyes.words);
    REQUIRE(theory_parse(&rules, NULL, &eyes.words, rules_text, &(logic_fault){0}));
    for (size_t i = 0; i < THINGS; i++)
        eyes.things[i] =
            symbols_add(&eyes.words, (constant){CONSTANT_INTEGER, .integer = (int64_t)i});
    size_t trues = 0;
    size_t falses = 0;
    size_t unknowns = 0;
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        facts whole = {0};
        facts seen = {0};
        make_world(&eyes, &(random_stream){seed}, &whole, &seen);
        model *truth = model_new(&(model_options){&eyes.words, &whole, .rules = &rules});
        partial_model *beliefs = partial_new(&(model_options){
            &eyes.words, &seen, &rules, .is_settled = is_complete, .context = &eyes});
        for (size_t i = 0; i < THINGS * COUNT_OF(concepts); i++) {
            literal goal = {LITERAL_POSITIVE,
                            symbols_predicate_named(&eyes.words, concepts[i / THINGS], 1), 1,
                            &eyes.things[i % THINGS], false};
            bool believed = model_holds(partial_truths(beliefs), &goal, 1, NULL);
            bool settled = partial_is_settled(beliefs, &goal, 1, NULL);
            if (settled)
                CHECK_NUMBER(believed, model_holds(truth, &goal, 1, NULL));
            else
                CHECK(!believed && memchr(eyes.inspected, false, sizeof eyes.inspected));
            trues += believed;
            falses += settled && !believed;
            unknowns += !settled;
        }
        partial_destroy(beliefs);
        model_destroy(truth);
        facts_free(&whole);
        facts_free(&seen);
    }
    CHECK(trues > 500 && falses > 500 && unknowns > 500);
    theory_free(&rules);
    symbols_free(&eyes.words);
}
