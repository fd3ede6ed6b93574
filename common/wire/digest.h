/* Hashing by value, in a fixed byte order, so that neither padding nor a protobuf library's way
 * of encoding can reach a digest. Values gather in a buffer and are hashed in one go. */
#pragma once

#include <endian.h>
#include <protobuf-c/protobuf-c.h>

#include "common/base/arena.h"
#include "common/base/buffer.h"
#include "wits/events.pb-c.h"

typedef struct {
    uint8_t bytes[16];
} digest;

digest digest_bytes(slice bytes);

static inline void digest_add_number(buffer *values, uint64_t number) {
    number = htole64(number);
    vec_reserve(values, values->count + sizeof number);
    memcpy(values->items + values->count, &number, sizeof number);
    values->count += sizeof number;
}

void digest_add_bytes(buffer *values, const void *bytes, size_t size);
void digest_add_text(buffer *values, const char *text);

/* Skips fields at their default, so a field added to the schema changes no digest. */
void digest_add_message(buffer *values, const ProtobufCMessage *message);

/* Without its cause, which only explains it. */
void digest_add_event(buffer *values, const Wits__Event *event);
/* Folds the values into `chain`, and empties them. */
void digest_extend(digest *chain, buffer *values);

void digest_add_hex(buffer *out, const uint8_t *bytes, size_t size);

/* The hash of these bytes alone. */
char *digest_in_hex(arena *memory, slice bytes);
