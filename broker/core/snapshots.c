/* Gathering a snapshot, and handing one back. The run does not wait for it: each client answers the
 * request before it takes its next turn. */
#include "broker/core/state.h"
#include "common/base/limits.h"

static void seal_if_whole(broker *self) {
    if (self->snapshots_owed > 0 || self->snapshot_is_void)
        return;
    vec_sort(&self->saved, compare_ids);
    Wits__Seal seal = WITS__SEAL__INIT;
    seal.tick = self->snapshot_tick;
    seal.born = self->snapshot_numbers - self->now.first_born;
    seal.n_saved = self->saved.count;
    seal.saved = self->saved.items;
    put_out(self, OUTPUT_SEAL, &RECORD(SEAL, seal, &seal)->base);
}

static void ask_for_snapshot(broker *self, uint32_t index) {
    Wits__SnapshotRequest request = WITS__SNAPSHOT_REQUEST__INIT;
    /* The world has had its moves, and so will be a tick ahead of the agents. */
    request.tick = self->snapshot_tick - (index != self->world);
    send_frame(self, peer_address(self, index),
               FROM_BROKER(SNAPSHOT_REQUEST, snapshot_request, &request));
    self->peers.items[index].owes_snapshot = true;
    self->peers.items[index].snapshot_bytes = 0;
    self->peers.items[index].saving = id_list_copy(&self->peers.items[index].seats);
    self->snapshots_owed++;
}

/* One that keeps dying or hanging as it saves is no longer asked to. */
static bool can_save(const broker *self, uint32_t index) {
    enum { MAX_FAILED_SAVES = 2 };
    return is_in_state(self, index, PEER_LIVE) && self->peers.items[index].offers_snapshots &&
           process_of(self, index)->failed_saves < MAX_FAILED_SAVES;
}

void snapshot_begin_if_due(broker *self) {
    uint64_t period = self->plan->snapshot_ticks;
    self->snapshot_is_due |= period > 0 && self->now.tick % period == 0;
    if (!self->snapshot_is_due || self->snapshots_owed > 0)
        return;
    self->snapshot_is_due = self->snapshot_is_void = false;
    self->snapshot_tick = self->now.tick;
    self->snapshot_numbers = (uint32_t)self->now.agents.count;
    self->saved.count = 0;
    Wits__Checkpoint *checkpoint = course_save(&self->now, &self->frame_memory);
    checkpoint->tally = &self->closing;
    put_out(self, OUTPUT_CHECKPOINT, &RECORD(CHECKPOINT, checkpoint, checkpoint)->base);
    for (uint32_t index = 0; index < self->peers.count; index++)
        if (can_save(self, index))
            ask_for_snapshot(self, index);
    seal_if_whole(self);
}

static void settle_debt(broker *self, peer *debtor) {
    self->snapshots_owed -= debtor->owes_snapshot;
    debtor->owes_snapshot = false;
    vec_free(&debtor->saving);
}

void snapshot_forgive(broker *self, uint32_t index) {
    if (!self->peers.items[index].owes_snapshot)
        return;
    settle_debt(self, &self->peers.items[index]);
    seal_if_whole(self);
}

/* The last snapshot must stay as it is for the recovery that follows, so the new one is void. */
void snapshot_excuse(broker *self, uint32_t index) {
    self->snapshot_is_void = true;
    settle_debt(self, &self->peers.items[index]);
}

static bool holds_only_own_states(const broker *self, uint32_t index, const Wits__Packed *states) {
    const id_list *own = &self->peers.items[index].saving;
    if (!packed_is_sound(states))
        return false;
    for (packed_reader piece = {.packed = states}; packed_next(&piece);)
        if (index == self->world ? piece.agent != 0
                                 : !ids_include(own->items, own->count, piece.agent))
            return false;
    return true;
}

static void keep_states(broker *self, uint32_t index, const Wits__Snapshot *snapshot) {
    for (size_t i = 0; index == self->world && snapshot->states && i < snapshot->states->n_agents;
         i++)
        snapshot->states->agents[i] = self->snapshot_numbers;
    if (!self->snapshot_is_void)
        put_out(self, OUTPUT_SNAPSHOT,
                &RECORD(SNAPSHOT, snapshot, (Wits__Snapshot *)snapshot)->base);
    if (snapshot->more)
        return;
    if (index == self->world)
        vec_push(&self->saved, self->snapshot_numbers);
    vec_each (agent, &self->peers.items[index].saving)
        vec_push(&self->saved, *agent);
}

void snapshot_receive(broker *self, sender from, const Wits__Snapshot *snapshot) {
    peer *debtor = &self->peers.items[from.peer];
    if (!debtor->owes_snapshot) {
        broker_refuse(self, from, REFUSAL(EARLY), "no snapshot was asked for");
        return;
    }
    /* A small frame counts as a large one, so that a trickle cannot hold off a deadline for ever.
     */
    debtor->snapshot_bytes += MAX(snapshot->states ? snapshot->states->joined.len : 0, MIB);
    debtor->offers_snapshots = false;
    if (!holds_only_own_states(self, from.peer, snapshot->states))
        broker_refuse(self, from, REFUSAL(MALFORMED),
                      "the snapshot's columns disagree, or it names another's seat");
    else if (debtor->snapshot_bytes > MAX_SNAPSHOT_BYTES)
        broker_refuse(self, from, REFUSAL(OVERSIZED), "the snapshot has more than %zu MiB",
                      MAX_SNAPSHOT_BYTES / MIB);
    else
        debtor->offers_snapshots = !snapshot->unsupported;
    if (debtor->offers_snapshots)
        keep_states(self, from.peer, snapshot);
    renew_deadlines(self); /* Saving is no part of a turn. */
    if (snapshot->more && debtor->offers_snapshots)
        return;
    process_of(self, from.peer)->failed_saves = 0;
    settle_debt(self, debtor);
    seal_if_whole(self);
}

/* The number of the world's state. */
static uint32_t world_number(const broker *self, const Wits__Seal *seal) {
    return self->now.first_born + seal->born;
}

/* Whatever the snapshot holds under its number is another's. */
static bool was_born_since(const broker *self, const Wits__Seal *seal, uint32_t agent) {
    return agent >= self->now.first_born && self->seats.items[agent].born_at >= seal->tick;
}

bool snapshot_can_restore(const broker *self, uint32_t index) {
    const Wits__Seal *seal = self->store.seal(self->store.context);
    if (!seal || !self->peers.items[index].offers_snapshots ||
        process_of(self, index)->skips_snapshot)
        return false;
    bool is_saved =
        index != self->world || ids_include(seal->saved, seal->n_saved, world_number(self, seal));
    vec_each (agent, &self->peers.items[index].seats)
        is_saved &=
            was_born_since(self, seal, *agent) || ids_include(seal->saved, seal->n_saved, *agent);
    return is_saved;
}

/* A state as its pieces come. It may be empty, unlike that of an agent that has had no turn. */
typedef struct {
    bool exists;
    buffer bytes;
} gathered_state;

static bool awaits_state(const broker *self, uint32_t index) {
    return is_in_state(self, index, PEER_RECAPPING) && self->peers.items[index].is_restored;
}

/* The world's state goes after the last seat's. */
static void gather(const broker *self, const Wits__Seal *seal, const Wits__Packed *pieces,
                   gathered_state *states) {
    for (packed_reader piece = {.packed = packed_is_sound(pieces) ? pieces : NULL};
         packed_next(&piece);) {
        bool is_the_worlds = piece.agent == world_number(self, seal);
        if (!is_the_worlds &&
            (piece.agent >= self->seats.count || was_born_since(self, seal, piece.agent)))
            continue;
        if (!awaits_state(self, is_the_worlds ? self->world : self->seats.items[piece.agent].peer))
            continue;
        gathered_state *state = &states[is_the_worlds ? self->seats.count : piece.agent];
        state->exists = true;
        buffer_add(&state->bytes, piece.bytes.bytes, piece.bytes.size);
    }
}

static void send_restore(broker *self, uint32_t to, uint64_t tick, packed_writer *states) {
    Wits__Packed packed = packed_view(states);
    Wits__Snapshot snapshot = WITS__SNAPSHOT__INIT;
    snapshot.tick = tick - (to != self->world);
    snapshot.states = &packed;
    if (packed.n_agents > 0)
        send_frame(self, peer_address(self, to), FROM_BROKER(RESTORE, restore, &snapshot));
    packed_clear(states);
}

static void add_state(packed_writer *out, uint32_t number, gathered_state *state) {
    buffer_add(&out->joined, state->bytes.items, state->bytes.count);
    if (state->exists)
        packed_close(out, number);
    vec_free(&state->bytes);
}

static void send_states(broker *self, uint32_t to, uint64_t tick, gathered_state *states) {
    packed_writer out = {0};
    if (to == self->world)
        add_state(&out, 0, &states[self->seats.count]);
    vec_each (agent, &self->peers.items[to].seats) {
        add_state(&out, *agent, &states[*agent]);
        if (packed_is_full(&out))
            send_restore(self, to, tick, &out);
    }
    send_restore(self, to, tick, &out);
    packed_free(&out);
}

const Wits__Checkpoint *snapshot_read_checkpoint(broker *self, error *err) {
    const broker_store *store = &self->store;
    const Wits__Record *first =
        store->open_snapshot(store->context, err) ? store->read(store->context, err) : NULL;
    if (first && first->kind_case == WITS__RECORD__KIND_CHECKPOINT)
        return first->checkpoint;
    if (!*err->message)
        error_set(err, "the snapshot has no beginning");
    return NULL;
}

bool snapshot_hand_out(broker *self, const Wits__Seal *seal, uint64_t tick, error *err) {
    gathered_state *states = memory_new(self->seats.count + 1, sizeof *states);
    const Wits__Record *next;
    while ((next = self->store.read(self->store.context, err)) &&
           next->kind_case == WITS__RECORD__KIND_SNAPSHOT)
        gather(self, seal, next->snapshot->states, states);
    for (uint32_t index = 0; next && index < self->peers.count; index++)
        if (awaits_state(self, index))
            send_states(self, index, tick, states);
    for (size_t i = 0; i <= self->seats.count; i++)
        vec_free(&states[i].bytes);
    free(states);
    if (!next && !*err->message)
        error_set(err, "the snapshot has no end");
    return next != NULL;
}
