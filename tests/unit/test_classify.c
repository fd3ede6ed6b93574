#include "agents/minds/places/classify.h"
#include "check.h"
#include "head.h"

static void visit(head *h, const char *place, const char *type, const char *things, int times) {
    for (int i = 0; i < times; i++)
        head_perceive(h, percept_of_room(place, type, things, WITS__SURVEY__SURVEY_GLANCE));
}

typedef struct {
    const char *type;
    double confidence;
} answer;

static answer ask(head *h, const char *things) {
    id_list seen = {0};
    const Wits__Percept *room = percept_of_room("room", "", things, WITS__SURVEY__SURVEY_GLANCE);
    for (size_t i = 0; i < room->n_things; i++)
        vec_push(&seen, commonsense_thing(h->sense, room->things[i]->type));
    classification verdict = classify(&h->memory.rates, (room_view){&seen, false}, NULL);
    answer given = {verdict.place == NONE ? "unknown" : verdict.scores.items[0].name,
                    verdict.confidence};
    vec_free(&seen);
    vec_free(&verdict.scores);
    return given;
}

static double chance(head *h, const char *place, const char *thing) {
    return rates_chance(&h->memory.rates, commonsense_place(h->sense, place),
                        commonsense_thing(h->sense, thing));
}

TEST(the_type_visited_most_wins_by_the_sum_and_not_by_the_balanced_rule) {
    head h;
    head_open(&h);
    visit(&h, "a", "alpha", "zab, zob, zub", 50);
    visit(&h, "b", "beta", "zab, zyx, zyz", 5);
    CHECK_TEXT(ask(&h, "zab, zyx, zyz").type, "beta");
    h.memory.rates.rule = RULE_SUM;
    CHECK_TEXT(ask(&h, "zab, zyx, zyz").type, "alpha");
    head_close(&h);
}

TEST(confidence_follows_the_evidence_down_to_unknown) {
    head h;
    head_open(&h);
    for (int i = 0; i < 10; i++) {
        const char *name = arena_format(&test_memory, "zyx%d", i);
        visit(&h, name, name, arena_format(&test_memory, "zab, zob%d, zub%d", i, i / 2), 5);
    }
    CHECK(ask(&h, "zab, zob3").confidence > 0.9);
    CHECK(ask(&h, "zub1").confidence > 0.4 && ask(&h, "zub1").confidence <= 0.5);
    CHECK_TEXT(ask(&h, "zab").type, "unknown");
    CHECK_TEXT(ask(&h, "qwzx").type, "unknown");
    head_close(&h);
}

TEST(common_sense_names_a_type_that_was_never_visited) {
    head h;
    head_open(&h);
    visit(&h, "o", "office", "desk, chair, computer, shelf", 30);
    CHECK_TEXT(ask(&h, "stove, fridge, pan, chair, toaster").type, "kitchen");
    CHECK_TEXT(ask(&h, "desk, chair, lamp").type, "office");
    head_close(&h);
}

TEST(experience_outweighs_common_sense_in_naming_a_room) {
    head h;
    head_open(&h);
    visit(&h, "g", "alpha", "stove, fridge, pan, sink, toaster", 5);
    CHECK_TEXT(ask(&h, "stove, fridge, pan, sink, toaster").type, "alpha");
    head_close(&h);
}

TEST(guesses_leave_the_next_guess_as_it_was) {
    head h;
    head_open(&h);
    double before = ask(&h, "bed, pillow").confidence;
    visit(&h, "room", "", "bed, pillow, wardrobe, alarm clock", 10);
    CHECK(before > 0 && ask(&h, "bed, pillow").confidence == before);
    head_close(&h);
}

TEST(likelihood_is_a_share_of_visits) {
    head h;
    head_open(&h);
    visit(&h, "a1", "alpha", "zab", 10);
    visit(&h, "a2", "alpha", "", 90);
    visit(&h, "b", "beta", "zab", 3);
    CHECK(chance(&h, "alpha", "zab") > 0.09 && chance(&h, "alpha", "zab") < 0.11);
    CHECK(chance(&h, "beta", "zab") > 0.5 && chance(&h, "beta", "zab") <= 1);
    CHECK(chance(&h, "alpha", "zob") < 0.01);
    CHECK(chance(&h, "alpha", "zob") > 0 && chance(&h, "alpha", "zob") < chance(&h, "beta", "zob"));
    head_close(&h);
}

TEST(priors_have_weights_and_give_way_to_visits) {
    head h;
    head_open(&h);
    double usual = chance(&h, "kitchen", "stove");
    CHECK(usual > chance(&h, "kitchen", "radio") && chance(&h, "kitchen", "radio") > 0.02);
    CHECK(chance(&h, "bedroom", "furniture") > 0.02 && chance(&h, "kitchen", "stove lid") > 0.02);
    visit(&h, "k", "kitchen", "zab", 20);
    CHECK(chance(&h, "kitchen", "stove") < usual / 5);
    rates_set(&h.memory.rates, commonsense_place(h.sense, "bedroom"),
              commonsense_thing(h.sense, "bed"), 0);
    CHECK(chance(&h, "bedroom", "bed") < 0.011);
    head_close(&h);
}
