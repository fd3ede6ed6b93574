#include "runner/simulation/local_agents.h"

static Wits__Welcome *make_welcome(local_agents *self, const scenario_spec *scenario) {
    arena *memory = &self->memory;
    Wits__Welcome *welcome = wire_new(memory, welcome);
    welcome->n_types = scenario->plan->n_types;
    welcome->types = scenario->plan->types;
    vec_each (cohort, &scenario->cohorts)
        wire_append(memory, welcome, profiles, cohort->seats->profile);
    for (uint32_t agent = self->first; agent < self->first + self->count; agent++) {
        Wits__Seat *seat = wire_new(memory, seat);
        seat->agent = agent;
        seat->name = wire_text(scenario->agents.items[agent].name);
        seat->profile = scenario->agents.items[agent].cohort;
        seat->random_state = random_for(scenario->plan->seed, seat->name).state;
        wire_append(memory, welcome, seats, seat);
    }
    for (packed_reader piece = {.packed = scenario->plan->heritages}; packed_next(&piece);)
        if (piece.agent - self->first < self->count)
            welcome->seats[piece.agent - self->first]->heritage =
                wire_decode(memory, heritage, piece.bytes);
    return welcome;
}

local_agents *local_agents_new(const scenario_spec *scenario, wits_agent_kind kind, uint32_t first,
                               uint32_t count) {
    local_agents *self = memory_new(1, sizeof *self);
    *self = (local_agents){first, count, .kind = kind};
    self->host = host_new(&self->kind, make_welcome(self, scenario));
    return self;
}

void local_agents_destroy(local_agents *self) {
    if (!self)
        return;
    host_destroy(self->host);
    arena_free(&self->memory);
    free(self);
}

/* A large state comes in several pieces, which are joined. */
static bool keep_pieces(void *context, const Wits__ToBroker *frame, error *err) {
    (void)err;
    packed_writer *out = context;
    bool is_answer = frame->kind_case == WITS__TO_BROKER__KIND_ANSWER;
    packed_reader piece = {.packed =
                               is_answer ? frame->answer->decisions : frame->snapshot->states};
    while (packed_next(&piece)) {
        buffer_add(&out->joined, piece.bytes.bytes, piece.bytes.size);
        if (!is_answer && out->agents.count > 0 && *vec_last(&out->agents) == piece.agent)
            packed_extend(out);
        else
            packed_close(out, piece.agent);
    }
    return true;
}

bool local_agents_decide(local_agents *self, uint64_t tick, Wits__Packed percepts,
                         packed_writer *decisions, error *err) {
    Wits__Turn turn = WITS__TURN__INIT;
    turn.tick = tick;
    turn.percepts = &percepts;
    return host_handle(self->host, FROM_BROKER(TURN, turn, &turn), keep_pieces, decisions, err);
}

bool local_agents_save(local_agents *self, packed_writer *states, error *err) {
    Wits__SnapshotRequest request = WITS__SNAPSHOT_REQUEST__INIT;
    request.tick = self->host->tick;
    if (!host_offers_snapshots(&self->kind))
        return fail(err, "%s cannot be saved; give its kind `save` and `restore`",
                    self->host->welcome->seats[0]->name);
    return host_handle(self->host, FROM_BROKER(SNAPSHOT_REQUEST, snapshot_request, &request),
                       keep_pieces, states, err);
}

bool local_agents_restore(local_agents *self, uint64_t tick, Wits__Packed states, error *err) {
    Wits__Snapshot snapshot = WITS__SNAPSHOT__INIT;
    snapshot.tick = tick;
    snapshot.states = &states;
    return host_handle(self->host, FROM_BROKER(RESTORE, restore, &snapshot), NULL, NULL, err);
}
