/* Steps through an encoded protobuf message without decoding it. */
#pragma once

#include "common/buffer.h"

enum { WIRE_VARINT = 0, WIRE_FIXED_64 = 1, WIRE_DELIMITED = 2 };
/* protobuf-c takes no longer ones. */
enum { LONGEST_VARINT = 10, LONGEST_TAG_OR_LENGTH = 5 };

typedef struct {
    uint32_t id;
    unsigned type;
    uint64_t number; /* Of a varint. */
    slice bytes;     /* Of the others. */
} wire_field;

static inline bool wire_take_varint(slice *rest, size_t longest, uint64_t *value) {
    *value = 0;
    for (size_t i = 0; i < longest && i < rest->size; i++) {
        *value |= (uint64_t)(rest->bytes[i] & 0x7f) << 7 * i;
        if (rest->bytes[i] < 0x80) {
            *rest = (slice){rest->bytes + i + 1, rest->size - i - 1};
            return true;
        }
    }
    return false;
}

static inline bool wire_take_tag(slice *rest, wire_field *field) {
    uint64_t tag;
    bool taken = wire_take_varint(rest, LONGEST_TAG_OR_LENGTH, &tag) && tag <= UINT32_MAX;
    *field = (wire_field){(uint32_t)(tag >> 3), .type = tag & 7};
    return taken;
}

/* Of the type that `field` has. */
static inline bool wire_take_value(slice *rest, wire_field *field) {
    if (field->type == WIRE_VARINT)
        return wire_take_varint(rest, LONGEST_VARINT, &field->number);
    uint64_t size = sizeof(uint64_t);
    bool has_size =
        field->type == WIRE_FIXED_64 ||
        (field->type == WIRE_DELIMITED && wire_take_varint(rest, LONGEST_TAG_OR_LENGTH, &size));
    if (!has_size || size > rest->size)
        return false;
    field->bytes = (slice){rest->bytes, size};
    *rest = (slice){rest->bytes + size, rest->size - size};
    return true;
}

static inline bool wire_take_field(slice *rest, wire_field *field) {
    return wire_take_tag(rest, field) && wire_take_value(rest, field);
}
