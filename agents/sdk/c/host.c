#include "agents/sdk/c/host.h"

#include <endian.h>
#include <inttypes.h>

agent_host *host_new(const wits_agent_kind *kind, const Wits__Welcome *welcome) {
    agent_host *self = memory_new(1, sizeof *self);
    *self = (agent_host){kind, welcome, .agents = memory_new(welcome->n_seats, sizeof(wits_agent))};
    for (size_t i = 0; i < welcome->n_seats; i++)
        self->agents[i] = (wits_agent){self, welcome->seats[i],
                                       .counters.random = {welcome->seats[i]->random_state}};
    return self;
}

static void stop_agent(wits_agent *agent) {
    if (agent->started && agent->host->kind->stop)
        agent->host->kind->stop(agent->state);
    agent->started = false;
}

void host_destroy(agent_host *self) {
    if (!self)
        return;
    for (size_t i = 0; i < self->welcome->n_seats; i++)
        stop_agent(&self->agents[i]);
    free(self->agents);
    arena_free(&self->step_memory);
    packed_free(&self->out);
    free(self);
}

static int compare_with_agent(const void *number, const void *agent) {
    return COMPARE(*(const uint32_t *)number, ((const wits_agent *)agent)->seat->agent);
}

/* Makes the host ready for a call into this agent's code. NULL if the agent is not here. */
static wits_agent *begin_call(agent_host *self, uint32_t number, error *err) {
    arena_reset(&self->step_memory);
    wits__decision__init(&self->decision);
    size_t count = self->welcome->n_seats;
    /* Seats are usually consecutive. */
    size_t likely = count ? number - self->agents[0].seat->agent : 0;
    if (likely < count && self->agents[likely].seat->agent == number)
        return &self->agents[likely];
    wits_agent *found = bsearch(&number, self->agents, count, sizeof *found, compare_with_agent);
    if (!found)
        error_set(err, "the broker named agent number %u, which is not in this process", number);
    return found;
}

static bool end_call(const agent_host *self, const wits_agent *agent, error *err) {
    return !*self->failure.message || fail(err, "%s failed at tick %" PRIu64 ": %s",
                                           agent->seat->name, self->tick, self->failure.message);
}

static bool step_agent(agent_host *self, uint32_t number, slice bytes, error *err) {
    static const Wits__Percept nothing_new = WITS__PERCEPT__INIT;
    wits_agent *agent = begin_call(self, number, err);
    if (!agent)
        return false;
    const Wits__Percept *percept =
        bytes.size ? wire_decode(&self->step_memory, percept, bytes) : &nothing_new;
    if (!percept)
        return fail(err, "the world sent %s a percept that is malformed", agent->seat->name);
    if (!agent->started && self->kind->start)
        agent->state = self->kind->start(agent, self->kind->shared);
    agent->started = true;
    if (!*self->failure.message)
        self->kind->step(agent, agent->state, percept);
    if (self->decided)
        wire_encode(&self->out.joined, &self->decision.base);
    self->decided = false;
    packed_close(&self->out, number);
    return end_call(self, agent, err);
}

static bool take_turn(agent_host *self, const Wits__Turn *turn, frame_sender *send, void *context,
                      error *err) {
    if (!packed_is_sound(turn->percepts))
        return fail(err, "the broker sent a turn that is malformed");
    self->tick = turn->tick;
    for (packed_reader piece = {.packed = turn->percepts}; packed_next(&piece);) {
        if (!step_agent(self, piece.agent, piece.bytes, err))
            return false;
        if (!packed_is_full(&self->out) && piece.index < turn->percepts->n_agents)
            continue;
        Wits__Packed decisions = packed_view(&self->out);
        Wits__Answer answer = WITS__ANSWER__INIT;
        answer.tick = turn->tick;
        answer.decisions = &decisions;
        if (!send(context, TO_BROKER(ANSWER, answer, &answer), err))
            return false;
        packed_clear(&self->out);
    }
    return true;
}

/* A state is the SDK's counters, little-endian, and then the agent's own bytes. */
enum { COUNTERS = 3 };

static bool send_snapshot(agent_host *self, uint64_t tick, frame_sender *send, void *context,
                          error *err) {
    Wits__Snapshot snapshot = WITS__SNAPSHOT__INIT;
    snapshot.tick = tick;
    snapshot.unsupported = !self->kind->save;
    for (wits_agent *agent = self->agents;
         self->kind->save && agent < self->agents + self->welcome->n_seats; agent++) {
        if (!agent->started)
            continue;
        uint64_t counters[COUNTERS] = {htole64(agent->counters.random.state),
                                       htole64(agent->counters.messages_sent),
                                       htole64(agent->counters.notes_made)};
        buffer_add(&self->out.joined, counters, sizeof counters);
        self->kind->save(agent, agent->state);
        packed_close(&self->out, agent->seat->agent);
    }
    Wits__Packed states = packed_view(&self->out);
    snapshot.states = &states;
    bool sent = send(context, TO_BROKER(SNAPSHOT, snapshot, &snapshot), err);
    packed_clear(&self->out);
    return sent;
}

static bool restore(agent_host *self, const Wits__Snapshot *snapshot, error *err) {
    if (!self->kind->restore || !packed_is_sound(snapshot->states))
        return fail(err, "this agent cannot restore the snapshot that the broker sent");
    self->tick = snapshot->tick;
    for (packed_reader piece = {.packed = snapshot->states}; packed_next(&piece);) {
        uint64_t counters[COUNTERS];
        wits_agent *agent = begin_call(self, piece.agent, err);
        if (!agent)
            return false;
        if (piece.bytes.size < sizeof counters)
            return fail(err, "the snapshot of %s is cut short", agent->seat->name);
        stop_agent(agent);
        memcpy(counters, piece.bytes.bytes, sizeof counters);
        agent->counters =
            (agent_counters){{le64toh(counters[0])}, le64toh(counters[1]), le64toh(counters[2])};
        agent->state =
            self->kind->restore(agent, self->kind->shared, piece.bytes.bytes + sizeof counters,
                                piece.bytes.size - sizeof counters);
        agent->started = true;
        if (!end_call(self, agent, err))
            return false;
    }
    return true;
}

bool host_handle(agent_host *self, const Wits__FromBroker *frame, frame_sender *send, void *context,
                 error *err) {
    switch (frame->kind_case) {
    case WITS__FROM_BROKER__KIND_TURN:
        return take_turn(self, frame->turn, send, context, err);
    case WITS__FROM_BROKER__KIND_SNAPSHOT_REQUEST:
        return send_snapshot(self, frame->snapshot_request->tick, send, context, err);
    case WITS__FROM_BROKER__KIND_RESTORE:
        return restore(self, frame->restore, err);
    default:
        return true;
    }
}
