#include <math.h>

#include "check.h"
#include "common/base/random.h"
#include "common/logic/model.h"
#include "common/logic/parse.h"
#include "common/logic/print.h"

typedef struct {
    symbols words;
    theory rules;
    facts stated;
    logic_fault fault;
} program;

static bool load(program *self, const char *text) {
    *self = (program){.rules.may_aggregate = true};
    symbols_init(&self->words);
    return theory_parse(&self->rules, &self->stated, &self->words, text, &self->fault) &&
           theory_check(&self->rules, &self->words, &self->fault);
}

/* Frees both, and returns the text. */
static const char *finish(program *self, buffer *out) {
    const char *text = arena_text(&test_memory, buffer_text(out));
    vec_free(out);
    facts_free(&self->stated);
    theory_free(&self->rules);
    symbols_free(&self->words);
    return text;
}

static const char *canonical(const char *text) {
    program read;
    buffer out = {0};
    if (load(&read, text))
        print_rule(&out, &read.words, &read.rules.rules.items[0]);
    else
        buffer_format(&out, "%s at %u:%u", fault_kind_name(read.fault.kind), read.fault.line,
                      read.fault.column);
    return finish(&read, &out);
}

/* The query's answers, sorted, or the error. */
static const char *answers_within(uint64_t budget, const char *text, const char *question) {
    program read;
    rule query;
    REQUIRE(load(&read, text) &&
            query_parse(&query, &test_memory, &read.words, question, NULL, 0, &read.fault));
    model *truth =
        model_new(&(model_options){&read.words, &read.stated, &read.rules, .step_budget = budget});
    facts found = {0};
    term *bindings = rule_new_bindings(&query);
    model_collect(truth, &query, bindings, &found);
    const char **rows = arena_new(&test_memory, found.count, sizeof *rows);
    buffer out = {0};
    for (uint32_t row = 0; row < found.count; row++, out.count = 0) {
        for (uint32_t i = 0; i < query.head.count; i++)
            print_constant(&out, &read.words, relation_row(facts_relation(&found, 0), row)[i]);
        rows[row] = query.head.count ? arena_text(&test_memory, buffer_text(&out)) : "yes";
    }
    memory_sort(rows, found.count, sizeof *rows, compare_texts);
    error err;
    for (size_t row = 0; model_is_sound(truth, &err) && row < found.count; row++)
        buffer_format(&out, "%s%s", row ? " " : "", rows[row]);
    if (!model_is_sound(truth, &err))
        buffer_add_text(&out, err.message);
    free(bindings);
    facts_free(&found);
    model_destroy(truth);
    return finish(&read, &out);
}

static const char *answers(const char *text, const char *question) {
    return answers_within(0, text, question);
}

TEST(rules_print_in_canonical_text) {
    CHECK_TEXT(
        canonical("p(Z,'a b') :- q(Z,Y,_), \\+ r(_,Y), Y \\= x, N is Y*2+1-Z/(3-1), N=< -1.50."),
        "p(A,'a b') :- q(A,B,C), \\+ r(_,B), B \\= 'x', D is ((B * 2) + 1) - (A / (3 - 1)), D =< "
        "-1.5.");
    CHECK_TEXT(canonical("p('it''s \\\\') :- \\+(q), (r, s), (1+2) > 2.0. % note"),
               "p('it\\'s \\\\') :- \\+ q, r, s, 1 + 2 > 2.0.");
}

TEST(decimals_take_the_shortest_form_that_reads_back) {
    CHECK_TEXT(
        canonical(
            "p(0.10, 100.0, 1e14, 1e15, 0.0001, 0.0000001, 0.30000000000000004, 5e-324) :- q."),
        "p(0.1,100.0,100000000000000.0,1.0e+15,0.0001,1.0e-7,0.30000000000000004,5.0e-324) :- q.");
}

TEST(a_decimal_has_the_fewest_digits_with_which_printf_would_read_back) {
    random_stream random = {1};
    buffer shown = {0};
    for (int i = 0; i < 20000; i++) {
        uint64_t digits = 1 + (random_next(&random) >> (11 + random_below(&random, 53)));
        double value = i % 2 ? (double)digits / 1000 : ldexp((double)digits, -(i % 62));
        char expected[64];
        int decimals = 1;
        do
            snprintf(expected, sizeof expected, "%.*f", decimals++, -value);
        while (strtod(expected, NULL) != -value);
        shown.count = 0;
        print_value(&shown, (constant){CONSTANT_DECIMAL, .decimal = -value});
        if (value >= 1e-4 && value < 1e15)
            CHECK_TEXT(buffer_text(&shown), expected);
    }
    vec_free(&shown);
}

TEST(each_refusal_has_its_kind_and_place) {
    CHECK_TEXT(canonical("p(a).\nq(f(x))."), "syntax at 2:3");
    CHECK_TEXT(canonical("p :- q -> r ; s."), "syntax at 1:8");
    CHECK_TEXT(canonical("p :- q, !."), "syntax at 1:9");
    CHECK_TEXT(canonical("p(9223372036854775808)."), "syntax at 1:3");
    CHECK_TEXT(canonical("type(X,a) :- q(X)."), "syntax at 1:1");
    CHECK_TEXT(canonical("p(X).\nq(a"), "syntax at 2:4");
    CHECK_TEXT(canonical("p(X)."), "unsafe at 1:1");
    CHECK_TEXT(canonical("p(X) :- X = Y, q(X,Y)."), "unsafe at 1:1");
    CHECK_TEXT(canonical("p :- q.\nq :- \\+ p."), "unstratified at 2:1");
    CHECK_TEXT(canonical("p(N) :- q(M), N is M+1. q(N) :- p(N)."), "recursive arithmetic at 1:1");
}

TEST(recursion_of_any_shape_ends_on_cyclic_facts) {
    const char *edges = "e(a,b). e(b,c). e(c,a). e(d,a). r(X,Y) :- e(X,Y). ";
    const char *shapes[] = {"r(X,Z) :- r(X,Y), e(Y,Z).", "r(X,Z) :- e(X,Y), r(Y,Z).",
                            "r(X,Z) :- r(X,Y), r(Y,Z).",
                            "r(X,Z) :- s(X,Y), e(Y,Z). s(X,Y) :- r(X,Y)."};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const char *text = arena_format(&test_memory, "%s%s", edges, shapes[i]);
        CHECK_TEXT(answers(text, "r(d,X)"), "a b c");
        CHECK_TEXT(answers(text, "e(X,_), \\+ r(X,X)"), "d");
    }
}

TEST(types_follow_isa_with_several_parents_and_cycles) {
    const char *text = "isa(a,b). isa(a,c). isa(c,a). type(x,a). type(y,b).";
    CHECK_TEXT(answers(text, "type(x,T)"), "a b c");
    CHECK_TEXT(answers(text, "type(X,b), \\+ type(X,c)"), "y");
}

TEST(arithmetic_that_goes_wrong_is_false) {
    CHECK_TEXT(answers("", "A is 4/2"), "2");
    CHECK_TEXT(answers("", "A is 5/2"), "2.5");
    CHECK_TEXT(answers("", "1 =< 1.0, 1 \\= 1.0"), "yes");
    CHECK_TEXT(answers("n(0). n(0.0). n(x). n(4).", "n(N), _ is 1/N"), "4");
    CHECK_TEXT(answers("", "_ is 9223372036854775807 + 1"), "");
    CHECK_TEXT(answers("", "_ is -9223372036854775808 / -1"), "");
    CHECK_TEXT(answers("", "_ is 1.0e308 * 10"), "");
}

TEST(a_match_past_its_budget_is_an_error_even_under_a_negation) {
    const char *text = "n(1). n(2). n(3). n(4). hard :- n(A), n(B), n(C), n(D), A+B+C+D > 99.";
    CHECK_TEXT(answers(text, "\\+ hard"), "yes");
    CHECK_CONTAINS(answers_within(100, text, "\\+ hard"), "past its budget of 100 steps");
}

#define AGES "age(ann, 30). age(bob, 30). age(cat, 4.5). likes(ann, bob). likes(ann, cat). "

TEST(aggregates_count_add_and_compare_as_prolog_does) {
    CHECK_TEXT(answers(AGES, "aggregate_all(count, age(_, _), N)"), "3");
    CHECK_TEXT(answers(AGES, "aggregate_all(sum(A), age(_, A), N)"), "64.5");
    CHECK_TEXT(answers(AGES, "aggregate_all(max(A * 2), age(P, A), N)"), "60");
    CHECK_TEXT(answers(AGES, "aggregate_all(min(A), (likes(ann, P), age(P, A)), N)"), "4.5");
    CHECK_TEXT(answers(AGES, "age(P, _), aggregate_all(count, likes(P, Q), N)"), "ann2 bob0 cat0");
    CHECK_TEXT(answers(AGES, "aggregate_all(count, likes(bob, _), 0)"), "yes");
    CHECK_TEXT(answers(AGES, "aggregate_all(sum(A), age(dan, A), N)"), "0");
    CHECK_TEXT(answers(AGES, "aggregate_all(max(A), age(dan, A), N)"), "");
    CHECK_TEXT(answers(AGES, "aggregate_all(sum(P), age(P, _), N)"), "");
}

TEST(the_variables_of_a_goal_are_its_own) {
    CHECK_TEXT(answers(AGES, "aggregate_all(max(A), age(P, A), N), age(P, N)"), "30ann 30bob");
    CHECK_TEXT(
        answers(AGES,
                "aggregate_all(max(N), (age(P, _), aggregate_all(count, likes(P, _), N)), M)"),
        "2");
    CHECK_TEXT(canonical("p(X,N) :- q(X), aggregate_all(sum(Y+1), (r(X,Y), \\+ s(Y)), N)."),
               "p(A,B) :- q(A), aggregate_all(sum(C + 1), (r(A,C), \\+ s(C)), B).");
}

TEST(an_aggregate_is_checked_like_a_negation) {
    CHECK_TEXT(canonical("p(X,N) :- aggregate_all(count, r(X,_), N)."), "unsafe at 1:1");
    CHECK_TEXT(canonical("p(N) :- aggregate_all(sum(Y), r(_,_), N)."), "unsafe at 1:1");
    CHECK_TEXT(canonical("p(N) :- aggregate_all(count, p(_), N)."), "unstratified at 1:1");
    CHECK_TEXT(canonical("p(N) :- aggregate_all(bag(X), q(X), N)."), "syntax at 1:23");
    CHECK_TEXT(canonical("p(N) :- aggregate_all(count, q(X), r(X), N)."), "syntax at 1:36");
}
