/* Frames from several peers into the broker's core. A peer's address is one byte, and peers whose
 * addresses are equal modulo TOKENS hold the same token. The world's is the first. */
#include "broker/core/broker.h"

#include "../../unit/memory_store.h"
#include "../rehearsal.h"

enum { SEND, GREET, BATCH, DECIDE, SETTLE, SPLIT, DISCONNECT, DIE, WAIT, STEP_KINDS };
enum { SEATS_TO_A_TICKET = 2, TOKENS = 16, SEED_TICKS = 25 };
static const ProtobufCMessageDescriptor *const payload_types[STEP_KINDS] = {
    [SEND] = &wits__to_broker__descriptor,
    [BATCH] = &wits__batch__descriptor,
    [DECIDE] = &wits__decision__descriptor};

typedef struct {
    bool is_due;
    uint8_t peer;
    uint64_t tick;
} debt;

typedef struct {
    const Wits__Plan *plan;
    broker *core;
    broker_outbox out;
    memory_store kept;
    debt debts[UINT8_MAX + 1]; /* By agent: the turn that it was last sent. */
} meeting;

static char *token_of(uint32_t peer) {
    return arena_format(&fuzz_memory, "%u", peer % TOKENS);
}

static void read_outputs(meeting *self) {
    vec_each (output, &self->out.outputs) {
        slice bytes = {self->out.bytes.items + output->offset, output->size};
        if (output->kind >= OUTPUT_RECORD) {
            fuzz_require_sound(&wits__record__descriptor, bytes);
            memory_store_take(&self->kept, output->kind, bytes);
        }
        if (output->kind != OUTPUT_SEND)
            continue;
        fuzz_require_sound(&wits__from_broker__descriptor, bytes);
        const Wits__FromBroker *frame = wire_decode(&fuzz_memory, from_broker, bytes);
        if (frame->kind_case != WITS__FROM_BROKER__KIND_TURN)
            continue;
        uint8_t peer = *output->address.bytes;
        for (packed_reader piece = {.packed = frame->turn->percepts}; packed_next(&piece);) {
            fuzz_require(peer % TOKENS == 1 + piece.agent / SEATS_TO_A_TICKET,
                         "a turn goes only to the holder of its seat", "");
            self->debts[piece.agent] = (debt){true, peer, frame->turn->tick};
        }
    }
    self->out.bytes.count = self->out.outputs.count = 0;
}

static void handle(meeting *self, uint8_t peer, broker_event event) {
    event.address = (slice){&peer, 1};
    broker_handle(self->core, &event, &self->out);
    read_outputs(self);
}

static void send_frame(meeting *self, uint8_t peer, const Wits__ToBroker *frame) {
    handle(self, peer, (broker_event){BROKER_FRAME, .frame = fuzz_encode(&frame->base)});
}

static void decide(meeting *self, uint32_t agent, slice decision) {
    Wits__Answer *answer = wire_new(&fuzz_memory, answer);
    answer->tick = self->debts[agent].tick;
    answer->decisions = wire_new(&fuzz_memory, packed);
    wire_append(&fuzz_memory, answer->decisions, agents, agent);
    wire_append(&fuzz_memory, answer->decisions, lengths, (uint32_t)decision.size);
    answer->decisions->joined = wire_bytes(decision);
    self->debts[agent].is_due = false;
    send_frame(self, self->debts[agent].peer, TO_BROKER(ANSWER, answer, answer));
}

static void take_step(meeting *self, script_step step) {
    Wits__Hello hello = WITS__HELLO__INIT;
    Wits__Death death = WITS__DEATH__INIT;
    Wits__Batch *batch = step.kind == BATCH ? wire_decode(&fuzz_memory, batch, step.payload) : NULL;
    if (step.kind == SEND) {
        handle(self, step.who, (broker_event){BROKER_FRAME, .frame = step.payload});
    } else if (step.kind == GREET) {
        hello.protocol = WITS__PROTOCOL__PROTOCOL_VERSION;
        hello.token = token_of(step.who);
        hello.snapshots = step.payload.size > 0;
        send_frame(self, step.who, TO_BROKER(HELLO, hello, &hello));
    } else if (batch) {
        batch->tick = broker_pulse(self->core).tick;
        send_frame(self, step.who, TO_BROKER(BATCH, batch, batch));
    } else if (step.kind == DECIDE) {
        decide(self, step.who, step.payload);
    } else if (step.kind == SETTLE) {
        for (uint32_t agent = 0; agent < TOKENS * SEATS_TO_A_TICKET; agent++)
            if (self->debts[agent].is_due)
                decide(self, agent, (slice){0});
    } else if (step.kind == DIE && step.who % TOKENS <= self->plan->n_tickets) {
        death.world = step.who % TOKENS == 0;
        death.ticket = death.world ? 0 : step.who % TOKENS - 1U;
        handle(self, step.who, (broker_event){BROKER_DEATH, .death = &death});
    } else if (step.kind == SPLIT || step.kind == DISCONNECT) {
        handle(
            self, step.who,
            (broker_event){.kind = step.kind == SPLIT ? BROKER_MANY_FRAMES : BROKER_DISCONNECTED});
    } else if (step.kind == WAIT) {
        handle(self, step.who, (broker_event){BROKER_TIME_PASSED, .elapsed_ms = 2000U * step.who});
    }
}

static void issue_tickets(const scenario_spec *scenario) {
    scenario->plan->world_token = token_of(0);
    for (uint32_t first = 0; first < scenario->agents.count; first += SEATS_TO_A_TICKET) {
        Wits__Ticket *ticket = wire_new(&fuzz_memory, ticket);
        ticket->token = token_of(1 + first / SEATS_TO_A_TICKET);
        ticket->first_agent = first;
        ticket->agent_count = MIN(SEATS_TO_A_TICKET, (uint32_t)scenario->agents.count - first);
        wire_append(&fuzz_memory, scenario->plan, tickets, ticket);
    }
}

static void run(slice input) {
    scenario_spec *scenario = script_scenario(&input);
    if (!scenario)
        return;
    issue_tickets(scenario);
    scenario->plan->ticks = MIN(scenario->plan->ticks, SEED_TICKS);
    meeting self = {.plan = scenario->plan};
    scenario->plan->snapshot_ticks = 2;
    self.core = broker_new(scenario->plan, memory_store_lend(&self.kept), &self.out);
    read_outputs(&self);
    for (script_step step; script_next(&input, &step);)
        take_step(&self, step);
    handle(&self, 0, (broker_event){.kind = BROKER_INTERRUPT});
    fuzz_require(broker_closing(self.core), "an interrupt ends the run", "");
    broker_destroy(self.core);
    memory_store_free(&self.kept);
    vec_free(&self.out.outputs);
    vec_free(&self.out.bytes);
    scenario_destroy(scenario);
}

static void write_start(buffer *script, const scenario_spec *scenario) {
    for (size_t peer = 0; peer * SEATS_TO_A_TICKET < scenario->agents.count + SEATS_TO_A_TICKET;
         peer++)
        script_add(script, (script_step){GREET, .who = (uint8_t)peer});
}

/* Built-in agents only speak, so each is also given mail to send. */
static void write_tick(buffer *script, const Wits__Batch *batch, const Wits__Packed *decisions) {
    if (batch->tick > SEED_TICKS)
        return;
    script_add_message(script, BATCH, 0, &batch->base);
    for (packed_reader piece = {.packed = decisions}; packed_next(&piece);) {
        Wits__Decision *decision = wire_decode(&fuzz_memory, decision, piece.bytes);
        Wits__Message *posted = wire_new(&fuzz_memory, message);
        posted->channel = WITS__CHANNEL__CHANNEL_MAIL;
        posted->to = decision->n_messages ? decision->messages[0]->to : posted->to;
        posted->topic = wire_text(*posted->to ? "" : "news");
        Wits__Decision extra = WITS__DECISION__INIT;
        wire_append(&fuzz_memory, &extra, messages, posted);
        wire_append(&fuzz_memory, &extra, subscribe, wire_text("news"));
        extra.ask_directory = batch->tick == 0;
        buffer both = {0};
        buffer_add(&both, piece.bytes.bytes, piece.bytes.size);
        wire_encode(&both, &extra.base);
        script_add(script, (script_step){DECIDE, (uint8_t)piece.agent, buffer_slice(&both)});
        vec_free(&both);
    }
    script_add(script, (script_step){.kind = SETTLE});
}

static void write_end(buffer *script, Wits__State *state) {
    script_add_message(script, SEND, 0, &TO_BROKER(STATE, state, state)->base);
}

static void make_seeds(void) {
    sow_rehearsals(&(script_writer){write_start, write_tick, write_end});
}

const fuzz_target broker_target = {"broker", run, make_seeds, payload_types, STEP_KINDS};
