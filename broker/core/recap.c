/* Bringing restarted processes back to the present. A second course is run through the journal,
 * from the last snapshot if it can be. It yields the very turns and moves of the past, and what
 * comes back is only compared: the journal's decisions stand. Where the journal omits percepts, the
 * world lives its past again too, and supplies them. */
#include <inttypes.h>

#include "broker/core/state.h"
#include "common/base/limits.h"
#include "common/base/text.h"

struct recap {
    course past;
    uint64_t snapshot_tick; /* Where those who are restored come in. */
    batch_values journalled;
    const Wits__Batch *chunk; /* While it waits for the world's own account of its tick. */

    const Wits__Round *round; /* While its turns are out. */
    slice *decided;           /* By agent, from that round. */
    size_t owing;
    VEC(buffer) told; /* By peer: an encoded Past that is yet to be sent. */
    buffer scratch;
};

course *recap_course(const broker *self) {
    return &self->recap->past;
}

void recap_free(broker *self) {
    struct recap *recap = self->recap;
    if (!recap)
        return;
    course_free(&recap->past);
    batch_values_free(&recap->journalled);
    free(recap->decided);
    vec_each (past, &recap->told)
        vec_free(past);
    vec_free(&recap->told);
    vec_free(&recap->scratch);
    free(recap);
    self->recap = NULL;
}

/* Returns whether it has recalled the world, so that its past begins no later than anyone's. */
static bool recall_world(broker *self) {
    bool from_the_start = false;
    vec_each (each, &self->peers)
        from_the_start |= each->state == PEER_BEHIND && !each->is_restored;
    const peer *world = &self->peers.items[self->world];
    if (!self->now.has_omissions ||
        (world->state == PEER_BEHIND && !(world->is_restored && from_the_start)))
        return false;
    broker_recall(self, self->world);
    self->processes.items[world_ticket(self)].skips_snapshot = from_the_start;
    return true;
}

static bool begin(broker *self, error *err) {
    if (recall_world(self))
        return true;
    struct recap *recap = self->recap = memory_new(1, sizeof *recap);
    course_init(&recap->past, self->plan);
    recap->decided = memory_new(self->seats.count, sizeof *recap->decided);
    vec_extend(&recap->told, self->peers.count);
    size_t restored = 0;
    vec_each (each, &self->peers) {
        if (each->state != PEER_BEHIND)
            continue;
        each->state = PEER_RECAPPING;
        restored += each->is_restored;
    }
    bool all_are_restored = restored == self->behind;
    self->behind = 0;
    const Wits__Seal *seal = self->store.seal(self->store.context);
    uint64_t journal_start = seal ? seal->journal_start : 0;
    if (restored > 0 && !seal)
        return fail(err, "the last snapshot has gone from the run's folder");
    if (restored > 0) {
        const Wits__Checkpoint *checkpoint = snapshot_read_checkpoint(self, err);
        if (!checkpoint || (all_are_restored && !course_restore(&recap->past, checkpoint, err)))
            return false;
        recap->snapshot_tick = checkpoint->tick;
        if (!snapshot_hand_out(self, seal, recap->snapshot_tick, err))
            return false;
    }
    return self->store.open_journal(self->store.context, all_are_restored ? journal_start : 0, err);
}

static uint64_t first_tick_of(const broker *self, uint32_t index) {
    return self->peers.items[index].is_restored ? self->recap->snapshot_tick : 0;
}

static bool takes_part(const broker *self, uint32_t index) {
    return is_in_state(self, index, PEER_RECAPPING) &&
           self->recap->past.tick >= first_tick_of(self, index);
}

/* A restored world has sent the batch of the snapshot's tick already. */
static bool world_retells(const broker *self) {
    return takes_part(self, self->world) && (!self->peers.items[self->world].is_restored ||
                                             self->recap->past.tick > self->recap->snapshot_tick);
}

bool recap_awaits_world(const broker *self) {
    const struct recap *recap = self->recap;
    return recap && !recap->round && (recap->chunk || recap->past.batch_is_whole) &&
           world_retells(self) && !self->retold.is_whole;
}

bool recap_has_work(const broker *self) {
    return self->recap && self->recap->owing == 0 && !recap_awaits_world(self);
}

void recap_expect_batch(broker *self, uint64_t tick) {
    batch_values_clear(&self->retold);
    packed_clear(&self->retold_percepts);
    self->retold_tick = tick;
}

void recap_take_batch(broker *self, sender from, const Wits__Batch *batch) {
    if (!barrier_check_tick(self, from, "a batch", batch->tick, self->retold_tick))
        return;
    if (self->retold.is_whole || !packed_is_sound(batch->percepts)) {
        broker_refuse(self, from, REFUSAL(MALFORMED),
                      "the batch is whole already, or its columns disagree");
        return;
    }
    batch_values_add(&self->retold,
                     wire_copy(&self->frame_memory, &batch->base)); /* With its events. */
    for (packed_reader piece = {.packed = batch->percepts}; packed_next(&piece);)
        packed_add_bytes(&self->retold_percepts, piece.agent, piece.bytes);
}

void recap_excuse(broker *self, uint32_t agent) {
    turn_state *turn = &self->seats.items[agent].past_turn;
    if (*turn == SEAT_OWING)
        self->recap->owing--;
    *turn = SEAT_ASLEEP;
}

void recap_take_decision(broker *self, uint32_t agent, Wits__Decision *decision) {
    struct recap *recap = self->recap;
    seat *decider = &self->seats.items[agent];
    decider->past_turn = SEAT_ANSWERED;
    recap->owing--;
    recap->scratch.count = 0;
    if (decision) {
        if (!course_thought_of(&recap->past, agent)) /* That is kept as it came. */
            course_stamp(&recap->past, agent, decision);
        wire_encode(&recap->scratch, &decision->base);
    }
    if (slice_equal(buffer_slice(&recap->scratch), recap->decided[agent]) ||
        names_find(&self->diverged, course_name_of(&self->now, agent)) != NONE)
        return;
    if (broker_can_start_afresh(self, decider->peer))
        self->peers.items[decider->peer].was_restored_wrongly = true;
    else
        broker_record_incident(self, INCIDENT(DIVERGED), course_name_of(&self->now, agent),
                               "decided otherwise at tick %" PRIu64
                               " when it was fed its past; draw only from its "
                               "seat's random stream, or give it `deterministic: false`",
                               recap->past.tick);
}

static void send_past(broker *self, uint32_t to) {
    buffer *encoded = &self->recap->told.items[to];
    if (encoded->count > 0)
        send_frame(
            self, peer_address(self, to),
            FROM_BROKER(PAST, past, wire_decode(&self->frame_memory, past, buffer_slice(encoded))));
    encoded->count = 0;
}

static Wits__Packed *packed_alone(arena *memory, uint32_t agent, slice bytes) {
    Wits__Packed *packed = wire_new(memory, packed);
    wire_append(memory, packed, agents, agent);
    wire_append(memory, packed, lengths, (uint32_t)bytes.size);
    packed->joined = wire_bytes(bytes);
    return packed;
}

static void tell(broker *self, const course *of, uint32_t agent, slice decision) {
    struct recap *recap = self->recap;
    uint32_t to = self->seats.items[agent].peer;
    recap->scratch.count = 0;
    course_write_percept(of, agent, &recap->scratch);
    Wits__PastTurn *turn = wire_new(&self->frame_memory, past_turn);
    turn->tick = course_thought_of(of, agent) ? course_thought_of(of, agent)->began_at : of->tick;
    turn->percepts = packed_alone(&self->frame_memory, agent, buffer_slice(&recap->scratch));
    turn->decisions = packed_alone(&self->frame_memory, agent, decision);
    Wits__Past past = WITS__PAST__INIT;
    wire_append(&self->frame_memory, &past, turns, turn);
    wire_encode(&recap->told.items[to], &past.base);
    if (recap->told.items[to].count >= FRAME_CHUNK_BYTES)
        send_past(self, to);
}

static void hand_out_past_turns(broker *self, const Wits__Round *round) {
    struct recap *recap = self->recap;
    recap->round = round;
    course_open_turns(&recap->past);
    vec_each (agent, &recap->past.awake)
        recap->decided[*agent] = (slice){0};
    for (packed_reader piece = {.packed = packed_is_sound(round->decisions) ? round->decisions
                                                                            : NULL};
         packed_next(&piece);)
        if (piece.agent < self->seats.count)
            recap->decided[piece.agent] = piece.bytes;
    vec_each (agent, &recap->past.awake) {
        seat *woken = &self->seats.items[*agent];
        if (woken->born_at != recap->past.agents.items[*agent].born_at)
            continue; /* One who had its number before. */
        if (takes_part(self, woken->peer) && woken->cohort->unrepeatable) {
            tell(self, &recap->past, *agent, recap->decided[*agent]);
        } else if (takes_part(self, woken->peer)) {
            woken->past_turn = SEAT_OWING;
            recap->owing++;
            barrier_add_to_turn(self, &recap->past, *agent);
        }
    }
    barrier_send_turns(self, recap->past.tick);
}

/* Each is fed where the journal has its answer, which is once unless it had to be asked again. */
static bool hand_out_past_thoughts(broker *self, const Wits__Answer *answer, error *err) {
    struct recap *recap = self->recap;
    if (answer->tick == recap->past.tick && recap->past.batch_is_whole)
        course_open_turns(&recap->past);
    for (packed_reader piece = {.packed = packed_is_sound(answer->decisions) ? answer->decisions
                                                                             : NULL};
         packed_next(&piece);) {
        const thought *own = course_thought_of(&recap->past, piece.agent);
        seat *thinker = own && !own->is_answered && piece.agent < self->seats.count
                            ? &self->seats.items[piece.agent]
                            : NULL;
        if (!thinker || thinker->born_at != recap->past.agents.items[piece.agent].born_at ||
            !is_in_state(self, thinker->peer, PEER_RECAPPING) ||
            own->began_at < first_tick_of(self, thinker->peer))
            continue;
        recap->decided[piece.agent] = piece.bytes;
        if (thinker->cohort->unrepeatable) {
            tell(self, &recap->past, piece.agent, piece.bytes);
        } else {
            thinker->past_turn = SEAT_OWING;
            recap->owing++;
            barrier_send_thought(self, &recap->past, piece.agent);
        }
    }
    return course_repeat_thoughts(&recap->past, answer, err);
}

static bool close_past_round(broker *self, error *err) {
    struct recap *recap = self->recap;
    bool is_for_world = takes_part(self, self->world);
    vec_each (agent, &recap->past.awake)
        self->seats.items[*agent].past_turn = SEAT_ASLEEP;
    if (!course_repeat_round(&recap->past, recap->round, err))
        return false;
    recap->round = NULL;
    batch_values_clear(&recap->journalled);
    if (is_for_world) {
        send_frame(self, peer_address(self, self->world),
                   FROM_BROKER(MOVES, moves, &recap->past.moves));
        recap_expect_batch(self, recap->past.tick);
    }
    return true;
}

/* A world that has left its own past cannot carry the run on. */
static bool check_world(const broker *self, error *err) {
    const char *part =
        world_retells(self) ? batch_values_differ(&self->retold, &self->recap->journalled) : NULL;
    return !part ||
           fail(err,
                "the world was fed its past, and gave other %s for tick %" PRIu64 " than before",
                part, self->recap->past.tick);
}

static bool take_chunk(broker *self, error *err) {
    struct recap *recap = self->recap;
    Wits__Packed rest = packed_view(&self->retold_percepts);
    packed_take(&rest, recap->past.awake.count); /* Those of the chunks before. */
    const Wits__Batch *chunk = batch_with_percepts(&self->frame_memory, recap->chunk, &rest);
    recap->chunk = NULL;
    if (!chunk)
        return fail(err,
                    "the world was fed its past, and gave other percepts for tick %" PRIu64
                    " than before",
                    recap->past.tick);

    if (world_retells(self))
        batch_values_add(&recap->journalled, chunk);
    return course_repeat_batch(&recap->past, chunk, err);
}

static bool take_record(broker *self, error *err) {
    struct recap *recap = self->recap;
    const Wits__Record *next = self->store.read(self->store.context, err);
    if (!next)
        return *err->message
                   ? false
                   : fail(err, "the journal ends before tick %" PRIu64 " does", recap->past.tick);
    if (next->kind_case == WITS__RECORD__KIND_ROUND && recap->past.agents.count > self->seats.count)
        return fail(err, "the journal has agents that this run never had");
    if (next->kind_case == WITS__RECORD__KIND_ROUND)
        hand_out_past_turns(self, next->round);
    if (next->kind_case == WITS__RECORD__KIND_THOUGHT)
        return hand_out_past_thoughts(self, next->thought, err);
    recap->chunk = next->kind_case == WITS__RECORD__KIND_BATCH ? next->batch : NULL;
    return true;
}

/* A reply of the present tick is as final as one of the past. */
static void tell_of_replies(broker *self, uint32_t index) {
    buffer decided = {0};
    vec_each (agent, &self->peers.items[index].seats) {
        const Wits__Decision *decision = self->now.agents.items[*agent].decision;
        decided.count = 0;
        if (decision)
            wire_encode(&decided, &decision->base);
        if (self->seats.items[*agent].turn == SEAT_ANSWERED)
            tell(self, &self->now, *agent, buffer_slice(&decided));
    }
    vec_free(&decided);
}

/* One that was answered on the present tick lies beyond what the recap has read. */
static void catch_up_on_thought(broker *self, uint32_t agent) {
    const seat *thinker = &self->seats.items[agent];
    thought *own = course_thought_of(&self->now, agent);
    const thought *read = course_thought_of(&self->recap->past, agent);
    if (!own || !own->is_answered || own->began_at < first_tick_of(self, thinker->peer) ||
        (read && read->is_answered && read->began_at == own->began_at))
        return;
    if (thinker->cohort->unrepeatable) {
        tell(self, &self->now, agent, buffer_slice(&own->decision));
        return;
    }
    own->is_answered = false;
    if (self->phase == PHASE_ANSWERS &&
        ids_include(self->now.due.items, self->now.due.count, agent))
        barrier_await_thought(self, agent);
}

static bool holds_unrepeatable_seat(const broker *self, uint32_t index) {
    vec_each (agent, &self->peers.items[index].seats)
        if (self->seats.items[*agent].cohort->unrepeatable)
            return true;
    return false;
}

static void supply_present_percepts(broker *self) {
    vec_each (agent, &self->now.awake) {
        slice percept = self->recap->past.agents.items[*agent].percept;
        self->now.agents.items[*agent].percept =
            slice_copy(&self->now.tick_memory, percept.bytes, percept.size);
    }
    self->lacks_percepts = false;
}

static void finish(broker *self) {
    if (self->lacks_percepts)
        supply_present_percepts(self);
    for (uint32_t index = 0; index < self->peers.count; index++) {
        if (!is_in_state(self, index, PEER_RECAPPING))
            continue;
        if (process_of(self, index)->strikes > 0)
            broker_record_incident(self, INCIDENT(RECOVERED), peer_name(self, index),
                                   "is back, from %s and the journal",
                                   self->peers.items[index].is_restored
                                       ? arena_format(&self->frame_memory,
                                                      "its snapshot of tick %" PRIu64,
                                                      self->recap->snapshot_tick)
                                       : "its start");
        tell_of_replies(self, index);
        vec_each (agent, &self->peers.items[index].seats)
            catch_up_on_thought(self, *agent);
        if (holds_unrepeatable_seat(self, index))
            broker_record_incident(self, INCIDENT(REMINDED), peer_name(self, index),
                                   "is told its past, and not asked again");
        send_past(self, index);
        barrier_go_live(self, index);
    }
    recap_free(self);
}

static bool has_caught_up(const broker *self) {
    const course *past = &self->recap->past;
    bool world_is_behind = is_in_state(self, self->world, PEER_RECAPPING) &&
                           self->now.batch_is_whole && !past->batch_is_whole;
    return past->tick == self->now.tick && !world_is_behind;
}

/* Those who have had a part of their past cannot be given it from the start. */
static void call_off(broker *self) {
    for (uint32_t index = 0; index < self->peers.count; index++)
        if (is_in_state(self, index, PEER_RECAPPING))
            broker_recall(self, index);
    recap_free(self);
}

static bool step(broker *self, error *err) {
    renew_deadlines(self);
    if (self->now.has_omissions && !is_in_state(self, self->world, PEER_RECAPPING)) {
        call_off(self);
        return true;
    }
    if (self->recap->chunk)
        return take_chunk(self, err);
    /* It finishes in the step that sends the last moves, as the batch for those is a live one. */
    if (self->recap->round ? !close_past_round(self, err)
                           : self->recap->past.batch_is_whole && !check_world(self, err))
        return false;
    if (!has_caught_up(self))
        return take_record(self, err);
    finish(self);
    return true;
}

void recap_advance(broker *self) {
    error err = {{0}};
    bool well = true;
    for (size_t steps = 0; well && self->phase != PHASE_OVER; steps++) {
        /* One recap serves all who are expected. */
        if (!self->recap && self->behind > 0 && self->vacant == 0)
            well = begin(self, &err);
        else if (steps < RECORDS_PER_EVENT && recap_has_work(self))
            well = step(self, &err);
        else
            break;
    }
    if (!well)
        broker_close_run(self, ENDING(FAILED), err.message);
}
