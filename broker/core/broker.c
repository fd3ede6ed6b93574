/* The core's life, and the first check of everything that reaches it. */
#include "broker/core/state.h"
#include "common/base/limits.h"

#include "common/wire/wire_walk.h"
#include <inttypes.h>

/* Asks for the world, and for every process that has an agent left. */
static void open_doors(broker *self) {
    self->phase = PHASE_BATCH;
    self->vacant = 1;
    broker_order_start(self, world_ticket(self));
    cast_seat_all(self);
}

broker *broker_new(const Wits__Plan *plan, broker_store store, broker_outbox *out) {
    broker *self = memory_new(1, sizeof *self);
    *self = (broker){plan, store, out, .world = NONE, .closing = WITS__CLOSING__INIT};
    course_init(&self->now, plan);
    cast_init(self);
    if (plan->resume_at > 0) {
        broker_begin_resuming(self);
    } else {
        broker_record(self,
                      RECORD(OPENING, opening, course_opening(&self->now, &self->frame_memory)));
        open_doors(self);
    }
    return self;
}

void broker_destroy(broker *self) {
    if (!self)
        return;
    recap_free(self);
    vec_each (each, &self->peers) {
        vec_free(&each->seats);
        vec_free(&each->cohorts);
        vec_free(&each->saving);
        packed_free(&each->turn);
    }
    vec_free(&self->peers);
    vec_free(&self->unsent);
    vec_free(&self->seats);
    vec_free(&self->saved);
    vec_free(&self->peer_by_address);
    vec_free(&self->chunks.kept);
    vec_each (each, &self->processes)
        vec_free(&each->seats);
    for (size_t i = 0; i < self->plan->n_cohorts; i++)
        vec_free(&self->nurseries[i]);
    free(self->nurseries);
    vec_free(&self->processes);
    names_free(&self->chunks.check.born);
    names_free(&self->diverged);
    course_free(&self->now);
    batch_values_free(&self->retold);
    packed_free(&self->retold_percepts);
    names_free(&self->addresses);
    names_free(&self->tokens);
    arena_free(&self->chunks.memory);
    arena_free(&self->frame_memory);
    arena_free(&self->memory);
    free(self);
}

static void dispatch(broker *self, sender from, const Wits__ToBroker *frame) {
    if (from.peer != NONE)
        self->peers.items[from.peer].has_answered = true;
    bool for_world = frame->kind_case == WITS__TO_BROKER__KIND_BATCH ||
                     frame->kind_case == WITS__TO_BROKER__KIND_STATE;
    if (frame->kind_case == WITS__TO_BROKER__KIND__NOT_SET)
        broker_refuse(self, from, REFUSAL(MALFORMED), "the frame is empty");
    else if (frame->kind_case == WITS__TO_BROKER__KIND_HELLO)
        broker_admit(self, from, frame->hello);
    else if (from.peer == NONE)
        broker_refuse(self, from, REFUSAL(EARLY), "a connection must say hello first");
    else if (is_in_state(self, from.peer, PEER_REPLACED))
        return; /* Its last words, which its successor will say again. */
    else if (is_in_state(self, from.peer, PEER_DISMISSED))
        broker_refuse(self, from, REFUSAL(LATE), "the run has gone on without this connection");
    else if (frame->kind_case == WITS__TO_BROKER__KIND_SNAPSHOT)
        snapshot_receive(self, from, frame->snapshot);
    else if (for_world != (from.peer == self->world))
        broker_refuse(self, from, REFUSAL(NOT_YOUR_SEAT), "only %s may send this",
                      for_world ? "the world" : "an agent");
    else if (frame->kind_case == WITS__TO_BROKER__KIND_BATCH && *frame->batch->fault)
        broker_close_run(self, ENDING(FAILED),
                         arena_format(&self->frame_memory, "at tick %" PRIu64 ", %.1000s",
                                      frame->batch->tick, frame->batch->fault));
    else if (frame->kind_case == WITS__TO_BROKER__KIND_BATCH)
        barrier_take_batch(self, from, frame->batch);
    else if (frame->kind_case == WITS__TO_BROKER__KIND_STATE)
        barrier_take_state(self, from, frame->state);
    else
        broker_take_answer(self, from, frame->answer);
}

static const Wits__ToBroker *read_frame(broker *self, slice bytes, error *err) {
    slice rest = bytes;
    wire_field only;
    if (!wire_take_field(&rest, &only) || rest.size > 0 || only.id != WITS__TO_BROKER__KIND_BATCH)
        return wire_read(&self->frame_memory, to_broker, bytes, err);
    Wits__ToBroker *frame = wire_new(&self->frame_memory, to_broker);
    frame->kind_case = WITS__TO_BROKER__KIND_BATCH;
    if (!wire_check(&wits__to_broker__descriptor, bytes, err))
        return NULL;
    frame->batch = barrier_decode_batch(&self->frame_memory, only.bytes);
    return frame->batch || fail(err, "its batch does not decode") ? frame : NULL;
}

static void handle_frame(broker *self, sender from, slice bytes) {
    self->frames++;
    if (from.peer != NONE && self->peers.items[from.peer].pass != from.pass)
        return; /* A client chooses its own address, and so can choose another's. */
    if (bytes.size > FRAME_SOFT_LIMIT_BYTES) {
        broker_refuse(self, from, REFUSAL(OVERSIZED),
                      "the frame has %zu bytes, and the limit is %zu", bytes.size,
                      FRAME_SOFT_LIMIT_BYTES);
        return;
    }
    error err;
    const Wits__ToBroker *frame = read_frame(self, bytes, &err);
    if (frame)
        dispatch(self, from, frame);
    else
        broker_refuse(self, from, REFUSAL(MALFORMED), "the frame is not a ToBroker: %s",
                      err.message);
}

static uint32_t peer_at(const broker *self, slice address) {
    uint32_t known =
        address.size ? names_find_bytes(&self->addresses, address.bytes, address.size) : NONE;
    return known == NONE ? NONE : self->peer_by_address.items[known];
}

static void handle_event(broker *self, const broker_event *event) {
    sender from = {event->address, peer_at(self, event->address), event->pass};
    switch (event->kind) {
    case BROKER_FRAME:
        handle_frame(self, from, event->frame);
        peer_check_flooding(self, from.peer);
        break;
    case BROKER_MANY_FRAMES:
        broker_refuse(self, from, REFUSAL(MALFORMED),
                      "a message must be one frame; use a DEALER socket");
        peer_check_flooding(self, from.peer);
        break;
    case BROKER_DISCONNECTED:
        broker_handle_disconnection(self, from.peer);
        break;
    case BROKER_LAUNCHED:
        broker_take_launch(self, event->launched);
        break;
    case BROKER_DEATH:
        broker_handle_death(self, event->death);
        break;
    case BROKER_TIME_PASSED:
        broker_pass_time(self, event);
        break;
    case BROKER_INTERRUPT:
        broker_close_run(self, ENDING(INTERRUPTED), "the run was interrupted");
        break;
    case BROKER_FAULT:
        broker_close_run(self, ENDING(FAILED), event->reason);
        break;
    case BROKER_TURNED_AWAY:
        broker_refuse(self, from, REFUSAL(BAD_TOKEN), "%s", event->reason);
        break;
    case BROKER_SNAPSHOT_DUE:
        self->snapshot_is_due = true;
        break;
    case BROKER_NUDGE:
        break;
    }
}

void broker_handle(broker *self, const broker_event *event, broker_outbox *out) {
    if (self->phase == PHASE_OVER)
        return;
    self->out = out;
    arena_reset(&self->frame_memory);
    handle_event(self, event);
    if (self->phase == PHASE_RESUMING && broker_resume_some(self))
        open_doors(self);
    if (self->behind > 0 || self->recap)
        recap_advance(self);
    if (!is_recovering(self))
        barrier_advance(self);
}

bool broker_has_work(const broker *self) {
    return self->phase == PHASE_RESUMING || (self->phase != PHASE_OVER && recap_has_work(self));
}

bool broker_has_admitted(const broker *self, slice address) {
    uint32_t index = peer_at(self, address);
    return index != NONE && !is_in_state(self, index, PEER_REPLACED);
}

Wits__Pulse broker_pulse(const broker *self) {
    Wits__Pulse pulse = WITS__PULSE__INIT;
    pulse.tick = self->now.tick;
    pulse.started = self->has_started;
    pulse.working = (uint32_t)self->now.working;
    pulse.recovering = self->recap != NULL;
    pulse.recap_tick = self->recap ? recap_course(self)->tick : 0;
    return pulse;
}

uint32_t broker_process_count(const broker *self) {
    return (uint32_t)self->processes.count - 1;
}

const Wits__Closing *broker_closing(const broker *self) {
    return self->phase == PHASE_OVER ? &self->closing : NULL;
}
