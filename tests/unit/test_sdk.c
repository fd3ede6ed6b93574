#include "agents/sdk/c/host.h"
#include "check.h"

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

/* The alarm that the agent sets, which depends on all of its past; 0 if it failed. */
static uint64_t play(agent_host *host, uint64_t tick, error *err) {
    Wits__Turn *turn = wire_new(&test_memory, turn);
    turn->tick = tick;
    turn->percepts = wire_new(&test_memory, packed);
    wire_append(&test_memory, turn->percepts, agents, 4);
    wire_append(&test_memory, turn->percepts, lengths, 0);
    const Wits__ToBroker *reply = reply_to(host, FROM_BROKER(TURN, turn, turn), err);
    packed_reader piece = {.packed = reply ? reply->answer->decisions : NULL};
    return packed_next(&piece)
               ? ((Wits__Decision *)wire_decode(&test_memory, decision, piece.bytes))->wake_at
               : 0;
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
