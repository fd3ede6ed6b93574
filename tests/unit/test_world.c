#include "check.h"
#include "stage.h"

enum { ANN, BOB };

#define HOUSE \
    "places: {a: {area: [0, 0, 20, 4]}, b: {area: [20, 0, 4, 4], doors: a, sign: true, type: " \
    "Dining_Room}, c: {area: [50, 0, 4, 4]}}\n" \
    "agents: {ann: {in: a, at: [2, 2]}, bob: {in: a, at: [13, 2]}}\n"
#define CHEST \
    "objects: [{type: t, name: chest, in: a, at: [3, 2], lid: closed, fixed: true}, {type: t, " \
    "name: coin, in: chest, attributes: {year: 1901}}," \
    " {type: t, name: bag, on: chest}, {type: t, name: far, in: b}]\n"

TEST(walking_takes_a_tick_a_metre_and_the_walker_sleeps_meanwhile) {
    stage s;
    stage_open(&s, HOUSE "world: {sight: 0}");
    CHECK_TEXT(stage_percept(&s, ANN)->entered->type, "");
    stage_act(&s, ANN, "go", "b", "");
    do
        stage_tick(&s);
    while (!stage_percept(&s, ANN) || !stage_percept(&s, ANN)->entered);
    CHECK_NUMBER(s.batch->tick, 18);
    CHECK_TEXT(stage_percept(&s, ANN)->entered->type, "dining room");
    CHECK_NUMBER(stage_percept(&s, ANN)->entered->doors[0]->at->y, 2000);
    CHECK_TEXT(stage_perform(&s, ANN, "go", "c", ""), "no way there");
    CHECK_TEXT(stage_perform(&s, ANN, "go", "unheard of", ""), "no way there");
    stage_close(&s);
}

TEST(the_shortest_way_is_in_metres_and_not_in_doors) {
    stage s;
    stage_open(&s, "places: {start: {area: [0, 0, 2, 2], doors: [long, x]}, x: {area: [2, 0, 2, "
                   "2], doors: y}, y: {area: [4, 0, 2, 2], doors: end},\n"
                   "  end: {area: [6, 0, 2, 40], doors: long}, long: {area: [0, 2, 6, "
                   "38]}}\nagents: {ann: {in: start, at: [1, 1]}}");
    stage_act(&s, ANN, "go", "end", "");
    stage_tick(&s);
    REQUIRE(stage_percept(&s, ANN));
    CHECK_TEXT(stage_percept(&s, ANN)->entered->name, "x");
    stage_close(&s);
}

TEST(a_lid_hides_until_it_is_opened_and_only_an_inspection_shows_attributes) {
    stage s;
    stage_open(&s, HOUSE CHEST);
    CHECK_TEXT(things_in(stage_percept(&s, ANN)), "bag chest");
    CHECK_TEXT(stage_perform(&s, ANN, "search", "", ""), "");
    CHECK_TEXT(things_in(stage_percept(&s, ANN)), "bag chest");
    CHECK_TEXT(stage_perform(&s, ANN, "open", "chest", ""), "");
    CHECK_TEXT(things_in(stage_percept(&s, ANN)), "bag chest coin");
    CHECK_NUMBER(stage_percept(&s, ANN)->things[1]->n_attributes +
                     stage_percept(&s, ANN)->things[2]->n_attributes,
                 0);
    CHECK_TEXT(stage_perform(&s, ANN, "inspect", "coin", ""), "");
    CHECK_NUMBER(stage_percept(&s, ANN)->things[0]->attributes[0]->value->integer, 1901);
    CHECK_TEXT(stage_perform(&s, ANN, "close", "chest", ""), "");
    CHECK_TEXT(stage_percept(&s, ANN)->gone[0], "coin");
    stage_close(&s);
}

TEST(actions_fail_with_a_reason_that_gives_nothing_away) {
    static const char *const script[][4] = {
        {"take", "coin", "", "not here"},
        {"take", "far", "", "not here"},
        {"take", "never", "", "not here"},
        {"take", "chest", "", "fixed"},
        {"put", "bag", "", "not held"},
        {"open", "bag", "", "no lid"},
        {"take", "bag", "", ""},
        {"put", "bag", "chest", "closed"},
        {"put", "bag", "bag", "inside itself"},
        {"put", "bag", "never", "not here"},
        {"give", "bag", "ann", "not here"},
        {"give", "bag", "bob", ""},
        {"take", "bag", "", "held by another"},
        {"dance", "", "", "unknown action"},
        {"say", "", "", "nothing to say"},
    };
    stage s;
    stage_open(&s, HOUSE CHEST);
    for (size_t i = 0; i < COUNT_OF(script); i++)
        CHECK_TEXT(stage_perform(&s, ANN, script[i][0], script[i][1], script[i][2]), script[i][3]);
    stage_close(&s);
}

static void speak(stage *s, const char *to) {
    Wits__Decision *decision = wire_new(&s->memory, decision);
    wire_append(&s->memory, decision, messages, wire_new(&s->memory, message));
    decision->messages[0]->to = wire_text(to);
    stage_decide(s, ANN, decision);
    stage_tick(s);
}

TEST(speech_carries_ten_metres_and_not_through_walls) {
    stage s;
    stage_open(&s, "places: {a: {area: [0, 0, 20, 4]}, b: {area: [0, 4, 4, 4], doors: a}}\n"
                   "agents: {ann: {in: a, at: [2, 3]}, bob: {in: a, at: [12.001, 3]}, cy: {in: a, "
                   "at: [12, 3]}, di: {in: b, at: [2, 5]}}");
    speak(&s, "bob");
    CHECK(!stage_percept(&s, BOB) && !stage_percept(&s, 3));
    CHECK_NUMBER(stage_percept(&s, 2)->n_messages, 1);
    CHECK_NUMBER(stage_percept(&s, ANN)->bounces[0]->cause,
                 WITS__BOUNCE_CAUSE__BOUNCE_CAUSE_OUT_OF_EARSHOT);
    stage_close(&s);
}

TEST(two_hands_on_one_object_are_settled_by_the_seed_and_favour_nobody) {
    enum { SEEDS = 400 };
    int ann_wins = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        stage s;
        stage_open(&s,
                   "seed: %d\nplaces: {a: }\nobjects: {type: t, name: prize, in: a, at: [1, "
                   "1]}\nagents: {hand: {count: 2, in: a, at: [1, 1]}}",
                   seed);
        stage_act(&s, ANN, "take", "prize", "");
        stage_act(&s, BOB, "take", "prize", "");
        stage_tick(&s);
        CHECK_NUMBER(stage_percept(&s, ANN)->outcome->succeeded +
                         stage_percept(&s, BOB)->outcome->succeeded,
                     1);
        ann_wins += stage_percept(&s, ANN)->outcome->succeeded;
        stage_close(&s);
    }
    CHECK(abs(ann_wins - SEEDS / 2) <= 30); /* Three standard deviations. */
}

TEST(who_wins_a_contest_is_drawn_anew_on_each_tick) {
    enum { CONTESTS = 100 };
    int ann_wins = 0;
    stage s;
    stage_open(&s, "places: {a: }\nobjects: {type: t, name: prize, in: a, at: [1, 1]}\n"
                   "agents: {hand: {count: 2, in: a, at: [1, 1]}}");
    for (int i = 0; i < CONTESTS; i++) {
        stage_act(&s, ANN, "take", "prize", "");
        stage_act(&s, BOB, "take", "prize", "");
        stage_tick(&s);
        bool ann_won = stage_percept(&s, ANN)->outcome->succeeded;
        ann_wins += ann_won;
        CHECK_TEXT(stage_perform(&s, ann_won ? ANN : BOB, "put", "prize", ""), "");
    }
    CHECK(abs(ann_wins - CONTESTS / 2) <= 15); /* Three standard deviations. */
    stage_close(&s);
}

TEST(a_defined_action_needs_its_conditions_and_has_its_effects) {
    stage s;
    stage_open(
        &s, HOUSE
        "objects: [{type: jug, name: jug, in: a, attributes: {level: 1}}, {type: pot, name: pot, "
        "in: a}]\n"
        "actions: {pour: {when: 'holding(Agent, J), level(J, L), L > 0, Left is L - 1', otherwise: "
        "dry,\n"
        "  effects: [{set: J, to: {level: Left}}, {set: Target, to: {color: green, wet: true}}]}}");
    CHECK_TEXT(stage_perform(&s, ANN, "pour", "pot", ""), "dry");
    CHECK_TEXT(stage_perform(&s, ANN, "take", "jug", ""), "");
    CHECK_TEXT(stage_perform(&s, ANN, "pour", "pot", ""), "");
    CHECK_TEXT(stage_percept(&s, ANN)->things[0]->color, "green");
    CHECK_TEXT(stage_percept(&s, ANN)->things[0]->attributes[0]->name, "wet");
    CHECK_TEXT(stage_perform(&s, ANN, "pour", "pot", ""), "dry");
    stage_close(&s);
}

TEST(scheduled_events_happen_at_their_ticks) {
    stage s;
    stage_open(&s, HOUSE "events: [{tick: 4, leave: bob}, {tick: 1, appear: {type: t, name: gift, "
                         "in: a}}, {tick: 2, move: gift, in: b}, {tick: 3, join: bob}]");
    CHECK(s.batch->n_joined == 1 && s.batch->busy);
    stage_tick(&s);
    CHECK_TEXT(things_in(stage_percept(&s, ANN)), "gift");
    stage_tick(&s);
    CHECK_TEXT(stage_percept(&s, ANN)->gone[0], "gift");
    stage_tick(&s);
    CHECK(s.batch->n_joined == 1 && stage_percept(&s, BOB)->joined);
    CHECK(!stage_percept(&s, ANN)->company->figures[0]->in_earshot);
    stage_tick(&s);
    CHECK(s.batch->n_left == 1 && stage_percept(&s, ANN)->company->n_figures == 0);
    stage_tick(&s);
    CHECK(!s.batch->busy && s.batch->changes.len == 0 && s.batch->percepts->n_agents == 0);
    stage_close(&s);
}

TEST(an_alarm_wakes_an_agent_once_and_a_new_action_cancels_the_old) {
    stage s;
    stage_open(&s, HOUSE);
    Wits__Decision *decision = wire_new(&s.memory, decision);
    decision->wake_at = 3;
    decision->action = wire_new(&s.memory, action);
    decision->action->verb = wire_text("wait");
    decision->action->ticks = 5;
    stage_decide(&s, ANN, decision);
    stage_tick(&s);
    CHECK_TEXT(stage_perform(&s, ANN, "look", "", ""), "");
    while (s.batch->tick < 8) {
        stage_tick(&s);
        CHECK_NUMBER(stage_percept(&s, ANN) != NULL, s.batch->tick == 3);
    }
    stage_close(&s);
}

TEST(any_graph_of_doors_gets_a_plan_without_overlaps_in_which_every_door_works) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        random_stream random = {seed};
        unsigned count = 2 + (unsigned)random_below(&random, 30);
        buffer text = {0};
        for (unsigned i = 1; i < count; i++)
            buffer_format(&text, ", p%u: {doors: [p%u, p%u]}", i,
                          (unsigned)random_below(&random, i),
                          (unsigned)random_below(&random, MIN(i, 1 + seed % 4)));
        stage s;
        stage_open(&s, "places: {p0: {%s}%s}\nagents: {ann: {in: p0, speed: 5}}",
                   seed % 2 ? "area: [1.5, -2, 7.3, 2]" : "", buffer_text(&text));
        for (unsigned i = 0; i < count; i++) {
            for (unsigned k = 0; k < i; k++)
                CHECK(!area_overlaps(s.scenario->places.items[i].area,
                                     s.scenario->places.items[k].area));
            CHECK_TEXT(stage_perform(&s, ANN, "go", s.scenario->places.items[i].name, ""), "");
        }
        vec_each (door, &s.scenario->doors.doorways)
            CHECK(area_contains(s.scenario->places.items[door->from].area, door->at));
        stage_close(&s);
        vec_free(&text);
    }
}

TEST(rooms_off_one_corridor_all_share_a_wall_with_it) {
    stage s;
    stage_open(&s, "places: {corridor: , room: {count: 41, doors: corridor}}");
    CHECK_NUMBER(s.scenario->doors.doorways.count, 82);
    vec_each (door, &s.scenario->doors.doorways)
        CHECK(point_equal(door->at, door->exit));
    stage_close(&s);
}
