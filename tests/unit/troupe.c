#include "troupe.h"

static Wits__Welcome *welcome_for(troupe *self, uint32_t first) {
    const scenario *plan = self->plan;
    arena *memory = &self->memory;
    Wits__Welcome *welcome = wire_new(memory, welcome);
    welcome->types = plan->plan->types;
    welcome->n_types = plan->plan->n_types;
    vec_each (cohort, &plan->cohorts)
        wire_append(memory, welcome, profiles, cohort->seats->profile);
    for (uint32_t agent = first; agent < plan->agents.count && agent - first < self->per_process;
         agent++) {
        Wits__Seat *seat = wire_new(memory, seat);
        seat->agent = agent;
        seat->name = wire_text(plan->agents.items[agent].name);
        seat->profile = plan->agents.items[agent].cohort;
        seat->random_state = random_for(plan->plan->seed, seat->name).state;
        wire_append(memory, welcome, seats, seat);
    }
    return welcome;
}

static void end_processes(troupe *self) {
    vec_each (process, &self->processes) {
        host_destroy(process->host);
        builtin_commons_destroy(process->commons);
    }
    vec_free(&self->processes);
    arena_free(&self->memory);
}

void troupe_repack(troupe *self, const knowledge_base *base, uint32_t per_process) {
    end_processes(self);
    self->per_process = per_process;
    vec_extend(&self->processes, (self->plan->agents.count + per_process - 1) / per_process);
    uint32_t first = 0;
    vec_each (process, &self->processes) {
        process->commons = builtin_commons_new(base, false);
        process->kind = builtin_kind(process->commons);
        process->host = host_new(&process->kind, welcome_for(self, first));
        first += per_process;
    }
}

static bool step_world(troupe *self, const Wits__Moves *moves, error *err) {
    const Wits__Batch *batch = world_step(self->core, moves, err);
    if (!batch)
        return false;
    self->tick = batch->tick;
    self->batch.count = 0;
    wire_encode(&self->batch, &batch->base);
    return true;
}

void troupe_open(troupe *self, scenario *plan, const knowledge_base *base, uint32_t per_process) {
    error err;
    *self = (troupe){plan, commonsense_new(base),
                     .messages_sent = memory_new(plan->agents.count, sizeof(uint64_t))};
    commonsense_define(self->sense, plan->plan->types, plan->plan->n_types, &(size_t){0}, &err);
    self->core = world_new(plan, commonsense_taxonomy(self->sense));
    troupe_repack(self, base, per_process);
    step_world(self, NULL, &err);
}

void troupe_close(troupe *self) {
    end_processes(self);
    world_destroy(self->core);
    commonsense_destroy(self->sense);
    scenario_destroy(self->plan);
    free(self->messages_sent);
    vec_free(&self->batch);
    packed_free(&self->decisions);
    packed_free(&self->moves);
    packed_free(&self->turn);
    arena_free(&self->tick_memory);
}

static void add_piece(packed_writer *out, const packed_reader *piece) {
    buffer_add(&out->joined, piece->bytes.bytes, piece->bytes.size);
    packed_close(out, piece->agent);
}

static bool keep_pieces(void *out, const Wits__ToBroker *frame, error *err) {
    (void)err;
    bool is_answer = frame->kind_case == WITS__TO_BROKER__KIND_ANSWER;
    for (packed_reader piece = {.packed = is_answer ? frame->answer->decisions
                                                    : frame->snapshot->states};
         packed_next(&piece);)
        add_piece(out, &piece);
    return true;
}

/* Sends each process its share of the pieces, through the frame that holds `*share`. */
static bool hand_out(troupe *self, const Wits__Packed *all, const Wits__FromBroker *frame,
                     Wits__Packed *share, error *err) {
    for (packed_reader piece = {.packed = all}; packed_next(&piece);) {
        uint32_t process = piece.agent / self->per_process;
        add_piece(&self->turn, &piece);
        if (piece.index < all->n_agents && all->agents[piece.index] / self->per_process == process)
            continue;
        *share = packed_view(&self->turn);
        bool well = host_handle(self->processes.items[process].host, frame, keep_pieces,
                                &self->decisions, err);
        packed_clear(&self->turn);
        if (!well)
            return false;
    }
    return true;
}

static void add_move(troupe *self, const packed_reader *piece) {
    Wits__Decision *move = wire_decode(&self->tick_memory, decision, piece->bytes);
    size_t spoken = 0;
    for (size_t i = 0; i < move->n_messages; i++) {
        Wits__Message *message = move->messages[i];
        message->sender = wire_text(self->plan->agents.items[piece->agent].name);
        message->id = ++self->messages_sent[piece->agent];
        if (message->channel == WITS__CHANNEL__CHANNEL_SPEECH)
            move->messages[spoken++] = message;
    }
    move->n_messages = spoken;
    move->n_notes = 0;
    packed_add(&self->moves, piece->agent, &move->base);
}

bool troupe_tick(troupe *self, error *err) {
    arena_reset(&self->tick_memory);
    packed_clear(&self->decisions);
    packed_clear(&self->moves);
    const Wits__Batch *batch = wire_decode(&self->tick_memory, batch, buffer_slice(&self->batch));
    Wits__Packed share;
    Wits__Turn turn = WITS__TURN__INIT;
    turn.tick = self->tick;
    turn.percepts = &share;
    if (!hand_out(self, batch->percepts, FROM_BROKER(TURN, turn, &turn), &share, err))
        return false;
    Wits__Packed decisions = packed_view(&self->decisions);
    for (packed_reader piece = {.packed = &decisions}; packed_next(&piece);)
        add_move(self, &piece);
    decisions = packed_view(&self->moves);
    Wits__Moves moves = WITS__MOVES__INIT;
    moves.tick = self->tick;
    moves.decisions = &decisions;
    return step_world(self, &moves, err);
}

void troupe_save(troupe *self, troupe_snapshot *out) {
    out->tick = self->tick;
    out->world.count = 0;
    world_save(self->core, &out->world);
    packed_clear(&out->agents);
    Wits__SnapshotRequest request = WITS__SNAPSHOT_REQUEST__INIT;
    vec_each (process, &self->processes)
        host_handle(process->host, FROM_BROKER(SNAPSHOT_REQUEST, snapshot_request, &request),
                    keep_pieces, &out->agents, &(error){{0}});
}

bool troupe_restore(troupe *self, const troupe_snapshot *saved, error *err) {
    world_destroy(self->core);
    self->core = world_restore(self->plan, commonsense_taxonomy(self->sense),
                               buffer_slice(&saved->world), err);
    Wits__Packed states = packed_view(&saved->agents);
    Wits__Packed share;
    Wits__Snapshot snapshot = WITS__SNAPSHOT__INIT;
    snapshot.tick = saved->tick;
    snapshot.states = &share;
    return self->core &&
           hand_out(self, &states, FROM_BROKER(RESTORE, restore, &snapshot), &share, err);
}

void troupe_snapshot_free(troupe_snapshot *self) {
    vec_free(&self->world);
    packed_free(&self->agents);
}
