/* Steps through an encoded protobuf message without decoding it. */
#pragma once

#include <endian.h>
#include <protobuf-c/protobuf-c.h>

#include "common/base/buffer.h"
#include "field_numbers.h"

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

static inline unsigned wire_type_of(const ProtobufCFieldDescriptor *field) {
    static const uint8_t types[] = {[PROTOBUF_C_TYPE_DOUBLE] = WIRE_FIXED_64,
                                    [PROTOBUF_C_TYPE_FIXED64] = WIRE_FIXED_64,
                                    [PROTOBUF_C_TYPE_STRING] = WIRE_DELIMITED,
                                    [PROTOBUF_C_TYPE_BYTES] = WIRE_DELIMITED,
                                    [PROTOBUF_C_TYPE_MESSAGE] = WIRE_DELIMITED};
    return types[field->type];
}

/* NULL if the schema has no such field. */
static inline const ProtobufCFieldDescriptor *wire_field_of(const ProtobufCMessageDescriptor *type,
                                                            uint32_t id) {
    for (unsigned i = 0; i < type->n_field_ranges; i++) {
        const ProtobufCIntRange *range = &type->field_ranges[i];
        uint32_t within = id - (uint32_t)range->start_value;
        if (within < range[1].orig_index - range->orig_index)
            return &type->fields[range->orig_index + within];
    }
    return NULL;
}

ALWAYS_INLINE bool wire_take_varint(slice *rest, size_t longest, uint64_t *value) {
    *value = 0;
    if (rest->size > 0 && *rest->bytes < 0x80) {
        *value = *rest->bytes++;
        rest->size--;
        return true;
    }
    for (size_t i = 0; i < MIN(longest, rest->size); i++) {
        *value |= (uint64_t)(rest->bytes[i] & 0x7f) << 7 * i;
        if (rest->bytes[i] < 0x80) {
            *rest = (slice){rest->bytes + i + 1, rest->size - i - 1};
            return true;
        }
    }
    return false;
}

ALWAYS_INLINE bool wire_take_tag(slice *rest, wire_field *field) {
    uint64_t tag;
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
