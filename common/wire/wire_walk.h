/* Steps through an encoded protobuf message without decoding it. */
#pragma once

#include <endian.h>
#include <protobuf-c/protobuf-c.h>

#include "common/base/buffer.h"
#include "message_tables.h"

enum { WIRE_VARINT = 0, WIRE_FIXED_64 = 1, WIRE_DELIMITED = 2, WIRE_FIXED_32 = 5 };
/* protobuf-c takes no longer ones. */
enum { LONGEST_VARINT = 10, LONGEST_TAG_OR_LENGTH = 5 };
enum { LONGEST_HEAD = LONGEST_TAG_OR_LENGTH + LONGEST_VARINT };

typedef struct {
    uint32_t id;
    unsigned type;
    uint64_t number;
    slice bytes; /* Of what is delimited. */
} wire_field;

ALWAYS_INLINE unsigned wire_type_of(const ProtobufCFieldDescriptor *field) {
    static const uint8_t types[] = {[PROTOBUF_C_TYPE_DOUBLE] = WIRE_FIXED_64,
                                    [PROTOBUF_C_TYPE_FIXED64] = WIRE_FIXED_64,
                                    [PROTOBUF_C_TYPE_STRING] = WIRE_DELIMITED,
                                    [PROTOBUF_C_TYPE_BYTES] = WIRE_DELIMITED,
                                    [PROTOBUF_C_TYPE_MESSAGE] = WIRE_DELIMITED};
    return types[field->type];
}

typedef struct {
    uint64_t value;
    size_t size; /* 0 if it does not end in time. */
} long_varint;

long_varint wire_read_long_varint(const uint8_t *bytes, size_t most);

ALWAYS_INLINE bool wire_take_varint(slice *rest, size_t longest, uint64_t *value) {
    const uint8_t *bytes = rest->bytes;
    long_varint found = rest->size > 0 && bytes[0] < 0x80 ? (long_varint){bytes[0], 1}
                        : rest->size > 1 && bytes[1] < 0x80
                            ? (long_varint){(bytes[0] & 0x7fU) | (uint64_t)bytes[1] << 7, 2}
                            : wire_read_long_varint(bytes, MIN(longest, rest->size));
    if (found.size == 0)
        return false;
    *value = found.value;
    *rest = (slice){bytes + found.size, rest->size - found.size};
    return true;
}

ALWAYS_INLINE bool wire_take_tag(slice *rest, wire_field *field) {
    uint64_t tag = 0;
    bool taken = wire_take_varint(rest, LONGEST_TAG_OR_LENGTH, &tag) && tag <= UINT32_MAX;
    *field = (wire_field){(uint32_t)(tag >> 3), .type = tag & 7};
    return taken;
}

/* Of the type that `field` has. */
ALWAYS_INLINE bool wire_take_value(slice *rest, wire_field *field) {
    if (field->type == WIRE_VARINT)
        return wire_take_varint(rest, LONGEST_VARINT, &field->number);
    uint64_t size = field->type == WIRE_FIXED_32 ? sizeof(uint32_t) : sizeof(uint64_t);
    bool has_size =
        field->type == WIRE_FIXED_64 || field->type == WIRE_FIXED_32 ||
        (field->type == WIRE_DELIMITED && wire_take_varint(rest, LONGEST_TAG_OR_LENGTH, &size));
    if (!has_size || size > rest->size)
        return false;
    if (field->type == WIRE_FIXED_64) {
        memcpy(&field->number, rest->bytes, sizeof field->number);
        field->number = le64toh(field->number);
    }
    field->bytes = (slice){rest->bytes, size};
    *rest = (slice){rest->bytes + size, rest->size - size};
    return true;
}

ALWAYS_INLINE bool wire_take_field(slice *rest, wire_field *field) {
    return wire_take_tag(rest, field) && wire_take_value(rest, field);
}
