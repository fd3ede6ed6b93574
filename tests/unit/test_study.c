/* Studying an example from memory, and keeping what is learned. */
#include "agents/minds/teaching/rulebook.h"
#include "check.h"
#include "common/logic/encoding.h"
#include "common/logic/parse.h"
#include "head.h"

typedef struct {
    head h;
    symbols words;
    rulebook book;
} pupil;

/* It has glanced at room_1, a yellow fern, and at room_2, a pot. */
static void enrol(pupil *self) {
    head_open(&self->h);
    symbols_init(&self->words);
    self->book = (rulebook){&self->words, self->h.memory.notes,
                            .common_sense = commonsense_taxonomy(self->h.sense)};
    Wits__Percept *glance = percept_of_room("room", "", "fern, pot", WITS__SURVEY__SURVEY_GLANCE);
    glance->things[0]->color = wire_text("yellow");
    head_perceive(&self->h, glance);
}

static void dismiss(pupil *self) {
    rulebook_free(&self->book);
    symbols_free(&self->words);
    head_close(&self->h);
}

/* The theory goes through the wire, as in a lesson. Its goal is c(room_1). */
static study_outcome teach(pupil *self, const char *text, uint32_t version) {
    theory written = {0};
    theory received = {0};
    logic_fault fault;
    REQUIRE(theory_parse(&written, NULL, &self->words, text, &fault));
    REQUIRE(theory_from_wire(&received, &self->words,
                             theory_to_wire(&test_memory, &self->words, &written, NULL), &fault));
    literal goal = {LITERAL_POSITIVE, symbols_predicate_named(&self->words, "c", 1), 1,
                    &(term){symbols_atom(&self->words, "room_1")}, false};
    study attempt;
    study_example(&attempt, &(study_request){&self->h.memory, &self->words, 1, &received, &goal,
                                             .uninspectable = &(id_list){0}});
    Wits__Origin *origin = wire_new(&test_memory, origin);
    origin->version = version;
    if (attempt.outcome == STUDY_PROVED)
        rulebook_learn(&self->book, &attempt, &(lesson_source){&received, origin, "teacher", 0});
    study_outcome outcome = attempt.outcome;
    study_free(&attempt);
    theory_free(&written);
    theory_free(&received);
    return outcome;
}

static const char *rules_of(const pupil *self) {
    const char *text = "";
    vec_each (known, &self->book.rules)
        text = arena_format(&test_memory, "%s%s", text, known->text);
    return text;
}

TEST(what_is_unknown_calls_for_a_look_and_what_is_false_does_not) {
    pupil p;
    enrol(&p);
    CHECK_NUMBER(teach(&p, "c(X) :- type(X, plant), \\+ soil(X, wet).", 1), STUDY_INSPECT);
    CHECK_NUMBER(teach(&p, "c(X) :- type(X, plant), \\+ above(_, X).", 1), STUDY_SURVEY);
    CHECK_NUMBER(teach(&p, "c(X) :- soil(X, dry), color(X, green).", 1), STUDY_STUCK);
    CHECK_NUMBER(teach(&p, "c(X) :- color(X, green). color(room_1, green).", 1), STUDY_UNFIT);
    CHECK_TEXT(rules_of(&p), "");
    dismiss(&p);
}

TEST(a_wider_rule_replaces_a_narrower_and_a_narrower_adds_nothing) {
    pupil p;
    enrol(&p);
    teach(&p, "c(X) :- type(X, plant), color(X, yellow), 1 + 2 * 3 > 2.5.", 1);
    CHECK_TEXT(rules_of(&p), "c(A) :- type(A,plant), color(A,yellow).");
    teach(&p, "c(X) :- color(X, _).", 1);
    teach(&p, "c(X) :- color(X, yellow).", 1);
    CHECK_TEXT(rules_of(&p), "c(A) :- color(A,B).");
    dismiss(&p);
}

static bool first_subsumes_second(const char *text) {
    symbols words;
    symbols_init(&words);
    theory both = {0};
    logic_fault fault;
    error err;
    bool subsumes = false;
    REQUIRE(theory_parse(&both, NULL, &words, text, &fault));
    CHECK(rule_subsumes(&both.rules.items[0], &both.rules.items[1], &subsumes, &err));
    theory_free(&both);
    symbols_free(&words);
    return subsumes;
}

TEST(subsumption_takes_back_a_match_that_leads_nowhere) {
    CHECK(first_subsumes_second("c(X) :- p(X, Y), q(Y). c(X) :- p(X, a), p(X, b), q(b)."));
    CHECK(!first_subsumes_second("c(X) :- p(X, Y), q(Y). c(X) :- p(X, a), p(X, b), q(d)."));
}

TEST(a_later_version_replaces_even_a_wider_rule) {
    pupil p;
    enrol(&p);
    teach(&p, "c(X) :- color(X, yellow).", 1);
    teach(&p, "isa(plant, thirsty_one). c(X) :- color(X, yellow), type(X, thirsty_one).", 2);
    CHECK_TEXT(rules_of(&p), "c(A) :- color(A,yellow), type(A,thirsty_one).");
    dismiss(&p);
}
