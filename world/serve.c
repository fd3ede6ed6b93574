#include "world/serve.h"

#include "common/base/limits.h"
#include "common/wire/packed.h"
#include "common/wire/wire_put.h"
#include "world/world.h"

/* The broker also bounds a frame's parts, and a part can be as small as two bytes. */
#define PARTS_CHUNK_BYTES MIB

/* How many of the things make a chunk: at least one, if there are any. */
static size_t things_in_chunk(const Wits__State *state) {
    size_t taken = 0;
    for (size_t bytes = 0; taken < state->n_things && bytes < PARTS_CHUNK_BYTES; taken++)
        bytes += wits__thing__get_packed_size(state->things[taken]);
    return taken;
}

/* Cuts a chunk off the front of `rest`. */
static Wits__Packed take_percepts(Wits__Packed *rest) {
    Wits__Packed chunk = *rest;
    size_t count = 0;
    size_t bytes = 0;
    while (count < rest->n_agents && bytes + count * sizeof(uint32_t) < FRAME_CHUNK_BYTES)
        bytes += rest->lengths[count++];
    chunk.n_agents = chunk.n_lengths = count;
    chunk.joined.len = bytes;
    rest->n_agents = rest->n_lengths = rest->n_agents - count;
    if (rest->n_agents > 0) {
        rest->agents += count;
        rest->lengths += count;
        rest->joined.data += bytes;
    }
    return chunk;
}

/* Encodes a chunk's worth, from the event `first` on, and returns the next. */
static size_t take_events(const Wits__Batch *whole, size_t first, buffer *out) {
    out->count = 0;
    for (; first < whole->n_events && out->count < PARTS_CHUNK_BYTES; first++)
        wire_add_message(out, TAG_BATCH_EVENTS, &whole->events[first]->base);
    return first;
}

static bool send_batch(broker_link *link, const Wits__Batch *whole, arena *memory, error *err) {
    if (!whole)
        return false;
    Wits__Packed percepts = *whole->percepts;
    buffer events = {0};
    bool well = true;
    size_t sent = 0;
    for (bool more = true; well && more;) {
        sent = take_events(whole, sent, &events);
        Wits__Packed some = take_percepts(&percepts);
        more = sent < whole->n_events || percepts.n_agents > 0;
        Wits__Batch chunk = more ? (Wits__Batch)WITS__BATCH__INIT : *whole;
        chunk.tick = whole->tick;
        chunk.more = more;
        chunk.n_events = 0;
        chunk.percepts = &some;
        wire_attach(memory, &chunk.base, buffer_slice(&events));
        well = link_send(link, TO_BROKER(BATCH, batch, &chunk), err);
    }
    vec_free(&events);
    return well;
}

static bool send_state(broker_link *link, Wits__State *rest, error *err) {
    for (;;) {
        Wits__State chunk = *rest;
        chunk.n_things = things_in_chunk(rest);
        chunk.more = chunk.n_things < rest->n_things;
        if (!link_send(link, TO_BROKER(STATE, state, &chunk), err))
            return false;
        if (!chunk.more)
            return true;
        rest->things += chunk.n_things;
        rest->n_things -= chunk.n_things;
    }
}

static bool send_snapshot(broker_link *link, const world *core, uint64_t tick, error *err) {
    buffer state = {0};
    world_save(core, &state);
    bool well = true;
    for (size_t sent = 0; well && sent < state.count; sent += FRAME_CHUNK_BYTES) {
        uint32_t length = (uint32_t)MIN(state.count - sent, FRAME_CHUNK_BYTES);
        Wits__Packed piece = WITS__PACKED__INIT;
        piece.n_agents = piece.n_lengths = 1;
        piece.agents = &(uint32_t){0};
        piece.lengths = &length;
        piece.joined = wire_bytes((slice){state.items + sent, length});
        Wits__Snapshot snapshot = WITS__SNAPSHOT__INIT;
        snapshot.tick = tick;
        snapshot.states = &piece;
        snapshot.more = sent + length < state.count;
        well = link_send(link, TO_BROKER(SNAPSHOT, snapshot, &snapshot), err);
    }
    vec_free(&state);
    return well;
}

static bool object_respond(broker_link *link, world *core, const Wits__FromBroker *frame,
                           arena *memory, error *err) {
    switch (frame->kind_case) {
    case WITS__FROM_BROKER__KIND_MOVES:
        return send_batch(link, world_step(core, frame->moves, err), memory, err);
    case WITS__FROM_BROKER__KIND_FINISH:
        return send_state(link, world_state(core, memory), err);
    case WITS__FROM_BROKER__KIND_SNAPSHOT_REQUEST:
        return send_snapshot(link, core, frame->snapshot_request->tick, err);
    case WITS__FROM_BROKER__KIND_REFUSAL:
        return fail(err, "the broker refused a frame: %s", frame->refusal->detail);
    default:
        return true;
    }
}

static world *restore(const Wits__FromBroker *frame, scenario_spec *scenario, taxonomy common_sense,
                      error *err) {
    packed_reader piece = {.packed = frame->kind_case == WITS__FROM_BROKER__KIND_RESTORE
                                         ? frame->restore->states
                                         : NULL};
    if (packed_is_sound(piece.packed) && packed_next(&piece))
        return world_restore(scenario, common_sense, piece.bytes, err);
    error_set(err, "the broker sent no state for the world to restore");
    return NULL;
}

bool world_serve(broker_link *link, scenario_spec *scenario, taxonomy common_sense, bool restoring,
                 error *err) {
    world *core = restoring ? NULL : world_new(scenario, common_sense);
    arena memory = {0};
    bool well = restoring || send_batch(link, world_step(core, NULL, err), &memory, err);
    while (well) {
        arena_reset(&memory);
        const Wits__FromBroker *frame = link_receive(link, &memory, err);
        if (frame && frame->kind_case == WITS__FROM_BROKER__KIND_END)
            break;
        if (frame && !core) {
            core = restore(frame, scenario, common_sense, err);
            well = core != NULL;
        } else {
            well = frame && object_respond(link, core, frame, &memory, err);
        }
    }
    arena_free(&memory);
    world_destroy(core);
    return well;
}
