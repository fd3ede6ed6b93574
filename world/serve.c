#include "world/serve.h"

#include <malloc.h>

#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/wire/packed.h"
#include "common/wire/wire_put.h"
#include "world/world.h"

/* The broker also bounds a frame's parts, and a part can be as small as two bytes. */
#define PARTS_CHUNK_BYTES MIB

/* Cuts a chunk off the front of `rest`. */
static Wits__Packed take_percepts(Wits__Packed *rest) {
    size_t count = 0;
    for (size_t bytes = 0;
         count < rest->n_agents && bytes + count * sizeof(uint32_t) < FRAME_CHUNK_BYTES;)
        bytes += rest->lengths[count++];
    return packed_take(rest, count);
}

/* Encodes a chunk's worth, from the event `first` on, and returns the next. */
static size_t take_events(const Wits__Batch *whole, size_t first, buffer *out) {
    out->count = 0;
    for (; first < whole->n_events && out->count < PARTS_CHUNK_BYTES; first++)
        wire_add_message(out, TAG_BATCH_EVENTS, &whole->events[first]->base);
    return first;
}

static bool send_births(broker_link *link, const Wits__Batch *whole, error *err) {
    enum { BIRTHS_IN_A_CHUNK = 4096 };
    Wits__Batch chunk = WITS__BATCH__INIT;
    chunk.tick = whole->tick;
    chunk.more = true;
    for (size_t sent = 0; sent < whole->n_born; sent += chunk.n_born) {
        chunk.born = whole->born + sent;
        chunk.n_born = MIN(whole->n_born - sent, BIRTHS_IN_A_CHUNK);
        if (!link_send(link, TO_BROKER(BATCH, batch, &chunk), err))
            return false;
    }
    return true;
}

static bool send_batch(broker_link *link, const Wits__Batch *whole, arena *memory, error *err) {
    Wits__Packed percepts = *whole->percepts;
    buffer events = {0};
    bool well = send_births(link, whole, err);
    size_t sent = 0;
    for (bool more = true; well && more;) {
        sent = take_events(whole, sent, &events);
        Wits__Packed some = take_percepts(&percepts);
        more = sent < whole->n_events || percepts.n_agents > 0;
        Wits__Batch chunk = more ? (Wits__Batch)WITS__BATCH__INIT : *whole;
        chunk.tick = whole->tick;
        chunk.more = more;
        chunk.n_born = 0;
        chunk.n_events = 0;
        chunk.percepts = &some;
        wire_attach(memory, &chunk.base, buffer_slice(&events));
        well = link_send(link, TO_BROKER(BATCH, batch, &chunk), err);
    }
    vec_free(&events);
    return well;
}

static bool send_state(broker_link *link, const world *core, arena *memory, error *err) {
    entity next = {0};
    for (bool more = true; more; arena_reset(memory)) {
        Wits__State *chunk = world_state_part(core, memory, &next, PARTS_CHUNK_BYTES);
        more = chunk->more;
        if (!link_send(link, TO_BROKER(STATE, state, chunk), err))
            return false;
    }
    return true;
}

/* A fault would only come again after a restart, so the broker is told to end the run. */
static bool send_step(broker_link *link, world *core, const Wits__Moves *moves, arena *memory,
                      error *err) {
    error fault;
    const Wits__Batch *batch = world_step(core, moves, &fault);
    if (batch)
        return send_batch(link, batch, memory, err);
    Wits__Batch failed = WITS__BATCH__INIT;
    failed.tick = moves ? moves->tick + 1 : 0;
    text_repair(failed.fault = fault.message);
    return link_send(link, TO_BROKER(BATCH, batch, &failed), err);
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
    malloc_trim(0); /* A heavy tick leaves holes in the heap, which malloc would keep for ever. */
    return well;
}

static bool respond(broker_link *link, world *core, const Wits__FromBroker *frame, arena *memory,
                    error *err) {
    switch (frame->kind_case) {
    case WITS__FROM_BROKER__KIND_MOVES:
        return send_step(link, core, frame->moves, memory, err);
    case WITS__FROM_BROKER__KIND_FINISH:
        return send_state(link, core, memory, err);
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
    bool well = restoring || send_step(link, core, NULL, &memory, err);
    while (well) {
        arena_reset(&memory);
        const Wits__FromBroker *frame = link_receive(link, &memory, err);
        if (frame && frame->kind_case == WITS__FROM_BROKER__KIND_END)
            break;
        if (frame && !core) {
            core = restore(frame, scenario, common_sense, err);
            well = core != NULL;
        } else {
            well = frame && respond(link, core, frame, &memory, err);
        }
    }
    arena_free(&memory);
    world_destroy(core);
    return well;
}
