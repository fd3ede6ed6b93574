/* The broker's core, driven by hand. A peer's address is its name, and so is its token. */
#include "broker/broker.h"
#include "check.h"
#include "common/digest.h"
#include "common/fields.h"
#include "common/limits.h"
#include "common/packed.h"
#include "world/scenario/scenario.h"

enum { ANN, BOB, CY, AGENTS };
static const char *const agent_names[] = {"ann", "bob", "cy"};

static scenario *plan;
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
    out.outputs.count = out.bytes.count = 0;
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
    plan = scenario_parse(arena_format(&test_memory,
                                       "places: {p: }\nagents: {ann: {in: p}, bob: {in: p, topics: "
                                       "news}, cy: {in: p, deadline: 60}}\n%s",
                                       settings),
                          &err);
    REQUIRE(plan);
    plan->plan->world_token = wire_text("world");
    for (uint32_t agent = 0; agent < AGENTS; agent++) {
        Wits__Ticket *ticket = wire_new(&test_memory, ticket);
        ticket->token = wire_text(agent_names[agent]);
        ticket->first_agent = agent;
        ticket->agent_count = 1;
        wire_append(&test_memory, plan->plan, tickets, ticket);
    }
    core = broker_new(plan->plan, (broker_store){.seal = no_seal}, &out);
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
    scenario_destroy(plan);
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
    CHECK_TEXT(send_bytes("ann", (slice){arena_new(&test_memory, 1, FRAME_SOFT_LIMIT_BYTES + 1),
                                         FRAME_SOFT_LIMIT_BYTES + 1}),
               "ann refusal oversized");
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

TEST(forbidden_and_oversized_mail_bounces) {
    start("mail: false");
    Wits__Decision *decision = mail_to("bob bob");
    decision->messages[1]->content_case = WITS__MESSAGE__CONTENT_DATA;
    decision->messages[1]->data =
        (ProtobufCBinaryData){MAX_MESSAGE_BYTES, arena_new(&test_memory, 1, MAX_MESSAGE_BYTES)};
    for (uint32_t agent = 0; agent < AGENTS; agent++)
        answer(agent, 0, agent == ANN ? decision : NULL);
    CHECK_TEXT(batch("world", 1, false), "ann turn [#1 mail forbidden] [#2 too large]");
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
