#include "check.h"
#include "common/wire/sensations.h"
#include "stage.h"
#include "world/feelings.h"

static const char *in_words(stage *play, Wits__Sensation *const *list, size_t count) {
    buffer words = {0};
    sensations_add_words(&words, list, count);
    const char *text = arena_text(&play->memory, buffer_text(&words));
    vec_free(&words);
    return text;
}

static const Wits__Sensing *sensing_of(stage *play, uint32_t agent) {
    static const Wits__Sensing none = WITS__SENSING__INIT;
    const Wits__Percept *percept = stage_percept(play, agent);
    return percept && percept->sensing ? percept->sensing : &none;
}

static const char *started(stage *play, uint32_t agent) {
    const Wits__Sensing *news = sensing_of(play, agent);
    return in_words(play, news->started, news->n_started);
}

static const char *stopped(stage *play, uint32_t agent) {
    const Wits__Sensing *news = sensing_of(play, agent);
    return in_words(play, news->stopped, news->n_stopped);
}

TEST(each_sense_reaches_as_far_as_its_range_and_no_other_place) {
    stage play;
    stage_open(
        &play,
        "places: {hall: {area: [0, 0, 40, 4]}, den: {area: [0, 4, 4, 4]}}\n"
        "objects: {type: pan, in: hall, at: [1, 3], ranges: {listen: 6},"
        " sensations: {look: round, listen: hiss, smell: fat, taste: salt}}\n"
        "agents: {a: {in: hall, at: [4, 3]}, b: {in: hall, at: [7, 3]},"
        " c: {in: hall, at: [7.1, 3]}, d: {in: hall, at: [22, 3]}, e: {in: den, at: [1, 4.1]}}");
    const char *expected[] = {"listen hiss, look round, smell fat", "listen hiss, look round",
                              "look round", "nothing", "nothing"};
    for (uint32_t agent = 0; agent < COUNT_OF(expected); agent++)
        CHECK_TEXT(started(&play, agent), expected[agent]);
    stage_tick(&play);
    CHECK(!stage_percept(&play, 0));
    stage_close(&play);
}

TEST(a_smell_from_under_a_lid_names_nothing) {
    stage play;
    stage_open(&play,
               "places: {hall: {area: [0, 0, 2, 2]}}\nagents: {a: {in: hall}}\n"
               "objects: [{type: box, name: box, in: hall, lid: closed},"
               " {type: cheese, name: brie, in: box, sensations: {look: soft, smell: ripe}}]");
    const Wits__Sensing *news = sensing_of(&play, 0);
    REQUIRE(news->n_stimuli == 1);
    CHECK_TEXT(news->stimuli[0]->thing, "");
    CHECK_TEXT(started(&play, 0), "smell ripe");
    stage_perform(&play, 0, "open", "box", "");
    CHECK_TEXT(started(&play, 0), "look soft");
    news = sensing_of(&play, 0);
    REQUIRE(news->n_stimuli > 0);
    CHECK_TEXT(news->stimuli[0]->thing, "brie");
    stage_close(&play);
}

#define KITCHEN \
    "places: {hall: {area: [0, 0, 1, 1]}}\nagents: {a: {in: hall}, b: {in: hall}}\n" \
    "actions: {cook: {ticks: 2}, lick: {ticks: 3, when: \"state(Target, burnt)\"}}\n" \
    "body: {when: {taste: rich}, feel: {mood: glad}}\n" \
    "objects: {type: egg, name: egg, in: hall, sensations: {look: {shape: oval, color: white}, " \
    "taste: slimy, lick: shell}," \
    " states: {raw: {on: {cook: done}}, burnt: {sensations: {look: {color: black}, taste: ~}}," \
    " done: {sensations: {taste: rich}, after: 5, becomes: burnt}}}"

TEST(actions_and_time_change_a_state_and_its_sensations) {
    stage play;
    stage_open(&play, KITCHEN);
    stage_perform(&play, 0, "taste", "egg", "");
    CHECK_TEXT(started(&play, 0), "taste slimy");
    CHECK_TEXT(started(&play, 1), "nothing");
    stage_perform(&play, 0, "cook", "egg", "");
    uint64_t cooked = play.batch->tick;
    CHECK(!stage_percept(&play, 1)); /* It looks the same, so a bystander learns nothing. */
    stage_perform(&play, 0, "taste", "egg", "");
    CHECK_TEXT(started(&play, 0), "mood glad, taste rich");
    stage_tick(&play);
    CHECK_TEXT(stopped(&play, 0), "mood glad, taste rich");
    while (play.batch->tick < cooked + 5)
        stage_tick(&play);
    CHECK_TEXT(started(&play, 1), "color black");
    CHECK_TEXT(stopped(&play, 1), "color white");
    stage_perform(&play, 0, "taste", "egg", "");
    CHECK_TEXT(started(&play, 0), "nothing");
    stage_close(&play);
}

TEST(an_action_whose_condition_fails_gives_no_sensation) {
    stage play;
    stage_open(&play, KITCHEN);
    CHECK_TEXT(stage_perform(&play, 0, "lick", "egg", ""), "conditions not met");
    CHECK(play.batch->tick == 1);
    CHECK_TEXT(started(&play, 0), "nothing");
    stage_close(&play);
}

TEST(the_order_of_a_bodys_rules_means_nothing) {
    stage play;
    stage_open(
        &play,
        "places: {hall: }\nagents: {a: {in: hall}}\n"
        "body: [{unless: {s: b}, feel: {s: c}}, {when: {s: a}, feel: {s: b}}, {feel: {s: a}}]");
    CHECK_TEXT(started(&play, 0), "s a and b");
    stage_close(&play);
}

enum { LIFE = 200 };

static bool is_felt_by_definition(const body_rule *law, const bool *trigger, int64_t tick) {
    for (int64_t fired = tick - law->delay - law->hold; fired <= tick - law->delay; fired++) {
        bool held = fired >= law->after;
        for (int64_t earlier = fired - law->after; held && earlier <= fired; earlier++)
            held = trigger[earlier];
        if (held)
            return true;
    }
    return false;
}

TEST(a_body_that_sleeps_between_changes_feels_what_its_rules_define) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        random_stream random = {seed};
        body_rule law = {.when = {(uint32_t[]){0}, 1}, .feel = {(uint32_t[]){1}, 1}};
        law.after = (uint32_t)random_below(&random, 4);
        law.delay = (uint32_t)random_below(&random, 12);
        law.hold = (uint32_t)random_below(&random, 6);
        body_plan rules = {&law, 1};
        feelings own = {0};
        sensation_pool sensed = {.holds = (bool[2]){0}};
        bool trigger[LIFE];
        uint64_t due = 0;
        for (uint64_t tick = 0; tick < LIFE; tick++) {
            bool changes = tick == 0 || random_below(&random, 4) == 0;
            trigger[tick] = changes ? random_below(&random, 2) : trigger[tick - 1];
            if (changes || tick == due) {
                pool_clear(&sensed);
                if (trigger[tick])
                    pool_add(&sensed, &law.when);
                feelings_update(&own, &rules, tick, &sensed);
                due = feelings_due(&own, &rules, tick);
            }
            CHECK(sensed.holds[1] == is_felt_by_definition(&law, trigger, (int64_t)tick));
        }
        vec_free(&sensed.members);
        feelings_free(&own);
    }
}
