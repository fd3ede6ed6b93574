/* Appends protobuf's primitives to a buffer. A message is its fields joined, so a part that is
 * written once can go into many messages. */
#pragma once

#include "common/wire/wire_walk.h"

/* Where the next bytes go. The wire_put_ functions take such a place, and return the one after. */
static inline uint8_t *wire_room_for(buffer *out, size_t most) {
    vec_reserve(out, out->count + most);
    return out->items + out->count;
}

static inline void wire_end_at(buffer *out, const uint8_t *end) {
    out->count = (size_t)(end - out->items);
}

static inline uint8_t *wire_put_varint(uint8_t *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    return at;
}

static inline uint8_t *wire_put_tag(uint8_t *at, uint32_t id, unsigned type) {
    return wire_put_varint(at, (uint64_t)id << 3 | type);
}

static inline uint64_t wire_zigzag(int64_t number) {
    return number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1;
}

static inline void wire_add_varint(buffer *out, uint32_t id, uint64_t number) {
    uint8_t *at = wire_room_for(out, LONGEST_HEAD);
    wire_end_at(out, wire_put_varint(wire_put_tag(at, id, WIRE_VARINT), number));
}

static inline void wire_add_bytes(buffer *out, uint32_t id, slice bytes) {
    uint8_t *at = wire_room_for(out, LONGEST_HEAD + bytes.size);
    at = wire_put_varint(wire_put_tag(at, id, WIRE_DELIMITED), bytes.size);
    wire_end_at(out, bytes.size ? mempcpy(at, bytes.bytes, bytes.size) : at);
}

/* What is appended between this and wire_close becomes that field's value. One byte is left for the
 * length, which is enough for most. */
static inline size_t wire_open(buffer *out, uint32_t id) {
    wire_end_at(out, wire_put_tag(wire_room_for(out, LONGEST_HEAD), id, WIRE_DELIMITED) + 1);
    return out->count;
}

void wire_close_long(buffer *out, size_t opening);

static inline void wire_close(buffer *out, size_t opening) {
    if (out->count - opening < 0x80)
        out->items[opening - 1] = (uint8_t)(out->count - opening);
    else
        wire_close_long(out, opening);
}

void wire_add_message(buffer *out, uint32_t id, const ProtobufCMessage *message);
