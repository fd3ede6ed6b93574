/* Checking an agent's answer, to a turn of the present or of a recap. */
#include <inttypes.h>

#include "broker/core/state.h"
#include "common/base/limits.h"

/* An answer counts whole or not at all, so every agent that it names is checked first. */
static bool may_answer(broker *self, sender from, const Wits__Answer *answer) {
    bool is_live = is_in_state(self, from.peer, PEER_LIVE);
    for (packed_reader piece = {.packed = answer->decisions}; packed_next(&piece);) {
        if (piece.agent >= self->seats.count || self->seats.items[piece.agent].peer != from.peer) {
            broker_refuse(self, from, REFUSAL(NOT_YOUR_SEAT),
                          "agent number %u is not on this connection", piece.agent);
            return false;
        }
        seat *named = &self->seats.items[piece.agent];
        turn_state turn = is_live ? named->turn : named->past_turn;
        if (turn == SEAT_ASLEEP) {
            broker_refuse(self, from, REFUSAL(EARLY), "%s has had no turn at tick %" PRIu64,
                          course_name_of(&self->now, piece.agent), answer->tick);
            return false;
        }
        if (turn == SEAT_ANSWERED || named->last_frame == self->frames) {
            broker_refuse(self, from, REFUSAL(REPEATED), "%s has answered tick %" PRIu64 " already",
                          course_name_of(&self->now, piece.agent), answer->tick);
            return false;
        }
        named->last_frame = self->frames;
    }
    return true;
}

/* NULL if the decision is empty or refused. A recap does not refuse it a second time. */
static Wits__Decision *read_decision(broker *self, sender from, course *in, uint32_t agent,
                                     slice bytes) {
    if (bytes.size == 0)
        return NULL;
    error err = {"it is not a Decision"};
    bool is_oversized = bytes.size > MAX_DECISION_BYTES;
    Wits__Decision *decision = course_read_decision(in, agent, bytes, &err);
    if (decision)
        return decision;
    const char *name = course_name_of(in, agent);
    if (in == &self->now && is_oversized)
        broker_refuse(self, from, REFUSAL(OVERSIZED),
                      "the decision of %s has %zu bytes, and the limit is %zu", name, bytes.size,
                      MAX_DECISION_BYTES);
    else if (in == &self->now)
        broker_refuse(self, from, REFUSAL(MALFORMED), "the decision of %s counts as empty: %s",
                      name, err.message);
    return NULL;
}

static void record_reply(broker *self, const packed_writer *decisions) {
    Wits__Packed packed = packed_view(decisions);
    Wits__Answer reply = WITS__ANSWER__INIT;
    reply.tick = self->now.tick;
    reply.decisions = &packed;
    put_out(self, OUTPUT_REPLY, &RECORD(REPLY, reply, &reply)->base);
}

static void take_decisions(broker *self, sender from, const Wits__Packed *decisions) {
    packed_writer precious = {0};
    for (packed_reader piece = {.packed = decisions}; packed_next(&piece);) {
        seat *answered = &self->seats.items[piece.agent];
        Wits__Decision *decision = read_decision(self, from, &self->now, piece.agent, piece.bytes);
        self->now.agents.items[piece.agent].decision = decision;
        answered->turn = SEAT_ANSWERED;
        self->owing--;
        if (decision && decision->n_messages > self->plan->quota) /* Its bounces tell the agent. */
            broker_refuse(self, (sender){.peer = from.peer}, REFUSAL(OVERSIZED),
                          "%s sent %zu messages in one tick, and all but the quota of %u bounce",
                          course_name_of(&self->now, piece.agent), decision->n_messages,
                          self->plan->quota);
        if (!answered->cohort->unrepeatable)
            continue;
        if (decision)
            wire_encode(&precious.joined, &decision->base);
        packed_close(&precious, piece.agent);
    }
    if (precious.agents.count > 0) {
        record_reply(self, &precious);
        barrier_offer_turns(self, from.peer);
    }
    packed_free(&precious);
}

void broker_take_answer(broker *self, sender from, const Wits__Answer *answer) {
    if (!packed_is_sound(answer->decisions) || !answer->decisions ||
        answer->decisions->n_agents == 0) {
        broker_refuse(self, from, REFUSAL(MALFORMED),
                      "the answer names no agent, or its columns disagree");
        return;
    }
    course *in = is_in_state(self, from.peer, PEER_RECAPPING) ? recap_course(self) : &self->now;
    if (!barrier_check_tick(self, from, "an answer", answer->tick, in->tick) ||
        !may_answer(self, from, answer))
        return;
    self->peers.items[from.peer].answered_at_ms = self->clock_ms;
    if (in == &self->now) {
        take_decisions(self, from, answer->decisions);
        return;
    }
    for (packed_reader piece = {.packed = answer->decisions}; packed_next(&piece);)
        recap_take_decision(self, piece.agent,
                            read_decision(self, from, in, piece.agent, piece.bytes));
    if (self->peers.items[from.peer].was_restored_wrongly)
        broker_start_afresh(self, from.peer);
}
