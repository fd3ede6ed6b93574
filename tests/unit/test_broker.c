/* The broker's core, driven by hand. A peer's address is its name, and so is its token. */
#include "broker/core/broker.h"
#include "check.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/wire/digest.h"
#include "common/wire/fields.h"
#include "common/wire/packed.h"
#include "scenario/scenario.h"

enum { ANN, BOB, CY, AGENTS };
static const char *const agent_names[] = {"ann", "bob", "cy"};

static scenario_spec *scenario;
static broker *core;
static broker_outbox out;

static const char *words_for(const ProtobufCEnumDescriptor *type, unsigned value) {
    return field_enum_words(&test_memory, type, (int)value);
}

static void trace_turn(buffer *trace, const Wits__Turn *turn) {
    for (packed_reader piece = {.packed = turn->percepts}; packed_next(&piece);) {
        const Wits__Percept *percept = wire_decode(&test_memory, percept, piece.bytes);
        for (size_t i = 0; i < percept->n_messages; i++)
            buffer_format(trace, " [%s#%d]", percept->messages[i]->sender,
                          (int)percept->messages[i]->id);
        for (size_t i = 0; i < percept->n_bounces; i++)
            buffer_format(trace, " [#%d %s]", (int)percept->bounces[i]->message_id,
                          words_for(&wits__bounce_cause__descriptor, percept->bounces[i]->cause));
        for (size_t i = 0; percept->directory && i < percept->directory->n_agents; i++)
            buffer_format(trace, " +%s", percept->directory->agents[i]);
        for (size_t i = 0; percept->directory && i < percept->directory->n_topics; i++)
            buffer_format(trace, " @%s", percept->directory->topics[i]);
    }
}

/* Returns what the core sent, as in "ann turn; bob refusal late". */
static const char *handle(broker_event event) {
    out.bytes.count = out.outputs.count = 0;
    broker_handle(core, &event, &out);
    buffer trace = {0};
    vec_each (output, &out.outputs) {
        if (output->kind != OUTPUT_SEND)
            continue;
        const Wits__FromBroker *frame = wire_decode(
            &test_memory, from_broker, ((slice){out.bytes.items + output->offset, output->size}));
        buffer_format(&trace, "%s%.*s %s", trace.count ? "; " : "", (int)output->address.size,
                      output->address.bytes,
                      protobuf_c_message_descriptor_get_field(&wits__from_broker__descriptor,
                                                              frame->kind_case)
                          ->name);
        if (frame->kind_case == WITS__FROM_BROKER__KIND_REFUSAL)
            buffer_format(&trace, " %s",
                          words_for(&wits__refusal_cause__descriptor, frame->refusal->cause));
        if (frame->kind_case == WITS__FROM_BROKER__KIND_TURN)
            trace_turn(&trace, frame->turn);
        for (size_t i = 0;
             frame->kind_case == WITS__FROM_BROKER__KIND_MOVES && i < frame->moves->n_lost; i++)
            buffer_format(&trace, " -%s", agent_names[frame->moves->lost[i]]);
    }
    const char *text = arena_text(&test_memory, buffer_text(&trace));
    vec_free(&trace);
    return text;
}

static slice encoded(const ProtobufCMessage *message) {
    uint8_t *bytes = arena_take(&test_memory, protobuf_c_message_get_packed_size(message));
    return (slice){bytes, protobuf_c_message_pack(message, bytes)};
}

static const char *send_bytes(const char *from, slice bytes) {
    return handle((broker_event){BROKER_FRAME, text_slice(from), .frame = bytes});
}

static const char *hello(const char *from, const char *token, const char *claim,
                         uint32_t protocol) {
    Wits__Hello *greeting = wire_new(&test_memory, hello);
    greeting->protocol = protocol;
    greeting->token = wire_text(token);
    greeting->snapshots = scenario->plan->snapshot_ticks > 0 && text_equal(from, "ann");
    if (claim)
        wire_append(&test_memory, greeting, agents, wire_text(claim));
    return send_bytes(from, encoded(&TO_BROKER(HELLO, hello, greeting)->base));
}

/* Wakes everyone at tick 0, and later only if asked to. */
static const char *batch(const char *from, uint64_t tick, bool wake_all) {
    Wits__Batch *state = wire_new(&test_memory, batch);
    state->tick = tick;
    state->percepts = wire_new(&test_memory, packed);
    for (uint32_t agent = 0; agent < AGENTS && (wake_all || tick == 0); agent++) {
        if (tick == 0)
            wire_append(&test_memory, state, joined, agent);
        wire_append(&test_memory, state->percepts, agents, agent);
        wire_append(&test_memory, state->percepts, lengths, 0);
    }
    return send_bytes(from, encoded(&TO_BROKER(BATCH, batch, state)->base));
}

static const char *answer_as(const char *from, uint32_t agent, uint64_t tick, slice decision) {
    Wits__Answer *reply = wire_new(&test_memory, answer);
    reply->tick = tick;
    reply->decisions = wire_new(&test_memory, packed);
    wire_append(&test_memory, reply->decisions, agents, agent);
    wire_append(&test_memory, reply->decisions, lengths, (uint32_t)decision.size);
    reply->decisions->joined = wire_bytes(decision);
    return send_bytes(from, encoded(&TO_BROKER(ANSWER, answer, reply)->base));
}

static const char *answer(uint32_t agent, uint64_t tick, const Wits__Decision *decision) {
    return answer_as(agent_names[agent], agent, tick,
                     decision ? encoded(&decision->base) : (slice){0});
}

/* Mail to each address in a list such as "bob @news". */
static Wits__Decision *mail_to(const char *addresses) {
    Wits__Decision *decision = wire_new(&test_memory, decision);
    char *rest = arena_text(&test_memory, addresses);
    for (char *address; (address = strsep(&rest, " "));) {
        Wits__Message *message = wire_new(&test_memory, message);
        message->channel = WITS__CHANNEL__CHANNEL_MAIL;
        message->sender = wire_text("forged");
        *(*address == '@' ? &message->topic : &message->to) = address + (*address == '@');
        wire_append(&test_memory, decision, messages, message);
    }
    return decision;
}

static const Wits__Seal *no_seal(void *context) {
    return context;
}

static void open_doors(const char *settings) {
    error err;
    scenario =
        scenario_parse(arena_format(&test_memory,
                                    "places: {p: }\nagents: {ann: {in: p}, bob: {in: p, topics: "
                                    "news}, cy: {in: p, deadline: 60}}\n%s",
                                    settings),
                       &err);
    REQUIRE(scenario);
    scenario->plan->world_token = wire_text("world");
    scenario->cohorts.items[ANN].seats->trusts_save = true;
    for (uint32_t agent = 0; agent < AGENTS; agent++) {
        Wits__Ticket *ticket = wire_new(&test_memory, ticket);
        ticket->token = wire_text(agent_names[agent]);
        ticket->first_agent = agent;
        ticket->agent_count = 1;
        wire_append(&test_memory, scenario->plan, tickets, ticket);
    }
    core = broker_new(scenario->plan, (broker_store){.seal = no_seal}, &out);
}

static void start(const char *settings) {
    open_doors(settings);
    hello("world", "world", NULL, 1);
    for (size_t agent = 0; agent < AGENTS; agent++)
        hello(agent_names[agent], agent_names[agent], NULL, 1);
    CHECK_TEXT(batch("world", 0, true), "ann turn; bob turn; cy turn");
}

static void stop(void) {
    broker_destroy(core);
    scenario_destroy(scenario);
    vec_free(&out.outputs);
    vec_free(&out.bytes);
}

TEST(a_seat_opens_to_its_own_token_once) {
    open_doors("");
    CHECK_TEXT(hello("x", "ann", NULL, 2), "x refusal wrong version");
    CHECK_TEXT(hello("x", "", NULL, 1), "x refusal bad token");
    CHECK_TEXT(hello("x", "ann", "bob", 1), "x refusal not your seat");
    CHECK_TEXT(hello("x", "ann", "nobody", 1), "x refusal not your seat");
    CHECK_TEXT(answer_as("x", ANN, 0, (slice){0}), "x refusal early");
    CHECK_TEXT(hello("x", "ann", "ann", 1), "x welcome");
    CHECK_TEXT(hello("x", "bob", NULL, 1), "x refusal repeated");
    CHECK_TEXT(hello("y", "ann", NULL, 1), "y refusal seat taken");
    CHECK_TEXT(answer_as("x", ANN, 0, (slice){0}), "x refusal early");
    stop();
}

TEST(the_tick_waits_for_everyone_whatever_one_peer_sends) {
    start("");
    CHECK_TEXT(answer(ANN, 1, NULL), "ann refusal early");
    CHECK_TEXT(send_bytes("ann", text_slice("\xff\xff")), "ann refusal malformed");
    CHECK_TEXT(send_bytes("ann", text_slice("")), "ann refusal malformed");
    CHECK_TEXT(answer_as("ann", BOB, 0, (slice){0}), "ann refusal not your seat");
    CHECK_TEXT(batch("ann", 0, true), "ann refusal not your seat");
    CHECK_TEXT(answer(ANN, 0, NULL), "");
    CHECK_TEXT(answer(ANN, 0, NULL), "ann refusal repeated");
    CHECK_TEXT(answer(BOB, 0, NULL), "");
    CHECK_TEXT(answer_as("cy", CY, 0, text_slice("\n\x03\n\x01\xff")),
               "cy refusal malformed; world moves");
    CHECK_TEXT(answer(ANN, 0, NULL), "ann refusal late");
    CHECK_TEXT(batch("world", 0, true), "world refusal late");
    CHECK_TEXT(batch("world", 1, true), "ann turn; bob turn; cy turn");
    stop();
}

TEST(mail_wakes_its_recipients_next_tick_and_the_rest_bounces) {
    start("");
    Wits__Decision *curious = mail_to("ann");
    curious->ask_directory = true;
    wire_append(&test_memory, curious, subscribe, wire_text("news"));
    answer(CY, 0, curious);
    answer(BOB, 0, NULL);
    answer(ANN, 0, mail_to("@news nobody @gossip "));
    CHECK_TEXT(batch("world", 1, false),
               "ann turn [cy#1] [#2 unknown name] [#3 no subscriber] [#4 bad address]; bob turn "
               "[ann#1]; cy turn [ann#1] +ann +bob +cy @news");
    stop();
}

TEST(what_overflows_does_not_depend_on_who_answers_first) {
    for (uint32_t first = ANN; first <= BOB; first++) {
        start("quota: 2\nmailbox: 3");
        answer(first, 0, mail_to("cy cy cy"));
        answer(1 - first, 0, mail_to("cy cy cy"));
        answer(CY, 0, NULL);
        CHECK_TEXT(batch("world", 1, false), "ann turn [#3 over quota]; bob turn [#2 mailbox full] "
                                             "[#3 over quota]; cy turn [ann#1] [ann#2] [bob#1]");
        stop();
    }
}

TEST(forbidden_mail_bounces) {
    start("mail: false");
    Wits__Decision *decision = mail_to("bob");
    for (uint32_t agent = 0; agent < AGENTS; agent++)
        answer(agent, 0, agent == ANN ? decision : NULL);
    CHECK_TEXT(batch("world", 1, false), "ann turn [#1 mail forbidden]");
    stop();
}

TEST(each_seat_has_its_own_deadline_and_is_named_when_it_misses_it) {
    start("deadline: 2\non failure: fail");
    answer(ANN, 0, NULL);
    answer(BOB, 0, NULL);
    CHECK_TEXT(handle((broker_event){BROKER_TIME_PASSED, .elapsed_ms = 59999}), "");
    CHECK_TEXT(handle((broker_event){BROKER_TIME_PASSED, .elapsed_ms = 1}),
               "world end; ann end; bob end; cy end");
    CHECK_TEXT(broker_closing(core)->reason,
               "at tick 0, cy did not answer within its deadline of 60 s");
    stop();
}

TEST(a_run_can_go_on_without_a_lost_agent) {
    start("deadline: 2\non failure: continue");
    answer(ANN, 0, mail_to("bob"));
    answer(CY, 0, NULL);
    CHECK_TEXT(handle((broker_event){BROKER_TIME_PASSED, .elapsed_ms = 2000}),
               "bob end; world moves -bob");
    CHECK_TEXT(answer(BOB, 0, NULL), "bob refusal late");
    CHECK_TEXT(batch("world", 1, true), "ann turn [#1 absent]; cy turn");
    stop();
}

TEST(a_topic_is_listed_while_any_of_its_subscribers_is_present) {
    start("deadline: 2\non failure: continue");
    Wits__Decision *joining = wire_new(&test_memory, decision);
    wire_append(&test_memory, joining, subscribe, wire_text("gossip"));
    for (uint32_t agent = 0; agent < AGENTS; agent++)
        answer(agent, 0, agent == CY ? NULL : joining);
    batch("world", 1, true);
    Wits__Decision *curious = wire_new(&test_memory, decision);
    curious->ask_directory = true;
    answer(ANN, 1, curious);
    answer(CY, 1, NULL);
    CHECK_CONTAINS(handle((broker_event){BROKER_TIME_PASSED, .elapsed_ms = 2000}), "-bob");
    CHECK_TEXT(batch("world", 2, false), "ann turn +ann +cy @gossip");
    stop();
}

static const char *digest_after(const Wits__Decision *decision, uint64_t quiet_ticks) {
    start("mail: false");
    for (uint64_t tick = 0; tick <= quiet_ticks; tick++) {
        for (uint32_t agent = 0; agent < AGENTS; agent++)
            answer(agent, tick, tick == 0 && agent == ANN ? decision : NULL);
        batch("world", tick + 1, true);
    }
    handle((broker_event){.kind = BROKER_INTERRUPT});
    buffer hex = {0};
    digest_add_hex(&hex, broker_closing(core)->digest.data, broker_closing(core)->digest.len);
    const char *text = arena_text(&test_memory, buffer_text(&hex));
    vec_free(&hex);
    stop();
    return text;
}

TEST(the_digest_leaves_out_notes_idle_wakes_and_refused_messages) {
    Wits__Decision *decision = mail_to("bob");
    wire_append(&test_memory, decision, notes, wire_new(&test_memory, note));
    decision->wake_at = 9;
    CHECK_TEXT(digest_after(decision, 3), digest_after(NULL, 0));
    decision->action = wire_new(&test_memory, action);
    CHECK(strcmp(digest_after(decision, 0), digest_after(NULL, 0)) != 0);
}

/* Gives `filler`, which is a field of `whole`, the length at which that takes so many bytes. */
static void fill_to(size_t size, const ProtobufCMessage *whole, ProtobufCBinaryData *filler) {
    static uint8_t zeroes[16 * MIB];
    *filler = (ProtobufCBinaryData){size, zeroes};
    filler->len -= protobuf_c_message_get_packed_size(whole) - size;
    REQUIRE(protobuf_c_message_get_packed_size(whole) == size);
}

/* The message takes that many bytes once the broker has stamped it. */
static Wits__Message *letter_of(size_t size, uint32_t from, uint64_t id) {
    Wits__Message *message = mail_to("cy")->messages[0];
    message->sender = wire_text(agent_names[from]);
    message->id = id;
    message->content_case = WITS__MESSAGE__CONTENT_DATA;
    fill_to(size, &message->base, &message->data);
    return message;
}

static const char *next_tick_after(const Wits__Decision *anns, const Wits__Decision *bobs) {
    answer(ANN, 0, anns);
    answer(BOB, 0, bobs);
    answer(CY, 0, NULL);
    return batch("world", 1, false);
}

/* Limit: A message */
TEST(a_message_of_64_kib_arrives_and_a_larger_one_bounces) {
    start("");
    Wits__Decision *decision = wire_new(&test_memory, decision);
    wire_append(&test_memory, decision, messages, letter_of(64 * KIB, ANN, 1));
    wire_append(&test_memory, decision, messages, letter_of(64 * KIB + 1, ANN, 2));
    CHECK_TEXT(next_tick_after(decision, NULL), "ann turn [#2 too large]; cy turn [ann#1]");
    stop();
}

/* Limit: A mailbox */
TEST(a_mailbox_takes_8_mib_in_a_tick) {
    start("");
    Wits__Decision *sent[] = {wire_new(&test_memory, decision), wire_new(&test_memory, decision)};
    for (uint32_t agent = ANN; agent <= BOB; agent++)
        for (uint64_t id = 1; id <= 64 + agent; id++)
            wire_append(&test_memory, sent[agent], messages, letter_of(64 * KIB, agent, id));
    const char *trace = next_tick_after(sent[ANN], sent[BOB]);
    CHECK_CONTAINS(trace, "[bob#64]");
    CHECK_CONTAINS(trace, "bob turn [#65 mailbox full]");
    stop();
}

/* Limit: A decision */
TEST(a_decision_of_more_than_8_mib_counts_as_empty) {
    for (size_t excess = 0; excess <= 1; excess++) {
        start("");
        Wits__Decision *decision = mail_to("bob bob");
        decision->messages[1]->content_case = WITS__MESSAGE__CONTENT_DATA;
        fill_to(8 * MIB + excess, &decision->base, &decision->messages[1]->data);
        CHECK_TEXT(answer(ANN, 0, decision), excess ? "ann refusal oversized" : "");
        answer(BOB, 0, NULL);
        answer(CY, 0, NULL);
        CHECK_TEXT(batch("world", 1, false),
                   excess ? "world moves" : "ann turn [#2 too large]; bob turn [ann#1]");
        stop();
    }
}

/* Sends the world's batch for tick 1 as frames of that size, and then an empty last one. */
static const char *batch_in_frames(size_t count, size_t size) {
    start("");
    for (uint32_t agent = 0; agent < AGENTS; agent++)
        answer(agent, 0, agent == ANN ? mail_to("bob") : NULL);
    Wits__Batch *chunk = wire_new(&test_memory, batch);
    chunk->tick = 1;
    chunk->more = true;
    Wits__ToBroker *frame = TO_BROKER(BATCH, batch, chunk);
    fill_to(size, &frame->base, &chunk->changes);
    slice bytes = encoded(&frame->base);
    const char *trace = "";
    for (size_t i = 0; i < count && !*trace; i++)
        trace = send_bytes("world", bytes);
    trace = *trace ? trace : batch("world", 1, false);
    stop();
    return trace;
}

/* Limit: A frame */
TEST(a_frame_has_at_most_16_mib) {
    CHECK_TEXT(batch_in_frames(1, 16 * MIB), "bob turn [ann#1]");
    CHECK_CONTAINS(batch_in_frames(1, 16 * MIB + 1), "world refusal oversized");
}

/* Limit: A batch, or the world's last state */
FULL_SIZE_TEST(a_batch_has_at_most_512_mib) {
    CHECK_TEXT(batch_in_frames(512, MIB), "bob turn [ann#1]");
    CHECK_CONTAINS(batch_in_frames(513, MIB), "world refusal oversized");
}

static const char *snapshot_in_frames(size_t count, uint32_t size) {
    start("snapshots: 1");
    for (uint32_t agent = 0; agent < CY; agent++)
        answer(agent, 0, NULL);
    CHECK_CONTAINS(answer(CY, 0, NULL), "ann snapshot_request");
    Wits__Snapshot *part = wire_new(&test_memory, snapshot);
    part->more = true;
    part->states = wire_new(&test_memory, packed);
    wire_append(&test_memory, part->states, agents, ANN);
    wire_append(&test_memory, part->states, lengths, size);
    part->states->joined = (ProtobufCBinaryData){size, arena_new(&test_memory, 1, size)};
    slice bytes = encoded(&TO_BROKER(SNAPSHOT, snapshot, part)->base);
    const char *trace = "";
    for (size_t i = 1; i < count && !*trace; i++)
        trace = send_bytes("ann", bytes);
    part->more = false;
    trace = *trace ? trace : send_bytes("ann", encoded(&TO_BROKER(SNAPSHOT, snapshot, part)->base));
    stop();
    return trace;
}

/* Limit: One process's snapshot */
TEST(a_snapshot_has_at_most_8192_frames) {
    CHECK_TEXT(snapshot_in_frames(8192, 1), "");
    CHECK_TEXT(snapshot_in_frames(8193, 1), "ann refusal oversized");
}

FULL_SIZE_TEST(a_snapshot_has_at_most_8_gib) {
    CHECK_TEXT(snapshot_in_frames(1024, 8 * MIB), "");
    CHECK_TEXT(snapshot_in_frames(1025, 8 * MIB), "ann refusal oversized");
}

/* Limit: Refused frames between two turns */
TEST(a_peer_is_cut_off_after_50000_bad_frames) {
    start("");
    for (int i = 0; i < 50000; i++)
        send_bytes("ann", text_slice("\xff"));
    CHECK_TEXT(next_tick_after(mail_to("ann"), NULL), "ann turn [ann#1]");
    for (int i = 0; i < 50000; i++)
        send_bytes("ann", text_slice("\xff"));
    CHECK_TEXT(send_bytes("ann", text_slice("\xff")), "ann end; world moves -ann");
    stop();
}

/* Ann gives up the topics that she has, and takes those numbered from `first`. */
static const char *change_topics(Wits__Decision *decision, uint64_t tick, int first, int count) {
    decision->unsubscribe = decision->subscribe;
    decision->n_unsubscribe = decision->n_subscribe;
    decision->subscribe = NULL;
    decision->n_subscribe = 0;
    for (int i = first; i < first + count; i++)
        wire_append(&test_memory, decision, subscribe, arena_format(&test_memory, "%d", i));
    const char *trace = answer(ANN, tick, decision);
    answer(BOB, tick, NULL);
    answer(CY, tick, NULL);
    batch("world", tick + 1, true);
    return trace;
}

/* Limit: Topics */
TEST(an_agent_has_at_most_256_topics) {
    start("");
    Wits__Decision *decision = wire_new(&test_memory, decision);
    CHECK_TEXT(change_topics(decision, 0, 0, 256), "");
    CHECK_TEXT(change_topics(decision, 1, 1000, 257), "ann refusal malformed");
    answer(ANN, 2, NULL);
    answer(BOB, 2, mail_to("@255 @1000"));
    answer(CY, 2, NULL);
    CHECK_TEXT(batch("world", 3, false), "ann turn [bob#1]; bob turn [#2 no subscriber]");
    stop();
}

FULL_SIZE_TEST(a_run_has_at_most_a_million_topics) {
    start("ticks: 9999");
    Wits__Decision *decision = wire_new(&test_memory, decision);
    uint64_t tick = 0;
    for (int held = 1; held < 1000000; held += 250) /* Bob has the first. */
        CHECK_TEXT(change_topics(decision, tick++, held, MIN(250, 1000000 - held)), "");
    CHECK_TEXT(change_topics(decision, tick, 1000000, 1), "ann refusal malformed");
    stop();
}
