#include "agents/sdk/c/host.h"

#include <endian.h>
#include <inttypes.h>

#include "common/base/limits.h"

/* How many of the agents have a lower number. Their numbers are usually consecutive. */
static inline size_t count_before(const agent_host *self, uint32_t number) {
    const uint32_t *numbers = self->numbers.items;
    size_t likely = self->numbers.count ? number - numbers[0] : 0;
    return likely < self->numbers.count && numbers[likely] == number
               ? likely
               : id_list_count_below(&self->numbers, number);
}

static inline wits_agent *find_agent(const agent_host *self, uint32_t number) {
    size_t at = count_before(self, number);
    wits_agent *found = at < self->agents.count ? self->agents.items[at] : NULL;
    return found && found->number == number && found->seat ? found : NULL;
}

static void add_seat(agent_host *self, const Wits__Seat *seat, bool owns_seat) {
    size_t at = count_before(self, seat->agent);
    if (at >= self->numbers.count || self->numbers.items[at] != seat->agent) {
        id_list_insert(&self->numbers, seat->agent);
        vec_push(&self->agents, NULL);
        memmove((void *)(self->agents.items + at + 1), (void *)(self->agents.items + at),
                (self->agents.count - 1 - at) * sizeof(wits_agent *));
        self->agents.items[at] = arena_take(&self->agent_memory, sizeof(wits_agent));
    }
    *self->agents.items[at] = (wits_agent){self,
                                           seat,
                                           seat->agent,
                                           seat->profile,
                                           .counters.random = {seat->random_state},
                                           .owns_seat = owns_seat};
}

agent_host *host_new(const wits_agent_kind *kind, const Wits__Welcome *welcome) {
    agent_host *self = memory_new(1, sizeof *self);
    *self = (agent_host){kind, welcome};
    for (size_t i = 0; i < welcome->n_profiles; i++)
        vec_push(&self->profiles, welcome->profiles[i]);
    for (size_t i = 0; i < welcome->n_seats; i++)
        add_seat(self, welcome->seats[i], false);
    return self;
}

void host_start_agent(wits_agent *agent) {
    const wits_agent_kind *kind = agent->host->kind;
    if (!agent->started && kind->start)
        agent->state = kind->start(agent, kind->shared);
    agent->started = true;
}

static void stop_agent(wits_agent *agent) {
    if (agent->started && agent->host->kind->stop)
        agent->host->kind->stop(agent->state);
    agent->started = false;
}

static void remove_agent(wits_agent *agent) {
    stop_agent(agent);
    if (agent->owns_seat)
        wits__seat__free_unpacked((Wits__Seat *)agent->seat, NULL);
    *agent = (wits_agent){agent->host, .number = agent->number};
}

void host_destroy(agent_host *self) {
    if (!self)
        return;
    vec_each (agent, &self->agents)
        remove_agent(*agent);
    vec_free(&self->agents);
    vec_free(&self->numbers);
    vec_free(&self->profiles);
    json_decref(self->parameters);
    arena_free(&self->agent_memory);
    arena_free(&self->step_memory);
    packed_free(&self->out);
    vec_free(&self->saved);
    free(self);
}

/* Makes the host ready for a call into this agent's code. NULL if the agent is not here. */
static inline wits_agent *begin_call(agent_host *self, uint32_t number, error *err) {
    arena_reset(&self->step_memory);
    self->decided = false;
    wits_agent *found = find_agent(self, number);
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
    host_start_agent(agent);
    if (!*self->failure.message)
        self->kind->step(agent, agent->state, percept);
    if (self->decided)
        wire_encode(&self->out.joined, &self->decision.base);
    packed_close(&self->out, number);
    return end_call(self, agent, err);
}

/* First the seat of an agent whose step is soon to come, and then the start of its state. */
ALWAYS_INLINE void prefetch_next(const agent_host *self, const packed_reader *piece) {
    enum { START_OF_STATE = 128, STATE_FOR_NEWS = 1024 };
    if (piece->index + PREFETCH_AHEAD >= piece->packed->n_agents)
        return;
    const uint32_t *next = piece->packed->agents + piece->index;
    size_t later = next[PREFETCH_AHEAD] - self->numbers.items[0];
    size_t sooner = next[PREFETCH_AHEAD / 2] - self->numbers.items[0];
    if (MAX(later, sooner) >= self->agents.count)
        return;
    memory_prefetch(self->agents.items[later], sizeof(wits_agent));
    if (piece->packed->lengths[piece->index + PREFETCH_AHEAD / 2] > 0)
        memory_prefetch(self->agents.items[sooner]->state, STATE_FOR_NEWS);
    else
        memory_prefetch(self->agents.items[sooner]->state, START_OF_STATE);
}

/* Each answer starts the deadline afresh for the agents that are left. */
static bool has_held_answers_long(const agent_host *self, double since) {
    const double longest_seconds = 0.02;
    return self->clock && self->clock() - since > longest_seconds;
}

static bool take_turn(agent_host *self, const Wits__Turn *turn, frame_sender *send, void *context,
                      error *err) {
    if (!packed_is_sound(turn->percepts))
        return fail(err, "the broker sent a turn that is malformed");
    self->tick = turn->tick;
    double answered_at =
        self->clock && turn->percepts && turn->percepts->n_agents > 1 ? self->clock() : 0;
    for (packed_reader piece = {.packed = turn->percepts}; packed_next(&piece);) {
        if (!step_agent(self, piece.agent, piece.bytes, err))
            return false;
        prefetch_next(self, &piece);
        if (!packed_is_full(&self->out) && piece.index < turn->percepts->n_agents &&
            !has_held_answers_long(self, answered_at))
            continue;
        answered_at = answered_at > 0 ? self->clock() : 0;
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

bool host_offers_snapshots(const wits_agent_kind *kind) {
    return kind->save && kind->restore;
}

/* Leaves the state in `self->saved`. */
static bool save_agent(agent_host *self, wits_agent *agent, error *err) {
    uint64_t counters[COUNTERS] = {htole64(agent->counters.random.state),
                                   htole64(agent->counters.messages_sent),
                                   htole64(agent->counters.notes_made)};
    begin_call(self, agent->number, err);
    self->saved.count = 0;
    buffer_add(&self->saved, counters, sizeof counters);
    self->kind->save(agent, agent->state);
    return end_call(self, agent, err);
}

static bool send_states(agent_host *self, bool more, frame_sender *send, void *context,
                        error *err) {
    Wits__Packed states = packed_view(&self->out);
    Wits__Snapshot snapshot = WITS__SNAPSHOT__INIT;
    snapshot.tick = self->tick;
    snapshot.unsupported = !host_offers_snapshots(self->kind);
    snapshot.states = &states;
    snapshot.more = more;
    bool sent = send(context, TO_BROKER(SNAPSHOT, snapshot, &snapshot), err);
    packed_clear(&self->out);
    return sent;
}

static bool send_snapshot(agent_host *self, uint64_t tick, frame_sender *send, void *context,
                          error *err) {
    self->tick = tick;
    for (size_t i = 0; host_offers_snapshots(self->kind) && i < self->agents.count; i++) {
        wits_agent *agent = self->agents.items[i];
        if (!agent->started)
            continue;
        if (!save_agent(self, agent, err))
            return false;
        for (size_t done = 0; done < self->saved.count;) {
            if (packed_is_full(&self->out) && !send_states(self, true, send, context, err))
                return false;
            size_t size = MIN(self->saved.count - done, FRAME_CHUNK_BYTES - self->out.joined.count);
            packed_add_bytes(&self->out, agent->number, (slice){self->saved.items + done, size});
            done += size;
        }
    }
    vec_free(&self->saved);
    return send_states(self, false, send, context, err);
}

static bool restore(agent_host *self, const Wits__Snapshot *snapshot, error *err) {
    if (!host_offers_snapshots(self->kind) || !packed_is_sound(snapshot->states))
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

static bool recall_agent(agent_host *self, uint32_t number, slice seen, slice decided, error *err) {
    wits_agent *agent = begin_call(self, number, err);
    if (!agent)
        return false;
    const Wits__Percept *percept = wire_decode(&self->step_memory, percept, seen);
    const Wits__Decision *decision = wire_decode(&self->step_memory, decision, decided);
    if (!percept || !decision)
        return fail(err, "the broker sent %s a past that is malformed", agent->seat->name);
    /* Only the decision counts: it already holds what `start` said and noted. */
    uint64_t messages_sent = agent->counters.messages_sent + decision->n_messages;
    uint64_t notes_made = agent->counters.notes_made;
    for (size_t i = 0; i < decision->n_notes; i++)
        notes_made = MAX(notes_made, decision->notes[i]->id);
    host_start_agent(agent);
    if (!*self->failure.message && self->kind->recall)
        self->kind->recall(agent, agent->state, self->tick, percept, decision);
    agent->counters.messages_sent = messages_sent;
    agent->counters.notes_made = notes_made;
    return end_call(self, agent, err);
}

static bool recall(agent_host *self, const Wits__Past *past, error *err) {
    for (size_t i = 0; i < past->n_turns; i++) {
        packed_reader seen = {.packed = past->turns[i]->percepts};
        packed_reader decided = {.packed = past->turns[i]->decisions};
        bool sound = packed_is_sound(seen.packed) && packed_is_sound(decided.packed);
        self->tick = past->turns[i]->tick;
        while (sound && packed_next(&seen)) {
            sound = packed_next(&decided) && decided.agent == seen.agent;
            if (sound && !recall_agent(self, seen.agent, seen.bytes, decided.bytes, err))
                return false;
        }
        if (!sound || packed_next(&decided))
            return fail(err, "the broker sent a past whose percepts and decisions disagree");
    }
    return true;
}

static bool change_cast(agent_host *self, const Wits__Cast *cast, error *err) {
    for (size_t i = 0; i < cast->n_removed; i++) {
        wits_agent *agent = begin_call(self, cast->removed[i], err);
        if (!agent)
            return false;
        remove_agent(agent);
    }
    for (size_t i = 0; i < cast->n_profiles; i++)
        vec_push(&self->profiles, wire_copy(&self->agent_memory, &cast->profiles[i]->base));
    for (size_t i = 0; i < cast->n_seats; i++) {
        if (cast->seats[i]->profile >= self->profiles.count ||
            find_agent(self, cast->seats[i]->agent))
            return fail(err, "the broker sent a seat that is taken, or has no profile");
        add_seat(self, wire_clone(&cast->seats[i]->base), true);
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
    case WITS__FROM_BROKER__KIND_CAST:
        return change_cast(self, frame->cast, err);
    case WITS__FROM_BROKER__KIND_PAST:
        return recall(self, frame->past, err);
    default:
        return true;
    }
}
