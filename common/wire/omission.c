#include "common/wire/omission.h"

digest percepts_hash(const Wits__Packed *percepts) {
    buffer values = {0};
    if (percepts) {
        digest contents = digest_bytes(wire_slice(percepts->joined));
        buffer_add(&values, &contents, sizeof contents);
        for (size_t i = 0; i < MIN(percepts->n_agents, percepts->n_lengths); i++)
            digest_add_number(&values, (uint64_t)percepts->agents[i] << 32 | percepts->lengths[i]);
    }
    digest hash = digest_bytes(buffer_slice(&values));
    vec_free(&values);
    return hash;
}

Wits__Batch *batch_without_percepts(arena *memory, const Wits__Batch *chunk) {
    const Wits__Packed *percepts = chunk->percepts;
    digest hash = percepts_hash(percepts);
    Wits__Batch *bare = arena_copy(memory, chunk, sizeof *chunk);
    bare->percepts_hash = wire_bytes(slice_copy(memory, &hash, sizeof hash));
    bare->percepts = wire_new(memory, packed);
    bare->percepts->n_agents = percepts->n_agents;
    bare->percepts->agents = arena_take(memory, percepts->n_agents * sizeof(uint32_t));
    for (size_t i = 0; i < percepts->n_agents; i++)
        bare->percepts->agents[i] = percepts->agents[i] - (i ? percepts->agents[i - 1] : 0);
    return bare;
}

void batch_list_woken(arena *memory, Wits__Batch *chunk) {
    Wits__Packed *woken = chunk->percepts;
    if (!woken || !batch_lacks_percepts(chunk))
        return;
    for (size_t i = 1; i < woken->n_agents; i++)
        woken->agents[i] += woken->agents[i - 1];
    woken->n_lengths = woken->n_agents;
    woken->lengths = arena_new(memory, woken->n_agents, sizeof(uint32_t));
}

const Wits__Batch *batch_with_percepts(arena *memory, const Wits__Batch *chunk,
                                       Wits__Packed *rest) {
    Wits__Packed share = packed_take(rest, chunk->percepts ? chunk->percepts->n_agents : 0);
    if (!batch_lacks_percepts(chunk))
        return chunk;
    digest hash = percepts_hash(&share);
    if (!slice_equal(wire_slice(chunk->percepts_hash), (slice){hash.bytes, sizeof hash.bytes}))
        return NULL;
    Wits__Batch *whole = arena_copy(memory, chunk, sizeof *chunk);
    whole->percepts_hash.len = 0;
    whole->percepts = arena_copy(memory, &share, sizeof share);
    return whole;
}
