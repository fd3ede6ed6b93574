#include "runner/simulation/local_agents.h"

static Wits__Welcome *make_welcome(local_agents *self, const scenario_spec *scenario) {
    arena *memory = &self->memory;
    Wits__Welcome *welcome = arena_take(memory, sizeof *welcome);
    *welcome = welcome_for(scenario->plan);
    for (uint32_t i = 0; i < self->cohort_count; i++)
        wire_append(memory, welcome, profiles,
                    scenario->cohorts.items[self->first_cohort + i].seats->profile);
    uint32_t first =
        self->cohort_count ? scenario->cohorts.items[self->first_cohort].first_agent : 0;
    for (uint32_t agent = first;
         agent < scenario->agents.count &&
         scenario->agents.items[agent].cohort - self->first_cohort < self->cohort_count;
         agent++) {
        Wits__Seat *seat = wire_new(memory, seat);
        seat->agent = agent;
        seat->name = wire_text(scenario->agents.items[agent].name);
        seat->profile = scenario->agents.items[agent].cohort - self->first_cohort;
        seat->random_state = random_for(scenario->plan->seed, seat->name).state;
        wire_append(memory, welcome, seats, seat);
    }
    for (packed_reader piece = {.packed = scenario->plan->heritages}; packed_next(&piece);)
        if (piece.agent - first < welcome->n_seats)
            welcome->seats[piece.agent - first]->heritage =
                wire_decode(memory, heritage, piece.bytes);
    return welcome;
}

static bool hold_frame(local_agents *self, const Wits__FromBroker *frame) {
    vec_push(&self->waiting, wire_clone(&frame->base));
    return true;
}

static void drop_frames(local_agents *self) {
    vec_each (frame, &self->waiting)
        wits__from_broker__free_unpacked(*frame, NULL);
    self->taken = self->waiting.count = 0;
}

const Wits__FromBroker *local_agents_take_frame(local_agents *self) {
    if (self->taken < self->waiting.count)
        return self->waiting.items[self->taken++];
    drop_frames(self);
    return NULL;
}

local_agents *local_agents_new(const scenario_spec *scenario, wits_agent_kind kind,
                               uint32_t first_cohort, uint32_t cohort_count) {
    local_agents *self = memory_new(1, sizeof *self);
    *self = (local_agents){first_cohort, cohort_count, .kind = kind};
    Wits__Welcome *welcome = make_welcome(self, scenario);
    if (kind.step)
        self->host = host_new(&self->kind, welcome);
    else
        hold_frame(self, FROM_BROKER(WELCOME, welcome, welcome));
    return self;
}

static void add_change(const local_agents *self, const course *now, uint32_t agent, bool is_new,
                       arena *memory, Wits__Cast *out) {
    const participant *changed = &now->agents.items[agent];
    if (!local_agents_hold(self, now, agent) || changed->is_removed == is_new)
        return;
    if (is_new) {
        wire_append(memory, out, seats, course_describe_seat(now, memory, agent));
        out->seats[out->n_seats - 1]->profile = changed->cohort - self->first_cohort;
    } else if (agent < now->first_born || changed->born_at < now->tick) {
        wire_append(memory, out, removed, agent);
    }
}

bool local_agents_follow(local_agents *self, const course *now, bool from_the_start, error *err) {
    arena memory = {0};
    Wits__Cast cast = WITS__CAST__INIT;
    for (uint32_t agent = 0; from_the_start && agent < now->agents.count; agent++)
        add_change(self, now, agent, agent >= now->first_born, &memory, &cast);
    for (size_t i = 0; !from_the_start && i < now->removed.count; i++)
        add_change(self, now, now->removed.items[i], false, &memory, &cast);
    for (size_t i = 0; !from_the_start && i < now->born.count; i++)
        add_change(self, now, now->born.items[i], true, &memory, &cast);
    for (size_t i = 0; !from_the_start && i < cast.n_removed; i++)
        wire_append(&memory, &cast, last_outcomes, now->agents.items[cast.removed[i]].last_outcome);
    bool is_followed =
        self->host ? host_handle(self->host, FROM_BROKER(CAST, cast, &cast), NULL, NULL, err)
                   : hold_frame(self, FROM_BROKER(CAST, cast, &cast));
    arena_free(&memory);
    return is_followed;
}

void local_agents_destroy(local_agents *self) {
    if (!self)
        return;
    host_destroy(self->host);
    drop_frames(self);
    vec_free(&self->waiting);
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
    if (!self->host)
        return percepts.n_agents == 0 || hold_frame(self, FROM_BROKER(TURN, turn, &turn));
    return host_handle(self->host, FROM_BROKER(TURN, turn, &turn), keep_pieces, decisions, err);
}

bool local_agents_save(local_agents *self, packed_writer *states, error *err) {
    if (!self->host)
        return fail(err, "open seats cannot be saved; give the entry a kind in `cast`");
    Wits__SnapshotRequest request = WITS__SNAPSHOT_REQUEST__INIT;
    request.tick = self->host->tick;
    vec_each (agent, &self->host->agents)
        if ((*agent)->seat && !host_offers_snapshots(&self->kind))
            return fail(err, "%s cannot be saved; give its kind `save` and `restore`",
                        (*agent)->seat->name);
    return host_handle(self->host, FROM_BROKER(SNAPSHOT_REQUEST, snapshot_request, &request),
                       keep_pieces, states, err);
}

bool local_agents_restore(local_agents *self, uint64_t tick, Wits__Packed states, error *err) {
    if (!self->host)
        return fail(err, "open seats cannot be restored; give the entry a kind in `cast`");
    Wits__Snapshot snapshot = WITS__SNAPSHOT__INIT;
    snapshot.tick = tick;
    snapshot.states = &states;
    return states.n_agents == 0 ||
           host_handle(self->host, FROM_BROKER(RESTORE, restore, &snapshot), NULL, NULL, err);
}
