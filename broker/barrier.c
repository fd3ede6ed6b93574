/* The tick: a batch comes from the world, turns go out, and every answer is awaited. */
#include <inttypes.h>

#include "broker/state.h"
#include "common/limits.h"

static void enter(broker *self, phase next) {
    self->phase = next;
    self->waited_ms = 0;
}

void set_presence(broker *self, uint32_t agent, bool present) {
    bool *listed = &self->who.listings.items[agent].present;
    const seat *taken = &self->seats.items[agent];
    present &= !taken->lost;
    if (*listed != present && !taken->finished)
        self->working += present ? 1 : (size_t)-1;
    *listed = present;
}

static bool are_seats(const broker *self, const uint32_t *agents, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (agents[i] >= self->seats.count)
            return false;
    return true;
}

static bool batch_is_sound(const broker *self, const Wits__Batch *batch) {
    if (!packed_is_sound(batch->percepts) || !are_seats(self, batch->joined, batch->n_joined) ||
        !are_seats(self, batch->left, batch->n_left))
        return false;
    uint32_t least = self->awake.count ? *vec_last(&self->awake) + 1 : 0;
    for (packed_reader piece = {.packed = batch->percepts}; packed_next(&piece);
         least = piece.agent + 1)
        if (piece.agent < least || piece.agent >= self->seats.count)
            return false;
    return true;
}

static bool check_tick(broker *self, sender from, const char *what, uint64_t tick) {
    if (tick == self->tick)
        return true;
    refuse(self, from, tick > self->tick ? REFUSAL(EARLY) : REFUSAL(LATE),
           "%s for tick %" PRIu64 " came during tick %" PRIu64, what, tick, self->tick);
    return false;
}

void take_batch(broker *self, sender from, const Wits__Batch *batch) {
    if (!check_tick(self, from, "a batch", batch->tick))
        return;
    if (self->batch_is_whole) {
        refuse(self, from, REFUSAL(REPEATED), "the batch for tick %" PRIu64 " is whole already",
               self->tick);
        return;
    }
    if (!batch_is_sound(self, batch)) {
        refuse(self, from, REFUSAL(MALFORMED),
               "the batch's columns disagree, or its agents are unknown or out of order");
        return;
    }
    record(self, RECORD(BATCH, batch, (Wits__Batch *)batch));
    for (size_t i = 0; i < batch->n_joined; i++)
        set_presence(self, batch->joined[i], true);
    for (size_t i = 0; i < batch->n_left; i++)
        set_presence(self, batch->left[i], false);
    for (packed_reader piece = {.packed = batch->percepts}; packed_next(&piece);) {
        self->seats.items[piece.agent].percept = (slice){
            arena_copy(&self->tick_memory, piece.bytes.bytes, piece.bytes.size), piece.bytes.size};
        vec_push(&self->awake, piece.agent);
    }
    if (batch->changes.len > 0) {
        digest_add_number(&self->values, self->tick);
        digest_add_bytes(&self->values, batch->changes.data, batch->changes.len);
        digest_extend(&self->chain, &self->values);
    }
    self->batch_is_whole = !batch->more;
    self->world_is_busy = batch->busy;
}

static void send_turn(broker *self, uint32_t to) {
    packed_writer *percepts = &self->peers.items[to].turn;
    if (percepts->agents.count == 0)
        return;
    Wits__Packed packed = packed_view(percepts);
    Wits__Turn turn = WITS__TURN__INIT;
    turn.tick = self->tick;
    turn.percepts = &packed;
    send_frame(self, peer_address(self, to), FROM_BROKER(TURN, turn, &turn));
    packed_clear(percepts);
}

static void deliver_mail(broker *self) {
    Wits__Post post = WITS__POST__INIT;
    post.tick = self->tick;
    post_deliver(&self->post, &post);
    if (post.n_events > 0)
        record(self, RECORD(POST, post, &post));
    vec_each (agent, &self->post.filled)
        vec_push(&self->awake, *agent);
    if (self->post.filled.count > 0)
        vec_sort(&self->awake, compare_ids);
}

static void hand_out_turns(broker *self) {
    deliver_mail(self);
    size_t kept = 0;
    vec_each (agent, &self->awake) {
        seat *woken = &self->seats.items[*agent];
        if (woken->turn == SEAT_OWING)
            continue; /* Both the world and its mail woke it. */
        slice percept = woken->percept;
        woken->percept = (slice){0};
        if (!self->who.listings.items[*agent].present)
            continue;
        woken->turn = SEAT_OWING;
        self->awake.items[kept++] = *agent;
        /* Joined protobuf messages decode as one, so mail is added without reading the percept. */
        packed_writer *turn = &self->peers.items[woken->peer].turn;
        buffer_add(&turn->joined, percept.bytes, percept.size);
        const Wits__Percept *mail = self->post.mailboxes[*agent].percept;
        if (mail)
            wire_encode(&turn->joined, &mail->base);
        packed_close(turn, *agent);
        if (packed_is_full(turn))
            send_turn(self, woken->peer);
    }
    self->owing = self->awake.count = kept;
    vec_each (agent, &self->awake)
        send_turn(self, self->seats.items[*agent].peer);
    post_clear(&self->post);
    enter(self, PHASE_ANSWERS);
}

/* An answer counts whole or not at all, so every agent that it names is checked first. */
static bool may_answer(broker *self, sender from, const Wits__Packed *decisions) {
    for (packed_reader piece = {.packed = decisions}; packed_next(&piece);) {
        if (piece.agent >= self->seats.count || self->seats.items[piece.agent].peer != from.peer) {
            refuse(self, from, REFUSAL(NOT_YOUR_SEAT), "agent number %u is not on this connection",
                   piece.agent);
            return false;
        }
        seat *named = &self->seats.items[piece.agent];
        const char *name = names_text(&self->who.agents, piece.agent);
        if (named->turn == SEAT_ASLEEP) {
            refuse(self, from, REFUSAL(EARLY), "%s has had no turn at tick %" PRIu64, name,
                   self->tick);
            return false;
        }
        if (named->turn == SEAT_ANSWERED || named->last_frame == self->frames) {
            refuse(self, from, REFUSAL(REPEATED), "%s has answered tick %" PRIu64 " already", name,
                   self->tick);
            return false;
        }
        named->last_frame = self->frames;
    }
    return true;
}

static bool check_action(const Wits__Action *action, error *err) {
    if (action && MAX(strlen(action->verb), MAX(strlen(action->target), strlen(action->other))) >
                      2 * (size_t)MAX_NAME_BYTES)
        return fail(err, "its action holds a name that is longer than any in a scenario");
    return true;
}

/* NULL if the decision is empty or refused. */
static Wits__Decision *read_decision(broker *self, sender from, uint32_t agent, slice bytes) {
    if (bytes.size == 0)
        return NULL;
    const char *name = names_text(&self->who.agents, agent);
    if (bytes.size > MAX_DECISION_BYTES) {
        refuse(self, from, REFUSAL(OVERSIZED),
               "the decision of %s has %zu bytes, and the limit is %zu", name, bytes.size,
               MAX_DECISION_BYTES);
        return NULL;
    }
    error err = {"it is not a Decision"};
    Wits__Decision *decision = wire_check(&wits__decision__descriptor, bytes, &err)
                                   ? wire_decode(&self->tick_memory, decision, bytes)
                                   : NULL;
    if (decision && check_action(decision->action, &err) &&
        directory_allows(&self->who, agent, decision, &err))
        return decision;
    refuse(self, from, REFUSAL(MALFORMED), "the decision of %s counts as empty: %s", name,
           err.message);
    return NULL;
}

void take_answer(broker *self, sender from, const Wits__Answer *answer) {
    if (!packed_is_sound(answer->decisions) || !answer->decisions ||
        answer->decisions->n_agents == 0) {
        refuse(self, from, REFUSAL(MALFORMED),
               "the answer names no agent, or its columns disagree");
        return;
    }
    if (!check_tick(self, from, "an answer", answer->tick) ||
        !may_answer(self, from, answer->decisions))
        return;
    for (packed_reader piece = {.packed = answer->decisions}; packed_next(&piece);) {
        seat *answered = &self->seats.items[piece.agent];
        answered->decision = read_decision(self, from, piece.agent, piece.bytes);
        answered->turn = SEAT_ANSWERED;
        self->owing--;
        self->closing.agent_steps++;
    }
}

void take_state(broker *self, sender from, const Wits__State *state) {
    if (self->phase != PHASE_STATE) {
        refuse(self, from, REFUSAL(EARLY), "the last state was not asked for");
        return;
    }
    record(self, RECORD(STATE, state, (Wits__State *)state));
    if (!state->more)
        close_run(self, self->closing.ending, "");
}

static bool nothing_is_left(const broker *self) {
    return self->working == 0 && !self->world_is_busy && self->post.letters.count == 0;
}

static void start_tick(broker *self) {
    if (self->tick < self->plan->ticks && !nothing_is_left(self)) {
        hand_out_turns(self);
        return;
    }
    self->closing.ending =
        nothing_is_left(self) ? WITS__ENDING__ENDING_ALL_FINISHED : WITS__ENDING__ENDING_LAST_TICK;
    Wits__Finish finish = WITS__FINISH__INIT;
    send_frame(self, peer_address(self, self->world), FROM_BROKER(FINISH, finish, &finish));
    enter(self, PHASE_STATE);
}

void advance(broker *self) {
    if (self->phase <= PHASE_BATCH && self->batch_is_whole && self->unclaimed == 0)
        start_tick(self);
    if (self->phase == PHASE_ANSWERS && self->owing == 0) {
        close_round(self);
        self->tick++;
        self->batch_is_whole = false;
        enter(self, PHASE_BATCH);
    }
}
