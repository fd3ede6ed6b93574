/* The core's life, and the first check of everything that reaches it. */
#include "broker/state.h"
#include "common/limits.h"
#include "common/version.h"

static void add_seats(broker *self) {
    const Wits__Plan *plan = self->plan;
    for (size_t c = 0; c < plan->n_cohorts; c++) {
        const Wits__Cohort *cohort = plan->cohorts[c];
        for (size_t i = 0; i < cohort->n_names; i++) {
            directory_add_agent(&self->who, cohort->names[i]);
            for (size_t t = 0; t < cohort->n_topics; t++)
                directory_subscribe(&self->who, (uint32_t)self->seats.count, cohort->topics[t]);
            vec_push(&self->seats, (seat){.cohort = cohort, .peer = NONE});
        }
    }
    for (uint32_t t = 0; t < plan->n_tickets; t++) {
        const Wits__Ticket *ticket = plan->tickets[t];
        names_add(&self->tokens, ticket->token);
        for (size_t agent = ticket->first_agent;
             agent < MIN(ticket->first_agent + ticket->agent_count, self->seats.count); agent++)
            self->seats.items[agent].ticket = t;
    }
    self->unclaimed = self->seats.count;
}

static void record_opening(broker *self) {
    Wits__Opening opening = WITS__OPENING__INIT;
    opening.wits_version = wire_text(WITS_VERSION);
    opening.protocol = WITS__PROTOCOL__PROTOCOL_VERSION;
    opening.simulation = SIMULATION_VERSION;
    opening.name = self->plan->name;
    opening.seed = self->plan->seed;
    vec_each (entry, &self->who.agents.entries)
        wire_append(&self->frame_memory, &opening, agents, wire_text(entry->text));
    record(self, RECORD(OPENING, opening, &opening));
}

broker *broker_new(const Wits__Plan *plan, broker_outbox *out) {
    broker *self = memory_new(1, sizeof *self);
    *self = (broker){.plan = plan, .out = out, .world = NONE, .closing = WITS__CLOSING__INIT};
    add_seats(self);
    post_init(&self->post, plan, &self->who);
    record_opening(self);
    return self;
}

void broker_destroy(broker *self) {
    if (!self)
        return;
    vec_each (each, &self->peers) {
        vec_free(&each->seats);
        packed_free(&each->turn);
    }
    vec_free(&self->peers);
    vec_free(&self->seats);
    vec_free(&self->awake);
    vec_free(&self->newly_lost);
    vec_free(&self->values);
    packed_free(&self->moves);
    packed_free(&self->accepted);
    post_free(&self->post);
    directory_free(&self->who);
    names_free(&self->addresses);
    names_free(&self->tokens);
    arena_free(&self->frame_memory);
    arena_free(&self->tick_memory);
    arena_free(&self->memory);
    free(self);
}

static void dispatch(broker *self, sender from, const Wits__ToBroker *frame) {
    bool for_world = frame->kind_case == WITS__TO_BROKER__KIND_BATCH ||
                     frame->kind_case == WITS__TO_BROKER__KIND_STATE;
    if (frame->kind_case == WITS__TO_BROKER__KIND__NOT_SET)
        refuse(self, from, REFUSAL(MALFORMED), "the frame is empty");
    else if (frame->kind_case == WITS__TO_BROKER__KIND_HELLO)
        admit(self, from, frame->hello);
    else if (from.peer == NONE)
        refuse(self, from, REFUSAL(EARLY), "a connection must say hello first");
    else if (self->peers.items[from.peer].gone)
        refuse(self, from, REFUSAL(LATE), "the run has gone on without this connection");
    else if (frame->kind_case == WITS__TO_BROKER__KIND_SNAPSHOT)
        refuse(self, from, REFUSAL(EARLY), "no snapshot was asked for");
    else if (for_world != (from.peer == self->world))
        refuse(self, from, REFUSAL(NOT_YOUR_SEAT), "only %s may send this",
               for_world ? "the world" : "an agent");
    else if (frame->kind_case == WITS__TO_BROKER__KIND_BATCH)
        take_batch(self, from, frame->batch);
    else if (frame->kind_case == WITS__TO_BROKER__KIND_STATE)
        take_state(self, from, frame->state);
    else
        take_answer(self, from, frame->answer);
}

static void handle_frame(broker *self, sender from, slice bytes) {
    self->frames++;
    if (bytes.size > FRAME_SOFT_LIMIT_BYTES) {
        refuse(self, from, REFUSAL(OVERSIZED), "the frame has %zu bytes, and the limit is %zu",
               bytes.size, FRAME_SOFT_LIMIT_BYTES);
        return;
    }
    error err = {"a field has the wrong type"};
    const Wits__ToBroker *frame = wire_check(&wits__to_broker__descriptor, bytes, &err)
                                      ? wire_decode(&self->frame_memory, to_broker, bytes)
                                      : NULL;
    if (frame)
        dispatch(self, from, frame);
    else
        refuse(self, from, REFUSAL(MALFORMED), "the frame is not a ToBroker: %s", err.message);
}

static sender sender_of(const broker *self, slice address) {
    return (sender){address, names_find_bytes(&self->addresses, address.bytes, address.size)};
}

void broker_handle(broker *self, const broker_event *event, broker_outbox *out) {
    if (self->phase == PHASE_OVER)
        return;
    self->out = out;
    arena_reset(&self->frame_memory);
    switch (event->kind) {
    case BROKER_FRAME:
        handle_frame(self, sender_of(self, event->address), event->frame);
        break;
    case BROKER_MANY_FRAMES:
        refuse(self, sender_of(self, event->address), REFUSAL(MALFORMED),
               "a message must be one frame; use a DEALER socket");
        break;
    case BROKER_DISCONNECTED:
        if (broker_has_admitted(self, event->address))
            handle_disconnection(self, sender_of(self, event->address).peer);
        break;
    case BROKER_DEATH:
        handle_death(self, event->death);
        break;
    case BROKER_TIME_PASSED:
        self->waited_ms += event->elapsed_ms;
        enforce_deadlines(self);
        break;
    case BROKER_INTERRUPT:
        close_run(self, WITS__ENDING__ENDING_INTERRUPTED, "the run was interrupted");
        break;
    case BROKER_FAULT:
        close_run(self, WITS__ENDING__ENDING_FAILED, event->reason);
        break;
    }
    advance(self);
}

bool broker_has_admitted(const broker *self, slice address) {
    return sender_of(self, address).peer != NONE;
}

Wits__Pulse broker_pulse(const broker *self) {
    Wits__Pulse pulse = WITS__PULSE__INIT;
    pulse.tick = self->tick;
    pulse.started = self->phase != PHASE_ADMITTING;
    pulse.working = (uint32_t)self->working;
    return pulse;
}

const Wits__Closing *broker_closing(const broker *self) {
    return self->phase == PHASE_OVER ? &self->closing : NULL;
}
