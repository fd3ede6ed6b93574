/* A large batch is journalled without its percepts, which are most of its bytes. Whoever needs them
 * has the built-in world play that tick again. */
#pragma once

#include "common/wire/digest.h"
#include "common/wire/packed.h"

digest percepts_hash(const Wits__Packed *percepts);

/* The chunk as a journal holds it. It borrows from the original. */
Wits__Batch *batch_without_percepts(arena *memory, const Wits__Batch *chunk);
static inline bool batch_lacks_percepts(const Wits__Batch *chunk) {
    return chunk->percepts_hash.len > 0;
}
/* For a chunk from a journal: if it lacks its percepts, each woken agent gets an empty one. */
void batch_list_woken(arena *memory, Wits__Batch *chunk);

/* Takes the chunk's share off the front of `rest`, which begins as the whole tick's percepts. NULL
 * if the chunk lacks them and they are not the ones that it had. */
const Wits__Batch *batch_with_percepts(arena *memory, const Wits__Batch *chunk, Wits__Packed *rest);
