/* Checking an agent's answer, to a turn of the present or of a recap. */
#include <inttypes.h>

#include "broker/core/state.h"
#include "common/base/limits.h"

/* Its agent was removed as it thought, and the number may be another's by now. */
static inline bool is_forsaken(const broker *self, sender from, uint64_t tick, uint32_t agent) {
    if (!self->peers.items[from.peer].has_had_thoughts || agent >= self->seats.count)
        return false;
    const participant *known = &self->now.agents.items[agent];
    return is_in_state(self, from.peer, PEER_LIVE) &&
           (known->is_removed || self->seats.items[agent].is_removed || known->born_at > tick);
}

/* And the tick of that turn. */
static turn_state turn_of(const broker *self, const course *in, uint32_t agent, uint64_t *tick) {
    const seat *named = &self->seats.items[agent];
    const thought *own = course_thought_of(in, agent);
    *tick = own ? own->began_at : in->tick;
    return in != &self->now                     ? named->past_turn
           : !own                               ? named->turn
           : own->is_answered                   ? SEAT_ANSWERED
           : named->asked_until > own->began_at ? SEAT_OWING
                                                : SEAT_ASLEEP;
}

/* An answer counts whole or not at all, so every agent that it names is checked first. */
static bool may_answer(broker *self, sender from, const course *in, const Wits__Answer *answer) {
    for (packed_reader piece = {.packed = answer->decisions}; packed_next(&piece);) {
        if (is_forsaken(self, from, answer->tick, piece.agent))
            continue;
        bool is_own =
            piece.agent < self->seats.count && self->seats.items[piece.agent].peer == from.peer;
        uint64_t tick = in->tick;
        turn_state turn = is_own ? turn_of(self, in, piece.agent, &tick) : SEAT_ASLEEP;
        if (!barrier_check_tick(self, from, "an answer", answer->tick, tick))
            return false;
        if (!is_own) {
            broker_refuse(self, from, REFUSAL(NOT_YOUR_SEAT),
                          "agent number %u is not on this connection", piece.agent);
            return false;
        }
        seat *named = &self->seats.items[piece.agent];
        if (turn == SEAT_ASLEEP || is_in_state(self, from.peer, PEER_BEHIND)) {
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
static inline Wits__Decision *read_decision(broker *self, sender from, course *in, uint32_t agent,
                                            slice bytes) {
    if (bytes.size == 0)
        return NULL;
    error err;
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

static void record_answer(broker *self, output_kind kind, Wits__Record__KindCase which,
                          uint64_t tick, const packed_writer *decisions) {
    Wits__Packed packed = packed_view(decisions);
    Wits__Answer answer = WITS__ANSWER__INIT;
    answer.tick = tick;
    answer.decisions = &packed;
    if (packed.n_agents > 0)
        put_out(self, kind, &WIRE_ENVELOPE(Record, record, which, reply, &answer)->base);
}

static void take_decision(broker *self, uint32_t agent, Wits__Decision *decision) {
    seat *answered = &self->seats.items[agent];
    thought *own = course_thought_of(&self->now, agent);
    if (own)
        thought_answer(own, decision);
    else
        self->now.agents.items[agent].decision = decision;
    self->owing -= answered->turn == SEAT_OWING;
    answered->turn = own ? SEAT_ASLEEP : SEAT_ANSWERED;
    if (decision && decision->n_messages > self->plan->quota) /* Its bounces tell the agent. */
        broker_refuse(self, (sender){.peer = answered->peer}, REFUSAL(OVERSIZED),
                      "%s sent %zu messages in one tick, and all but the quota of %u bounce",
                      course_name_of(&self->now, agent), decision->n_messages, self->plan->quota);
}

/* The round's record has them all. It comes too late for what cannot be asked for again, and for a
 * thought that a snapshot has seen the end of. */
static void take_decisions(broker *self, sender from, const Wits__Answer *answer) {
    packed_writer replies = {0};
    packed_writer thoughts = {0};
    bool is_precious = false;
    for (packed_reader piece = {.packed = answer->decisions}; packed_next(&piece);) {
        if (is_forsaken(self, from, answer->tick, piece.agent))
            continue;
        Wits__Decision *decision = read_decision(self, from, &self->now, piece.agent, piece.bytes);
        take_decision(self, piece.agent, decision);
        bool is_unrepeatable = self->seats.items[piece.agent].cohort->unrepeatable;
        packed_writer *kept = course_thought_of(&self->now, piece.agent) ? &thoughts
                              : is_unrepeatable                          ? &replies
                                                                         : NULL;
        is_precious |= is_unrepeatable;
        if (kept && decision)
            wire_encode(&kept->joined, &decision->base);
        if (kept)
            packed_close(kept, piece.agent);
    }
    record_answer(self, is_precious ? OUTPUT_REPLY : OUTPUT_RECORD, WITS__RECORD__KIND_THOUGHT,
                  answer->tick, &thoughts);
    record_answer(self, OUTPUT_REPLY, WITS__RECORD__KIND_REPLY, answer->tick, &replies);
    if (replies.agents.count > 0 && !self->peers.items[from.peer].is_concurrent)
        barrier_offer_turns(self, from.peer);
    packed_free(&replies);
    packed_free(&thoughts);
}

void broker_take_answer(broker *self, sender from, const Wits__Answer *answer) {
    if (!packed_is_sound(answer->decisions) || !answer->decisions ||
        answer->decisions->n_agents == 0) {
        broker_refuse(self, from, REFUSAL(MALFORMED),
                      "the answer names no agent, or its columns disagree");
        return;
    }
    course *in = is_in_state(self, from.peer, PEER_RECAPPING) ? recap_course(self) : &self->now;
    if (!may_answer(self, from, in, answer))
        return;
    self->peers.items[from.peer].answered_at_ms = self->clock_ms;
    if (in == &self->now) {
        take_decisions(self, from, answer);
        return;
    }
    for (packed_reader piece = {.packed = answer->decisions}; packed_next(&piece);)
        recap_take_decision(self, piece.agent,
                            read_decision(self, from, in, piece.agent, piece.bytes));
    if (self->peers.items[from.peer].was_restored_wrongly)
        broker_start_afresh(self, from.peer);
}
