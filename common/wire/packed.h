/* Writing and reading Packed: one encoded message for each of some agents, in columns. */
#pragma once

#include "common/base/limits.h"
#include "common/wire/wire.h"

/* All zeroes is an empty writer. */
typedef struct {
    id_list agents, lengths;
    buffer joined;
    size_t closed; /* How much of `joined` belongs to finished pieces. */
} packed_writer;

/* Makes all that was appended to `joined` since the last piece into this agent's piece. */
static inline void packed_close(packed_writer *self, uint32_t agent) {
    vec_push(&self->agents, agent);
    vec_push(&self->lengths, (uint32_t)(self->joined.count - self->closed));
    self->closed = self->joined.count;
}

/* Adds it to the last piece instead. */
void packed_extend(packed_writer *self);
void packed_add(packed_writer *self, uint32_t agent, const ProtobufCMessage *message);
void packed_add_bytes(packed_writer *self, uint32_t agent, slice bytes);

/* Whether it is time to send this much as a frame. */
static inline bool packed_is_full(const packed_writer *self) {
    return self->joined.count + self->agents.count * sizeof(uint32_t) >= FRAME_CHUNK_BYTES;
}

/* Borrows the writer's memory. */
Wits__Packed packed_view(const packed_writer *self);
/* Cuts so many pieces, or all that are left, off the front of a sound one. */
Wits__Packed packed_take(Wits__Packed *rest, size_t count);
void packed_clear(packed_writer *self);
void packed_free(packed_writer *self);

/* Whether the columns agree with each other. NULL is sound, and empty. */
bool packed_is_sound(const Wits__Packed *packed);

/* for (packed_reader piece = {packed}; packed_next(&piece);) */
typedef struct {
    const Wits__Packed *packed; /* Must be sound. */
    size_t index, offset;
    uint32_t agent;
    slice bytes;
} packed_reader;

static inline bool packed_next(packed_reader *self) {
    if (!self->packed || self->index == self->packed->n_agents)
        return false;
    size_t size = self->packed->lengths[self->index];
    self->agent = self->packed->agents[self->index++];
    self->bytes = (slice){size ? self->packed->joined.data + self->offset : NULL, size};
    self->offset += size;
    return true;
}
