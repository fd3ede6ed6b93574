/* Nothing in the world may grow with time alone. */
#include <inttypes.h>

#include "check.h"
#include "stage.h"
#include "world/state.h"

TEST(cancelled_waits_do_not_pile_up_and_the_last_one_still_ends) {
    enum { WAITS = 1000, LONG_WAIT = 5000 };
    stage play;
    stage_open(&play, "{places: {hall: {}}, agents: {ann: {in: hall}, bob: {in: hall}}}");
    for (uint32_t i = 0; i < WAITS; i++) {
        Wits__Decision *decision = wire_new(&play.memory, decision);
        decision->wake_at = LONG_WAIT + i;
        decision->action = wire_new(&play.memory, action);
        decision->action->verb = wire_text("wait");
        decision->action->ticks = LONG_WAIT + 1;
        stage_decide(&play, 0, decision);
        if (i == 0)
            stage_decide(&play, 1, decision);
        stage_tick(&play);
    }
    CHECK(play.core->timers.count < 20);
    buffer woken = {0};
    for (; play.batch->tick <= WAITS + LONG_WAIT; stage_tick(&play))
        for (packed_reader piece = {.packed = play.batch->percepts}; packed_next(&piece);)
            buffer_format(&woken, "%u@%" PRIu64 " ", piece.agent, play.batch->tick);
    CHECK_TEXT(buffer_text(&woken), "1@5000 1@5001 0@5999 0@6000 ");
    vec_free(&woken);
    stage_close(&play);
}

TEST(an_action_that_counts_adds_no_symbols) {
    stage play;
    stage_open(&play, "places: {hall: {}}\n"
                      "objects: [{name: drum, type: drum, in: hall, attributes: {beats: 0}}]\n"
                      "agents: {ann: {in: hall}}\n"
                      "actions:\n"
                      "  beat:\n"
                      "    when: beats(Target, N), M is N + 1\n"
                      "    effects: [{set: Target, to: {beats: M}}]");
    CHECK_TEXT(stage_perform(&play, 0, "beat", "drum", ""), "");
    uint32_t symbol_count = names_count(&play.scenario->words.constants);
    for (int beats = 1; beats < 500; beats++)
        stage_perform(&play, 0, "beat", "drum", "");
    CHECK_NUMBER(names_count(&play.scenario->words.constants), symbol_count);
    CHECK_NUMBER(play.core->objects[0].traits.attributes.items[0].value.integer, 500);
    stage_close(&play);
}

TEST(dropping_the_latest_names_leaves_the_others_to_be_found) {
    enum { ADDED = 300 };
    names table = {0};
    for (uint32_t i = 0; i < ADDED; i++)
        names_add_pair(&table, i, 0);
    size_t wrong = 0;
    for (uint32_t left = ADDED; left-- > 0;) {
        names_drop_last(&table);
        CHECK_NUMBER(names_add_pair(&table, left, 1), left);
        names_drop_last(&table);
        for (uint32_t i = 0; i < ADDED; i++)
            wrong += names_find_pair(&table, i, 0) != (i < left ? i : NONE);
    }
    CHECK_NUMBER(wrong, 0);
    names_free(&table);
}
