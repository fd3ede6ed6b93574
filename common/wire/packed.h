/* Writing and reading Packed: one encoded message for each of some agents, in columns. */
#pragma once

#include "common/wire/wire.h"

/* All zeroes is an empty writer. */
typedef struct {
    id_list agents, lengths;
    buffer joined;
    size_t closed; /* How much of `joined` belongs to finished pieces. */
} packed_writer;

/* Makes all that was appended to `joined` since the last piece into this agent's piece. */
void packed_close(packed_writer *self, uint32_t agent);
/* Adds it to the last piece instead. */
void packed_extend(packed_writer *self);
void packed_add(packed_writer *self, uint32_t agent, const ProtobufCMessage *message);

/* Whether it is time to send this much as a frame. */
bool packed_is_full(const packed_writer *self);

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

bool packed_next(packed_reader *self);
