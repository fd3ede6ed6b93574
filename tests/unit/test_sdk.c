#include "agents/sdk/c/host.h"
#include "check.h"
#include "common/base/limits.h"

static void *start(wits_agent *agent, void *shared) {
    (void)agent;
    (void)shared;
    return memory_new(1, sizeof(uint64_t));
}

static void step(wits_agent *agent, void *total, const Wits__Percept *percept) {
    (void)percept;
    *(uint64_t *)total += wits_random_below(agent, 1000);
    wits_wake_at(agent, *(uint64_t *)total + wits_note(agent)->id +
                            wits_say(agent, NULL, WITS__ACT__ACT_INFORM)->id);
    if (wits_tick(agent) == 99)
        wits_fail(agent, "too old");
}

static void save(wits_agent *agent, const void *total) {
    wits_save(agent, total, sizeof(uint64_t));
}
static void *restore(wits_agent *agent, void *shared, const uint8_t *bytes, size_t size) {
    return memcpy(start(agent, shared), bytes, size);
}

static const wits_agent_kind adder = {
    .start = start, .step = step, .stop = free, .save = save, .restore = restore};

static bool keep_frame(void *kept, const Wits__ToBroker *frame, error *err) {
    (void)err;
    *(Wits__ToBroker **)kept = wire_copy(&test_memory, &frame->base);
    return true;
}

static agent_host *new_host(const wits_agent_kind *kind) {
    Wits__Welcome *welcome = wire_new(&test_memory, welcome);
    wire_append(&test_memory, welcome, seats, wire_new(&test_memory, seat));
    welcome->seats[0]->agent = 4;
    welcome->seats[0]->name = wire_text("ann");
    return host_new(kind, welcome);
}

static const Wits__ToBroker *reply_to(agent_host *host, const Wits__FromBroker *frame, error *err) {
    Wits__ToBroker *reply = NULL;
    host_handle(host, frame, keep_frame, &reply, err);
    return reply;
}

/* NULL if the turn failed. */
static const Wits__Decision *decide(agent_host *host, uint32_t agent, uint64_t tick, error *err) {
    Wits__Turn *turn = wire_new(&test_memory, turn);
    turn->tick = tick;
    turn->percepts = wire_new(&test_memory, packed);
    wire_append(&test_memory, turn->percepts, agents, agent);
    wire_append(&test_memory, turn->percepts, lengths, 0);
    const Wits__ToBroker *reply = reply_to(host, FROM_BROKER(TURN, turn, turn), err);
    packed_reader piece = {.packed = reply ? reply->answer->decisions : NULL};
    return packed_next(&piece) ? wire_decode(&test_memory, decision, piece.bytes) : NULL;
}

/* The alarm that the agent sets, which depends on all of its past; 0 if it failed. */
static uint64_t play(agent_host *host, uint64_t tick, error *err) {
    const Wits__Decision *decision = decide(host, 4, tick, err);
    return decision ? decision->wake_at : 0;
}

static Wits__Snapshot *snapshot_of(agent_host *host) {
    const Wits__ToBroker *reply = reply_to(
        host,
        FROM_BROKER(SNAPSHOT_REQUEST, snapshot_request, wire_new(&test_memory, snapshot_request)),
        &(error){{0}});
    REQUIRE(reply);
    return reply->snapshot;
}

TEST(a_restored_agent_goes_on_as_the_original_does) {
    error err;
    agent_host *original = new_host(&adder);
    agent_host *restored = new_host(&adder);
    for (uint64_t tick = 0; tick < 5; tick++)
        CHECK(play(original, tick, &err) > 0);
    reply_to(restored, FROM_BROKER(RESTORE, restore, snapshot_of(original)), &err);
    CHECK_NUMBER(play(restored, 5, &err), play(original, 5, &err));
    host_destroy(original);
    host_destroy(restored);
}

TEST(an_agent_without_snapshot_code_says_so) {
    agent_host *host = new_host(&(wits_agent_kind){.step = step});
    CHECK(snapshot_of(host)->unsupported);
    host_destroy(host);
}

TEST(a_failure_names_the_agent_and_the_tick) {
    error err = {{0}};
    agent_host *host = new_host(&adder);
    CHECK_NUMBER(play(host, 99, &err), 0);
    CHECK_TEXT(err.message, "ann failed at tick 99: too old");
    host_destroy(host);
}

TEST(a_turn_for_an_agent_of_another_process_is_an_error) {
    error err = {{0}};
    agent_host *host = new_host(&adder);
    CHECK(!decide(host, 5, 0, &err));
    CHECK_CONTAINS(err.message, "agent number 5, which is not in this process");
    host_destroy(host);
}

static void change_topics(wits_agent *agent, void *state, const Wits__Percept *percept) {
    (void)state;
    (void)percept;
    char word[] = "news";
    wits_subscribe(agent, word);
    word[0] = 'm';
    wits_unsubscribe(agent, word);
    wits_set_data(agent, wits_say(agent, NULL, WITS__ACT__ACT_INFORM), word, sizeof word);
    word[0] = 'p';
    wits_ask_directory(agent);
}

TEST(a_decision_holds_its_own_copy_of_topics_and_data) {
    agent_host *host = new_host(&(wits_agent_kind){.step = change_topics});
    const Wits__Decision *decision = decide(host, 4, 0, &(error){{0}});
    REQUIRE(decision && decision->n_subscribe && decision->n_unsubscribe && decision->n_messages);
    CHECK_TEXT(decision->subscribe[0], "news");
    CHECK_TEXT(decision->unsubscribe[0], "mews");
    CHECK_TEXT((const char *)decision->messages[0]->data.data, "mews");
    CHECK(decision->ask_directory);
    host_destroy(host);
}

TEST(save_without_restore_offers_no_snapshots) {
    CHECK(host_offers_snapshots(&adder));
    CHECK(!host_offers_snapshots(&(wits_agent_kind){.step = step, .save = save}));
}

static void save_much(wits_agent *agent, const void *total) {
    (void)total;
    for (uint32_t i = 0; i < 9 * MIB / sizeof i; i++)
        wits_save(agent, &i, sizeof i);
}

typedef struct {
    buffer state;
    size_t frames, last_frames;
} joined_snapshot;

static bool join_pieces(void *context, const Wits__ToBroker *frame, error *err) {
    (void)err;
    joined_snapshot *joined = context;
    CHECK(frame->snapshot->states->joined.len <= FRAME_CHUNK_BYTES && joined->last_frames == 0);
    for (packed_reader piece = {.packed = frame->snapshot->states}; packed_next(&piece);) {
        CHECK_NUMBER(piece.agent, 4);
        buffer_add(&joined->state, piece.bytes.bytes, piece.bytes.size);
    }
    joined->frames++;
    joined->last_frames += !frame->snapshot->more;
    return true;
}

TEST(one_large_state_is_cut_into_frames) {
    error err;
    wits_agent_kind hoarder = adder;
    hoarder.save = save_much;
    agent_host *host = new_host(&hoarder);
    play(host, 0, &err);
    joined_snapshot joined = {0};
    Wits__SnapshotRequest request = WITS__SNAPSHOT_REQUEST__INIT;
    host_handle(host, FROM_BROKER(SNAPSHOT_REQUEST, snapshot_request, &request), join_pieces,
                &joined, &err);
    CHECK(joined.frames == 9 * MIB / FRAME_CHUNK_BYTES + 1 && joined.last_frames == 1);
    REQUIRE(joined.state.count == sizeof(agent_counters) + 9 * MIB);
    uint32_t in_order = 0;
    for (const uint8_t *at = joined.state.items + sizeof(agent_counters);
         at < joined.state.items + joined.state.count && !memcmp(at, &in_order, sizeof in_order);
         at += sizeof in_order)
        in_order++;
    CHECK_NUMBER(in_order, 9 * MIB / sizeof in_order);
    vec_free(&joined.state);
    host_destroy(host);
}

static void recall(wits_agent *agent, void *total, uint64_t tick, const Wits__Percept *percept,
                   const Wits__Decision *decision) {
    *(uint64_t *)total += (percept->joined ? tick : 0) + decision->wake_at;
    wits_note(agent);
    wits_say(agent, NULL, WITS__ACT__ACT_INFORM);
}

/* One turn at tick 50, with three messages, two notes and an alarm for tick 700. */
static bool tell_past(agent_host *host, uint32_t decider, error *err) {
    Wits__Percept *percept = wire_new(&test_memory, percept);
    percept->joined = true;
    Wits__Decision *decision = wire_new(&test_memory, decision);
    decision->wake_at = 700;
    for (size_t i = 0; i < 3; i++)
        wire_append(&test_memory, decision, messages, wire_new(&test_memory, message));
    for (size_t i = 0; i < 2; i++) {
        wire_append(&test_memory, decision, notes, wire_new(&test_memory, note));
        decision->notes[i]->id = i + 1;
    }
    packed_writer seen = {0};
    packed_writer decided = {0};
    packed_add(&seen, 4, &percept->base);
    packed_add(&decided, decider, &decision->base);
    Wits__Packed columns[] = {packed_view(&seen), packed_view(&decided)};
    Wits__Past *past = wire_new(&test_memory, past);
    wire_append(&test_memory, past, turns, wire_new(&test_memory, past_turn));
    past->turns[0]->tick = 50;
    past->turns[0]->percepts = &columns[0];
    past->turns[0]->decisions = &columns[1];
    Wits__ToBroker *reply = NULL;
    bool taken = host_handle(host, FROM_BROKER(PAST, past, past), keep_frame, &reply, err);
    CHECK(!reply);
    packed_free(&seen);
    packed_free(&decided);
    return taken;
}

TEST(the_past_is_counted_and_recalled_but_not_stepped_through) {
    error err;
    wits_agent_kind mindful = adder;
    mindful.recall = recall;
    agent_host *hosts[] = {new_host(&adder), new_host(&adder), new_host(&mindful)};
    CHECK(tell_past(hosts[1], 4, &err) && tell_past(hosts[2], 4, &err));
    uint64_t without_past = play(hosts[0], 51, &err);
    CHECK_NUMBER(play(hosts[1], 51, &err), without_past + 3 + 2);
    CHECK_NUMBER(play(hosts[2], 51, &err), without_past + 3 + 2 + 50 + 700);
    CHECK(!tell_past(hosts[0], 5, &err));
    CHECK_CONTAINS(err.message, "percepts and decisions disagree");
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        host_destroy(hosts[i]);
}
