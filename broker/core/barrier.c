/* The tick: a batch comes from the world, turns go out, and every answer is awaited. */
#include <inttypes.h>

#include "broker/core/state.h"
#include "common/base/limits.h"

static void enter(broker *self, phase next) {
    self->phase = next;
    renew_deadlines(self);
}

Wits__Batch *barrier_decode_batch(arena *memory, slice bytes) {
    return wire_decode_except(memory, &wits__batch__descriptor, bytes, TAG_BATCH_EVENTS);
}

bool barrier_check_tick(broker *self, sender from, const char *what, uint64_t tick,
                        uint64_t expected) {
    if (tick == expected)
        return true;
    broker_refuse(self, from, tick > expected ? REFUSAL(EARLY) : REFUSAL(LATE),
                  "%s for tick %" PRIu64 " came during tick %" PRIu64, what, tick, expected);
    return false;
}

/* What only goes to the journal is kept encoded, which takes far less memory. */
static ProtobufCMessage *copy_chunk(broker *self, const ProtobufCMessage *chunk) {
    buffer encoded = {0};
    wire_encode(&encoded, chunk);
    ProtobufCMessage *copy = wire_decode_except(
        &self->chunks.memory, chunk->descriptor, buffer_slice(&encoded),
        chunk->descriptor == &wits__batch__descriptor ? TAG_BATCH_EVENTS : TAG_STATE_THINGS);
    vec_free(&encoded);
    return copy;
}

/* The world may die before the last chunk, and the journal must not hold a part. */
static void keep_chunk(broker *self, sender from, const ProtobufCMessage *chunk) {
    self->chunks.bytes += protobuf_c_message_get_packed_size(chunk);
    if (self->chunks.bytes > MAX_BATCH_BYTES)
        broker_refuse(self, from, REFUSAL(OVERSIZED), "the chunks add up to more than %zu MiB",
                      MAX_BATCH_BYTES / MIB);
    else
        vec_push(&self->chunks.kept, copy_chunk(self, chunk));
}

void barrier_drop_chunks(broker *self) {
    self->chunks.bytes = self->chunks.kept.count = 0;
    names_free(&self->chunks.check.born);
    self->chunks.check = (batch_check){0};
    arena_reset(&self->chunks.memory);
}

/* A recap gets them from the world, which the broker must be able to start again. A restored world
 * does not repeat the batch of its snapshot's tick, and a thought holds on to its percepts. */
static bool may_omit_percepts(const broker *self, const Wits__Batch *chunk) {
    enum { LEAST_BYTES = 32 << 10 };
    return chunk->percepts && chunk->percepts->joined.len >= LEAST_BYTES && !self->plan->stage &&
           !self->plan->world_is_open && !self->plan->simulation && !self->now.has_thinkers &&
           (chunk->tick == 0 || chunk->tick != self->snapshot_tick);
}

static void accept_chunk(broker *self, const Wits__Batch *chunk) {
    bool omits = may_omit_percepts(self, chunk);
    broker_record(self, RECORD(BATCH, batch,
                               omits ? batch_without_percepts(&self->frame_memory, chunk)
                                     : (Wits__Batch *)chunk));
    self->now.has_omissions |= omits;
    course_take_batch(&self->now, chunk);
}

void barrier_take_batch(broker *self, sender from, const Wits__Batch *batch) {
    if (!is_in_state(self, from.peer, PEER_LIVE)) {
        recap_take_batch(self, from, batch);
        return;
    }
    if (!barrier_check_tick(self, from, "a batch", batch->tick, self->now.tick))
        return;
    if (self->now.batch_is_whole) {
        broker_refuse(self, from, REFUSAL(REPEATED),
                      "the batch for tick %" PRIu64 " is whole already", batch->tick);
    } else if (batch_lacks_percepts(batch) ||
               !course_finds_sound(&self->now, batch, &self->chunks.check)) {
        broker_refuse(
            self, from, REFUSAL(MALFORMED),
            "the batch's columns disagree, its agents are unknown or out of order, or a birth has "
            "an unknown entry or a name or number that is taken");
    } else if (batch->more || self->chunks.bytes > MAX_BATCH_BYTES) {
        keep_chunk(self, from, &batch->base);
    } else {
        vec_each (chunk, &self->chunks.kept)
            accept_chunk(self, (const Wits__Batch *)*chunk);
        accept_chunk(self, batch);
        barrier_drop_chunks(self);
    }
}

void barrier_take_state(broker *self, sender from, const Wits__State *state) {
    if (self->phase != PHASE_STATE || !is_in_state(self, from.peer, PEER_LIVE)) {
        broker_refuse(self, from, REFUSAL(EARLY), "the last state was not asked for");
        return;
    }
    keep_chunk(self, from, &state->base);
    if (state->more || self->chunks.bytes > MAX_BATCH_BYTES)
        return;
    vec_each (chunk, &self->chunks.kept)
        put_out(self, OUTPUT_ENDING, &RECORD(STATE, state, (Wits__State *)*chunk)->base);
    broker_close_run(self, course_ending(&self->now), "");
}

static void send_turn(broker *self, uint64_t tick, uint32_t to) {
    packed_writer *percepts = &self->peers.items[to].turn;
    if (percepts->agents.count == 0)
        return;
    Wits__Packed packed = packed_view(percepts);
    Wits__Turn turn = WITS__TURN__INIT;
    turn.tick = tick;
    turn.percepts = &packed;
    self->peers.items[to].refusals_since_turn = 0;
    send_frame(self, peer_address(self, to), FROM_BROKER(TURN, turn, &turn));
    packed_clear(percepts);
}

void barrier_send_turns(broker *self, uint64_t tick) {
    vec_each (to, &self->unsent)
        send_turn(self, tick, *to);
    self->unsent.count = 0;
}

/* A program may answer only once it has been through a whole turn. Its agents would then share one
 * deadline, and a crash would lose answers that cannot be asked for again. */
static bool needs_own_turn(const broker *self, uint32_t agent) {
    const seat *woken = &self->seats.items[agent];
    return woken->cohort->unrepeatable ||
           (!self->peers.items[woken->peer].answers_early && woken->cohort->deadline_ms > 0);
}

void barrier_add_to_turn(broker *self, const course *of, uint32_t agent) {
    uint32_t to = self->seats.items[agent].peer;
    packed_writer *turn = &self->peers.items[to].turn;
    if (turn->agents.count == 0)
        vec_push(&self->unsent, to);
    course_write_percept(of, agent, &turn->joined);
    packed_close(turn, agent);
    if (packed_is_full(turn) || needs_own_turn(self, agent))
        send_turn(self, of->tick, to);
}

void barrier_send_thought(broker *self, const course *of, uint32_t agent) {
    uint32_t to = self->seats.items[agent].peer;
    packed_writer *turn = &self->peers.items[to].turn;
    send_turn(self, of->tick, to);
    course_write_percept(of, agent, &turn->joined);
    packed_close(turn, agent);
    send_turn(self, course_thought_of(of, agent)->began_at, to);
}

static void offer_thought(broker *self, uint32_t agent) {
    const thought *own = course_thought_of(&self->now, agent);
    seat *thinker = &self->seats.items[agent];
    if (!own || own->is_answered || thinker->lost || thinker->asked_until > own->began_at)
        return;
    thinker->asked_until = own->began_at + 1;
    self->peers.items[thinker->peer].has_had_thoughts = true;
    if (own->began_at == self->now.tick)
        barrier_add_to_turn(self, &self->now, agent);
    else
        barrier_send_thought(self, &self->now, agent);
}

void barrier_await_thought(broker *self, uint32_t agent) {
    seat *thinker = &self->seats.items[agent];
    if (thinker->lost || thinker->turn == SEAT_OWING ||
        course_thought_of(&self->now, agent)->is_answered)
        return;
    thinker->turn = SEAT_OWING;
    self->owing++;
}

/* An answer that cannot be asked for again must be here before its process may take the next turn,
 * in which it could die with that answer unsent. */
static void offer_turn(broker *self, uint32_t agent) {
    const seat *woken = &self->seats.items[agent];
    peer *host = &self->peers.items[woken->peer];
    if (woken->cohort->unrepeatable && host->holds_lone_turn)
        return;
    host->holds_lone_turn = woken->cohort->unrepeatable && !host->is_concurrent;
    barrier_add_to_turn(self, &self->now, agent);
}

static void hand_out_turns(broker *self) {
    Wits__Post post = course_open_turns(&self->now);
    if (post.n_events > 0)
        broker_record(self, RECORD(POST, post, &post));
    vec_each (agent, &self->now.awake) {
        seat *woken = &self->seats.items[*agent];
        if (woken->lost || woken->turn == SEAT_ANSWERED)
            continue; /* It replied before the run was resumed. */
        woken->turn = SEAT_OWING;
        self->owing++;
        offer_turn(self, *agent);
    }
    vec_each (agent, &self->now.begun)
        offer_thought(self, *agent);
    vec_each (agent, &self->now.due)
        barrier_await_thought(self, *agent);
    barrier_send_turns(self, self->now.tick);
    enter(self, PHASE_ANSWERS);
}

static void ask_for_state(broker *self) {
    Wits__Finish finish = WITS__FINISH__INIT;
    send_frame(self, peer_address(self, self->world), FROM_BROKER(FINISH, finish, &finish));
    enter(self, PHASE_STATE);
}

void barrier_go_live(broker *self, uint32_t index) {
    self->peers.items[index].state = PEER_LIVE;
    renew_deadlines(self);
    if (index == self->world && self->phase == PHASE_STATE)
        ask_for_state(self);
    barrier_offer_turns(self, index);
}

void barrier_offer_turns(broker *self, uint32_t index) {
    self->peers.items[index].holds_lone_turn = false;
    vec_each (agent, &self->peers.items[index].seats) {
        if (self->now.agents.items[*agent].thinking)
            offer_thought(self, *agent);
        else if (self->seats.items[*agent].turn == SEAT_OWING)
            offer_turn(self, *agent);
    }
    barrier_send_turns(self, self->now.tick);
}

static void start_tick(broker *self) {
    self->has_started = true;
    if (course_ending(&self->now) != ENDING(UNSPECIFIED)) {
        ask_for_state(self);
        return;
    }
    cast_follow_batch(self);
    if (self->phase != PHASE_OVER &&
        !is_recovering(self)) /* Or a newborn's process is yet to come. */
        hand_out_turns(self);
}

static void close_round(broker *self) {
    course_land_thoughts(&self->now);
    vec_each (agent, &self->now.awake)
        self->seats.items[*agent].turn = SEAT_ASLEEP;
    course_close_round(&self->now);
    send_frame(self, peer_address(self, self->world), FROM_BROKER(MOVES, moves, &self->now.moves));
    put_out(self, OUTPUT_ROUND, &RECORD(ROUND, round, &self->now.round)->base);
    snapshot_begin_if_due(self);
    enter(self, PHASE_BATCH);
}

void barrier_advance(broker *self) {
    if (self->phase == PHASE_BATCH && self->now.batch_is_whole)
        start_tick(self);
    if (self->phase == PHASE_ANSWERS && self->owing == 0)
        close_round(self);
}
