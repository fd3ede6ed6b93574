/* libwits-minds, through its public header. */
#include <wits/minds.h>

#include "check.h"
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/base/text.h"
#include "common/wire/wire.h"

#define TEXTS(...) (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__}))
#define SENSED(...) \
    ((wits_sensations){(wits_sensation[]){__VA_ARGS__}, \
                       COUNT_OF(((wits_sensation[]){__VA_ARGS__}))})
#define NOTHING ((wits_sensations){0})
#define CHECK_REFUSED(call, part) \
    (CHECK(!(call)), CHECK_NUMBER(err.status, WITS_BAD_INPUT), CHECK_CONTAINS(err.message, part))

static wits_error err;

static wits_knowledge *open_base(void) {
    wits_knowledge *knowledge = wits_knowledge_open(NULL, &err);
    REQUIRE(knowledge);
    return knowledge;
}

/* Frees the scores, and checks their order on the way. */
static double score_of(wits_scores *scores, const char *type) {
    REQUIRE(scores);
    double found = 0;
    for (size_t i = 0; i < scores->count; i++) {
        CHECK(i == 0 || scores->items[i - 1].value >= scores->items[i].value);
        found = text_equal(scores->items[i].type, type) ? scores->items[i].value : found;
    }
    wits_free(scores);
    return found;
}

/* Frees the matches. Numbers get a `#`. */
static const char *in_words(wits_matches *matches) {
    REQUIRE(matches);
    const char *text = "";
    for (size_t i = 0; i < matches->count * matches->width; i++)
        text = arena_format(&test_memory, "%s%s%s%s", text, matches->values[i].is_number ? "#" : "",
                            matches->values[i].text, (i + 1) % matches->width ? " " : ";");
    wits_free(matches);
    return text;
}

TEST(common_sense_knows_classes_and_places) {
    wits_knowledge *knowledge = open_base();
    CHECK(wits_knowledge_is_a(knowledge, "Ferns", "plant", &err));
    CHECK(!wits_knowledge_is_a(knowledge, "fern", "animal", &err));
    CHECK_NUMBER(err.status, WITS_OK);
    double in_kitchen = score_of(wits_knowledge_where(knowledge, "stove", &err), "kitchen");
    CHECK(in_kitchen > score_of(wits_knowledge_where(knowledge, "stove", &err), "bedroom"));
    CHECK(in_kitchen == score_of(wits_knowledge_holds(knowledge, "kitchen", &err), "stove"));
    CHECK(score_of(wits_knowledge_where(knowledge, "zzyzx", &err), "kitchen") == 0);
    CHECK_REFUSED(wits_knowledge_is_a(knowledge, NULL, "plant", &err), "the type is NULL");
    CHECK_REFUSED(wits_knowledge_where(knowledge, "caf\xe9", &err), "not UTF-8, at byte 3");
    CHECK_REFUSED(wits_knowledge_holds(NULL, "kitchen", &err), "the knowledge is NULL");
    CHECK(!wits_knowledge_holds(knowledge, "", NULL));
    wits_knowledge_free(knowledge);
}

TEST(a_file_that_is_no_base_is_refused_with_a_remedy) {
    CHECK(!wits_knowledge_open("/dev/null", &err));
    CHECK_NUMBER(err.status, WITS_NO_KNOWLEDGE);
    CHECK_CONTAINS(err.message, "`wits kb build` makes one");
}

static const char *type_of(wits_classification *verdict) {
    REQUIRE(verdict);
    const char *type = arena_text(&test_memory, verdict->type ? verdict->type : "none");
    wits_free(verdict);
    return type;
}

TEST(visits_teach_a_type_of_place_that_common_sense_lacks) {
    wits_knowledge *knowledge = open_base();
    wits_places *places = wits_places_new(knowledge, &err);
    wits_knowledge_free(knowledge); /* The places keep it open. */
    CHECK_TEXT(type_of(wits_places_classify(places, TEXTS("stove", "sink"), NULL, 0, &err)),
               "kitchen");
    CHECK_TEXT(type_of(wits_places_classify(places, NULL, 0, NULL, 0, &err)), "none");
    double before = wits_places_chance(places, "orb", "zigrat", &err);
    for (int visit = 0; visit < 8; visit++)
        CHECK(wits_places_visit(places, "zigrat", TEXTS("orb", "orbs", "anvil"), &err));
    double after = wits_places_chance(places, "orb", "zigrat", &err);
    CHECK(0 < before && before < 0.1 && 0.8 < after && after < 0.9);
    CHECK_TEXT(type_of(wits_places_classify(places, TEXTS("orb", "anvil"), NULL, 0, &err)),
               "zigrat");
    CHECK_TEXT(type_of(wits_places_classify(places, TEXTS("stove", "bed"),
                                            TEXTS("bedroom", "garage"), &err)),
               "bedroom");
    CHECK_REFUSED(wits_places_visit(places, "zigrat", TEXTS("orb", NULL), &err), "is NULL");
    CHECK(wits_places_chance(places, "orb", "zigrat", &err) == after);
    wits_places_free(places);
}

static const char chores[] = "wash(X, N) :- type(X, tableware), stain(X, S), bad(S), \\+ wet(X),"
                             "  uses(X, N).\n"
                             "wet(X) :- inside(X, S), type(S, sink).\n"
                             "bad(grease). bad(soot).";

TEST(a_rule_brings_its_support_and_common_sense_to_new_facts) {
    wits_knowledge *knowledge = open_base();
    wits_rule *rule = wits_rule_learn(
        knowledge, chores, "type(mug, cup). stain(mug, soot). uses(mug, 1).", "wash(mug, 1)", &err);
    wits_knowledge_free(knowledge);
    CHECK_TEXT(wits_rule_text(rule),
               "wash(A,B) :- type(A,tableware), stain(A,C), bad(C), \\+ wet(A), uses(A,B).");
    const char *facts = "type(z, plate). stain(z, grease). uses(z, 2.5)."
                        " type('A b', fork). stain('A b', soot). uses('A b', '7')."
                        " type(c, fork). stain(c, soot). uses(c, 1). inside(c, s). type(s, sink)."
                        " type(d, boot). stain(d, soot). uses(d, 1)."
                        " type(e, fork). stain(e, tea). uses(e, 1).";
    CHECK_TEXT(in_words(wits_rule_match(rule, facts, &err)), "A b 7;z #2.5;");
    CHECK_TEXT(in_words(wits_rule_match(rule, "", &err)), "");
    CHECK_REFUSED(wits_rule_match(rule, "a(b).\na(", &err), "facts:2:");
    CHECK_REFUSED(wits_rule_match(rule, "a(X) :- b(X).", &err), "put it in the theory");
    wits_rule_free(rule);
}

TEST(an_example_without_a_proof_is_told_apart_from_bad_text) {
    CHECK(!wits_rule_learn(NULL, chores, "type(mug, cup).", "wash(mug, 1)", &err));
    CHECK_NUMBER(err.status, WITS_NO_EXPLANATION);
    CHECK_TEXT(err.message, "no explanation of wash(mug,1): missing type(mug,tableware)");
    CHECK_REFUSED(wits_rule_learn(NULL, "p(X) :- \\+ q(X).", "", "p(a)", &err), "theory:1:");
    CHECK_REFUSED(wits_rule_learn(NULL, chores, "", "wash(X, 1)", &err), "no variable");
    CHECK_REFUSED(wits_rule_learn(NULL, chores, NULL, "wash(a, 1)", &err), "facts");
}

TEST(sensations_that_come_together_make_a_fluent) {
    for (wits_method method = WITS_METHOD_TOLERANT; method <= WITS_METHOD_PAPER; method++) {
        wits_concepts *concepts = wits_concepts_new(method, &err);
        random_stream random = {1};
        for (int step = 0; step < 2000; step++) {
            wits_sensation all[] = {{"sound", "hum"}, {"taste", "sweet"}, {"color", "orange"}};
            bool hums = random_below(&random, 4) == 0;
            size_t count = (size_t)hums + (random_below(&random, 8) == 0 ? 2 : 0);
            CHECK(wits_concepts_add_step(concepts, (wits_sensations){all + !hums, count}, &err));
        }
        CHECK_REFUSED(wits_concepts_add_step(concepts, SENSED({"a", "b"}, {"c", NULL}), &err),
                      "token is NULL");
        wits_fluents *found = wits_concepts_fluents(concepts, &err);
        wits_concepts_free(concepts);
        REQUIRE(found && found->count == 1 && found->items->sensations.count == 2);
        CHECK_TEXT(found->items->sensations.items[0].token, "orange");
        CHECK_TEXT(found->items->sensations.items[1].token, "sweet");
        wits_free(found);
    }
    CHECK_REFUSED(wits_concepts_new((wits_method)2, &err), "method");
}

TEST(a_learner_refuses_one_sensation_too_many) {
    wits_concepts *concepts = wits_concepts_new(WITS_METHOD_TOLERANT, &err);
    int steps = 0;
    while (wits_concepts_add_step(concepts,
                                  SENSED({"heat", arena_format(&test_memory, "%d", steps)}), &err))
        steps++;
    CHECK_NUMBER(steps, 10000);
    CHECK_CONTAINS(err.message, "put measurements into classes");
    CHECK(wits_concepts_add_step(concepts, SENSED({"heat", "0"}), &err));
    wits_concepts_free(concepts);
}

static void check_expectation(wits_expectation *formed, wits_prospect prospect, const char *like) {
    REQUIRE(formed);
    CHECK_NUMBER(formed->prospect, prospect);
    CHECK_TEXT(formed->like ? formed->like : "", like);
    CHECK(0 < formed->confidence && formed->confidence <= 1);
    wits_free(formed);
}

TEST(tries_carry_over_to_things_that_look_alike) {
    wits_sensations sated = SENSED({"body", "sated"});
    wits_sensations sick = SENSED({"body", "sick"});
    wits_sensations spotted = SENSED({"color", "red"}, {"skin", "spots"});
    wits_sensations plain = SENSED({"color", "brown"}, {"skin", "smooth"});
    wits_sensations stony = SENSED({"color", "grey"}, {"skin", "rough"});
    wits_affordances *tried = wits_affordances_new(sated, sick, &err);
    check_expectation(wits_affordances_expect(tried, "eat", "d", spotted, &err),
                      WITS_PROSPECT_UNKNOWN, "");
    CHECK(wits_affordances_add_try(tried, "eat", "a", spotted, sick, &err));
    CHECK(wits_affordances_add_try(tried, "eat", "b", plain, sated, &err));
    CHECK(wits_affordances_add_try(tried, "eat", "c", stony, NOTHING, &err));
    check_expectation(wits_affordances_expect(tried, "eat", "d", spotted, &err),
                      WITS_PROSPECT_HARMFUL, "a");
    check_expectation(wits_affordances_expect(tried, "eat", "e", plain, &err),
                      WITS_PROSPECT_PROMISING, "b");
    check_expectation(wits_affordances_expect(tried, "eat", "f", stony, &err),
                      WITS_PROSPECT_USELESS, "c");
    check_expectation(wits_affordances_expect(tried, "kick", "a", spotted, &err),
                      WITS_PROSPECT_UNKNOWN, "");
    CHECK_REFUSED(wits_affordances_add_try(tried, "smell", "a", plain, sick, &err), "is no try");
    wits_affordances_free(tried);
}

static wits_mind *mind_with(const char *profile) {
    wits_knowledge *knowledge = open_base();
    wits_bytes *welcome = wits_welcome_make("ann", 1, profile, &err);
    wits_mind *mind = welcome ? wits_mind_new(knowledge, *welcome, "ann", &err) : NULL;
    wits_free(welcome);
    wits_knowledge_free(knowledge);
    return mind;
}

static Wits__Decision *step(wits_mind *mind, uint64_t tick, const Wits__Percept *percept,
                            wits_counters *counters) {
    buffer encoded = {0};
    wire_encode(&encoded, &percept->base);
    wits_bytes *answer =
        wits_mind_step(mind, tick, (wits_bytes){encoded.items, encoded.count}, counters, &err);
    vec_free(&encoded);
    REQUIRE(answer);
    Wits__Decision *decision =
        wire_decode(&test_memory, decision, ((slice){answer->data, answer->size}));
    wits_free(answer);
    return decision;
}

/* A hall with a fern in it. */
static Wits__Percept *arrival(void) {
    Wits__Percept *percept = wire_new(&test_memory, percept);
    percept->entered = wire_new(&test_memory, place);
    percept->entered->name = "hall";
    percept->survey = WITS__SURVEY__SURVEY_COMPLETE;
    Wits__Thing *fern = wire_new(&test_memory, thing);
    fern->name = "fred";
    fern->type = "fern";
    wire_append(&test_memory, percept, things, fern);
    return percept;
}

static Wits__Percept *ending(bool succeeded) {
    Wits__Percept *percept = wire_new(&test_memory, percept);
    percept->outcome = wire_new(&test_memory, outcome);
    percept->outcome->succeeded = succeeded;
    percept->outcome->reason = succeeded ? "" : "not here";
    return percept;
}

TEST(a_mind_acts_on_its_profile_and_answers_from_memory) {
    wits_mind *mind = mind_with("{tasks: [{fetch: decor}], types: [{name: fern, is a: decor}],"
                                " theory: {theory: 'green(X) :- type(X, plant).'}}");
    CHECK_REFUSED(wits_mind_ask(mind, "green(X)", &err), "nowhere yet");
    Wits__Decision *decision = step(mind, 3, arrival(), NULL);
    REQUIRE(decision->action);
    CHECK_TEXT(decision->action->verb, "take");
    CHECK_TEXT(decision->action->target, "fred");
    CHECK_TEXT(in_words(wits_mind_ask(mind, "green(X), inside(X, Y)", &err)), "fred hall;");
    CHECK_REFUSED(wits_mind_ask(mind, "green(", &err), "query:1:");
    wits_bytes *told = wits_mind_where(mind, "fred", &err);
    REQUIRE(told);
    Wits__Sightings *known =
        wire_decode(&test_memory, sightings, ((slice){told->data, told->size}));
    wits_free(told);
    REQUIRE(known->n_sightings == 1);
    CHECK_TEXT(known->sightings[0]->place->name, "hall");
    CHECK_NUMBER(known->sightings[0]->tick, 3);
    wits_mind_free(mind);
}

TEST(ids_go_on_from_the_callers_counters) {
    wits_mind *mind = mind_with("tasks: [{mail: hi, to: bob}]");
    wits_counters counters = {.messages_sent = 4, .notes_made = 10};
    Wits__Decision *decision = step(mind, 0, arrival(), &counters);
    REQUIRE(decision->n_messages == 1 && decision->n_notes > 0);
    CHECK_NUMBER(decision->messages[0]->id, 5);
    CHECK_NUMBER(decision->notes[0]->id, 11);
    CHECK_NUMBER(counters.messages_sent, 5);
    CHECK_NUMBER(counters.notes_made, 10 + decision->n_notes);
    wits_mind_free(mind);
}

TEST(an_overruled_mind_waits_and_takes_neither_credit_nor_blame) {
    for (int succeeded = 0; succeeded < 2; succeeded++) {
        wits_mind *mind = mind_with("actions: [touch]\ntasks: [touch: fred]");
        CHECK(step(mind, 0, arrival(), NULL)->action);
        wits_mind_overrule(mind);
        CHECK(!step(mind, 1, arrival(), NULL)->action);
        Wits__Decision *decision = step(mind, 2, ending(succeeded), NULL);
        REQUIRE(decision->action);
        CHECK_TEXT(decision->action->verb, "touch");
        CHECK_NUMBER(step(mind, 3, ending(true), NULL)->progress,
                     WITS__PROGRESS__PROGRESS_FINISHED);
        wits_mind_free(mind);
    }
}

TEST(a_bad_step_leaves_the_mind_as_it_was) {
    wits_mind *mind = mind_with("tasks: [fetch: fern]");
    wits_bytes garbage = {(const uint8_t *)"\x12\x7f", 2};
    CHECK_REFUSED(wits_mind_step(mind, 5, garbage, NULL, &err), "the Percept is refused");
    CHECK_REFUSED(wits_mind_step(mind, 5, (wits_bytes){NULL, 1}, NULL, &err), "NULL");
    CHECK(step(mind, 5, arrival(), NULL)->action);
    CHECK_REFUSED(wits_mind_step(mind, 5, (wits_bytes){0}, NULL, &err), "ticks must rise");
    wits_mind_free(mind);
}

TEST(a_bad_profile_or_welcome_is_refused_before_the_first_step) {
    CHECK_REFUSED(mind_with("taks: []"), "profile:1:1: unknown key \"taks\"");
    CHECK_REFUSED(mind_with("tasks: [{fetch: a, visit: b}]"),
                  "profile:1:20: unknown key \"visit\"");
    CHECK_REFUSED(mind_with("tasks: [explore, {find: {}}]"), "profile:1:25");
    CHECK_REFUSED(mind_with("theory: {theory: 'p(X) :- '}"), "theory:1:");
    CHECK_REFUSED(mind_with("types: [{name: fern, sense number: 99}]"), "fern");
    wits_knowledge *knowledge = open_base();
    wits_bytes *welcome = wits_welcome_make("ann", 1, NULL, &err);
    REQUIRE(welcome);
    CHECK_REFUSED(wits_mind_new(knowledge, *welcome, "bob", &err), "no seat named \"bob\"");
    CHECK_REFUSED(wits_mind_new(knowledge, (wits_bytes){0}, NULL, &err), "has 0 seats");
    wits_free(welcome);
    wits_knowledge_free(knowledge);
}

/* Limit: In the library */
TEST(a_list_has_at_most_1000_sensations) {
    wits_concepts *concepts = wits_concepts_new(WITS_METHOD_TOLERANT, &err);
    wits_sensation sensed[1001];
    for (size_t i = 0; i < COUNT_OF(sensed); i++)
        sensed[i] = (wits_sensation){"heat", arena_format(&test_memory, "%zu", i)};
    CHECK(wits_concepts_add_step(concepts, (wits_sensations){sensed, 1000}, &err));
    CHECK_REFUSED(wits_concepts_add_step(concepts, (wits_sensations){sensed, 1001}, &err),
                  "at most 1000 sensations");
    wits_concepts_free(concepts);
}

/* With one message, whose data makes up the size. */
static wits_bytes percept_of_size(size_t size) {
    Wits__Percept *percept = wire_new(&test_memory, percept);
    Wits__Message *message = wire_new(&test_memory, message);
    wire_append(&test_memory, percept, messages, message);
    message->content_case = WITS__MESSAGE__CONTENT_DATA;
    message->data = (ProtobufCBinaryData){size, arena_new(&test_memory, 1, size)};
    message->data.len -= wits__percept__get_packed_size(percept) - size;
    uint8_t *bytes = arena_take(&test_memory, size);
    REQUIRE(wits__percept__pack(percept, bytes) == size);
    return (wits_bytes){bytes, size};
}

TEST(a_percept_has_at_most_16_mib) {
    wits_knowledge *knowledge = open_base();
    wits_bytes *welcome = wits_welcome_make("ann", 1, NULL, &err);
    wits_mind *mind = wits_mind_new(knowledge, *welcome, NULL, &err);
    wits_bytes *decision = wits_mind_step(mind, 0, percept_of_size(16 * MIB), NULL, &err);
    CHECK(decision);
    CHECK_REFUSED(wits_mind_step(mind, 1, percept_of_size(16 * MIB + 1), NULL, &err), "16777216");
    wits_free(decision);
    wits_mind_free(mind);
    wits_free(welcome);
    wits_knowledge_free(knowledge);
}

/* test_locale.py runs this suite in locales where neither would go without saying. */
TEST(decimals_have_a_point_and_the_lower_case_of_i_has_a_dot) {
    wits_rule *rule = wits_rule_learn(NULL, "light(X, W) :- weight(X, W), W < 1.5.",
                                      "weight(fig, 0.5).", "light(fig, 0.5)", &err);
    REQUIRE(rule);
    CHECK_CONTAINS(wits_rule_text(rule), "1.5");
    CHECK_TEXT(in_words(wits_rule_match(rule, "weight(a, 1.25). weight(b, 1.75).", &err)),
               "a #1.25;");
    wits_rule_free(rule);

    wits_knowledge *knowledge = open_base();
    CHECK(wits_knowledge_is_a(knowledge, "iraq", "country", &err));
    wits_knowledge_free(knowledge);
    wits_bytes *welcome = wits_welcome_make("ann", 1, "IGNORES_EXPERIENCE: true", &err);
    CHECK(welcome);
    wits_free(welcome);
}
