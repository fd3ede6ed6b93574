#include "check.h"
#include "stage.h"

enum { ANN, BOB, FIRST_BORN };

#define ROOM \
    "places: {a: {area: [0, 0, 20, 4]}}\n" \
    "agents: {ann: {in: a, at: [1, 1]}, bob: {in: a, at: [2, 2]}, cat: {count: 0, in: a}}\n" \
    "objects: [{type: t, name: bag, in: a, at: [15, 2]}, {type: t, name: coin, in: bag}]\n"

static size_t saved_size(const stage *s) {
    buffer saved = {0};
    world_save(s->core, &saved);
    size_t size = saved.count;
    vec_free(&saved);
    return size;
}

static void save_and_restore(stage *s) {
    buffer saved = {0};
    world_save(s->core, &saved);
    Wits__Batch *last = wire_copy(&s->memory, &s->batch->base);
    world_destroy(s->core);
    s->core = world_restore(s->scenario, (taxonomy){0}, buffer_slice(&saved), &(error){{0}});
    s->batch = last;
    vec_free(&saved);
    REQUIRE(s->core);
}

static void play_until(stage *s, uint64_t tick) {
    while (s->batch->tick < tick)
        stage_tick(s);
}

TEST(a_new_agent_is_seen_and_can_handle_a_new_object) {
    stage s;
    stage_open(&s, ROOM "events: [{tick: 1, spawn: cat}, {tick: 1, appear: {type: sack, in: a}}]");
    stage_tick(&s);
    REQUIRE(s.batch->n_born == 1);
    CHECK_TEXT(s.batch->born[0]->name, "cat_1");
    CHECK_NUMBER(s.batch->joined[0], FIRST_BORN);
    CHECK(stage_percept(&s, FIRST_BORN)->joined);
    CHECK_TEXT(things_in(stage_percept(&s, ANN)), "sack_1");
    CHECK_NUMBER(stage_percept(&s, ANN)->company->n_figures, 2);
    CHECK_TEXT(stage_perform(&s, FIRST_BORN, "take", "sack_1", ""), "");
    stage_close(&s);
}

TEST(an_object_goes_with_its_contents_and_an_agent_drops_its_own) {
    stage s;
    stage_open(&s, ROOM "events: [{tick: 30, remove: bob}, {tick: 31, remove: bag}]");
    CHECK_TEXT(stage_perform(&s, BOB, "take", "bag", ""), "");
    play_until(&s, 30);
    REQUIRE(s.batch->n_removed == 1);
    CHECK_NUMBER(s.batch->removed[0], BOB);
    CHECK_NUMBER(world_pose_of(s.core, world_find(s.core, "bag")).parent.kind, A_PLACE);
    stage_tick(&s);
    CHECK_NUMBER(stage_percept(&s, ANN)->n_gone, 2);
    CHECK_NUMBER(world_pose_of(s.core, scenario_find(s.scenario, "coin")).place, NONE);
    stage_close(&s);
}

TEST(an_action_never_passes_to_the_next_holder_of_its_targets_row) {
    for (int restored = 0; restored < 2; restored++) {
        stage s;
        stage_open(&s, ROOM "rules: 'due(1). due(4).'\n"
                            "laws:\n"
                            "  gain:\n"
                            "    when: tick(T), due(T)\n"
                            "    effects: [appear: {type: sack, in: a, at: [19, 2]}]\n"
                            "  loss: {when: 'tick(3), type(S, sack)', effects: [remove: S]}");
        stage_tick(&s);
        entity first = world_find(s.core, "sack_1");
        stage_act(&s, ANN, "take", "sack_1", "");
        play_until(&s, 3);
        if (restored)
            save_and_restore(&s);
        const Wits__Percept *told = stage_percept(&s, ANN);
        for (; !told || !told->outcome; told = stage_percept(&s, ANN))
            stage_tick(&s);
        CHECK_TEXT(told->outcome->reason, "not here");
        play_until(&s, 4);
        CHECK_NUMBER(world_find(s.core, "sack_2").index, first.index);
        CHECK_TEXT(stage_perform(&s, ANN, "take", "sack_2", ""), "");
        stage_close(&s);
    }
}

TEST(births_and_deaths_leave_nothing_behind_and_survive_a_restore) {
    stage plain;
    stage restored;
    stage *both[] = {&plain, &restored};
    size_t early_size = 0;
    for (size_t i = 0; i < COUNT_OF(both); i++)
        stage_open(both[i], ROOM
                   "laws:\n"
                   "  birth:\n"
                   "    when: tick(T)\n"
                   "    effects:\n"
                   "    - {spawn: cat, attributes: {born: T}}\n"
                   "    - appear: {type: sack, in: a, attributes: {born: T}}\n"
                   "  death: {when: 'born(X, B), tick(T), T - B > 3', effects: [remove: X]}\n");
    for (int tick = 1; tick < 4000; tick++) {
        for (size_t i = 0; i < COUNT_OF(both); i++) {
            stage *s = both[i];
            stage_tick(s);
            uint32_t agent = s->batch->born[0]->agent;
            const char *thing = arena_format(&s->memory, "sack_%d", tick);
            REQUIRE(agent < 9 && world_find(s->core, thing).index < 9);
            stage_act(s, agent, "take", thing, "");
        }
        REQUIRE(slice_equal(wire_slice(plain.batch->changes), wire_slice(restored.batch->changes)));
        REQUIRE(slice_equal(wire_slice(plain.batch->percepts->joined),
                            wire_slice(restored.batch->percepts->joined)));
        if (tick % 7 == 0)
            save_and_restore(&restored);
        early_size = tick == 1000 ? saved_size(&plain) : early_size;
    }
    CHECK(saved_size(&plain) < early_size + early_size / 10);
    stage_close(&plain);
    stage_close(&restored);
}
