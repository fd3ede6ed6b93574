#include "check.h"
#include "stage.h"

enum { ANN, BOB };

#define ROOM \
    "places: {a: {area: [0, 0, 20, 4]}}\n" \
    "agents: {ann: {in: a, at: [1, 1]}, bob: {in: a, at: [2, 2]}}\n" \
    "objects: [{type: t, name: bag, in: a, at: [15, 2]}, {type: t, name: coin, in: bag}]\n"

static entity copy_of(stage *s, const char *original, const char *name) {
    return world_spawn(s->core, scenario_find(s->scenario, original), name);
}

static void remove_named(stage *s, const char *name) {
    world_remove(s->core, world_find(s->core, name));
}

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

TEST(a_new_agent_is_seen_and_can_handle_a_new_object) {
    stage s;
    stage_open(&s, ROOM);
    entity cat = copy_of(&s, "bob", "cat");
    copy_of(&s, "bag", "sack");
    stage_tick(&s);
    CHECK_NUMBER(s.batch->joined[0], cat.index);
    CHECK(stage_percept(&s, cat.index)->joined);
    CHECK_TEXT(things_in(stage_percept(&s, ANN)), "sack");
    CHECK_NUMBER(stage_percept(&s, ANN)->company->n_figures, 2);
    CHECK_TEXT(stage_perform(&s, cat.index, "take", "sack", ""), "");
    stage_close(&s);
}

TEST(an_object_goes_with_its_contents_and_an_agent_drops_its_own) {
    stage s;
    stage_open(&s, ROOM);
    CHECK_TEXT(stage_perform(&s, BOB, "take", "bag", ""), "");
    remove_named(&s, "bob");
    stage_tick(&s);
    CHECK_NUMBER(s.batch->left[0], BOB);
    CHECK_NUMBER(world_pose_of(s.core, world_find(s.core, "bag")).parent.kind, A_PLACE);
    remove_named(&s, "bag");
    stage_tick(&s);
    CHECK_NUMBER(stage_percept(&s, ANN)->n_gone, 2);
    CHECK_NUMBER(world_find(s.core, "coin").kind, NOWHERE);
    stage_close(&s);
}

TEST(a_stale_handle_never_leads_to_the_next_holder_of_its_row) {
    for (int restored = 0; restored < 2; restored++) {
        stage s;
        stage_open(&s, ROOM);
        entity first = copy_of(&s, "bag", "sack");
        stage_tick(&s);
        stage_act(&s, ANN, "take", "sack", "");
        stage_tick(&s);
        world_remove(s.core, first);
        stage_tick(&s);
        CHECK_TEXT(stage_percept(&s, ANN)->outcome->reason, "not here");
        if (restored)
            save_and_restore(&s);
        entity second = copy_of(&s, "bag", "sack");
        CHECK_NUMBER(second.index, first.index);
        world_remove(s.core, first);
        stage_tick(&s);
        CHECK_TEXT(stage_perform(&s, ANN, "take", "sack", ""), "");
        stage_close(&s);
    }
}

TEST(births_and_deaths_leave_nothing_behind_and_survive_a_restore) {
    stage plain;
    stage restored;
    stage *both[] = {&plain, &restored};
    size_t early_size = 0;
    stage_open(&plain, ROOM);
    stage_open(&restored, ROOM);
    for (int born = 1000; born < 3000; born++) {
        for (size_t i = 0; i < COUNT_OF(both); i++) {
            stage *s = both[i];
            remove_named(s, arena_format(&s->memory, "agent_%d", born - 5));
            remove_named(s, arena_format(&s->memory, "thing_%d", born - 3));
            entity agent = copy_of(s, "ann", arena_format(&s->memory, "agent_%d", born));
            const char *thing = arena_format(&s->memory, "thing_%d", born);
            REQUIRE(agent.index < 8 && copy_of(s, "bag", thing).index < 6);
            stage_act(s, agent.index, "take", thing, "");
            stage_tick(s);
        }
        REQUIRE(slice_equal(wire_slice(plain.batch->changes), wire_slice(restored.batch->changes)));
        REQUIRE(slice_equal(wire_slice(plain.batch->percepts->joined),
                            wire_slice(restored.batch->percepts->joined)));
        if (born % 7 == 0)
            save_and_restore(&restored);
        early_size = born == 1500 ? saved_size(&plain) : early_size;
    }
    CHECK(saved_size(&plain) < early_size + early_size / 10);
    stage_close(&plain);
    stage_close(&restored);
}
