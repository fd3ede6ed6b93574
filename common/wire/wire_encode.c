/* Gives the bytes that protobuf-c would, in one pass where it takes two. */
#include <endian.h>

#include "common/wire/fields.h"
#include "common/wire/messages.h"
#include "common/wire/wire.h"
#include "common/wire/wire_put.h"

typedef void encoder(buffer *out, const ProtobufCMessage *message);
static encoder *const encoders[NO_MESSAGE];

void wire_close_long(buffer *out, size_t opening) {
    size_t length = out->count - opening;
    uint8_t varint[LONGEST_VARINT];
    size_t more = (size_t)(wire_put_varint(varint, length) - varint) - 1;
    buffer_claim(out, more);
    memmove(out->items + opening + more, out->items + opening, length);
    memcpy(out->items + opening - 1, varint, more + 1);
}

void wire_add_message(buffer *out, uint32_t id, const ProtobufCMessage *message) {
    size_t opening = wire_open(out, id);
    if (message)
        wire_encode(out, message);
    wire_close(out, opening);
}

ALWAYS_INLINE uint8_t *put_number(uint8_t *at, const ProtobufCFieldDescriptor *field,
                                  uint64_t number) {
    if (wire_type_of(field) == WIRE_FIXED_64)
        return mempcpy(at, &(uint64_t){htole64(number)}, sizeof number);
    if (field->type == PROTOBUF_C_TYPE_SINT64)
        number = wire_zigzag((int64_t)number);
    else if (field->type == PROTOBUF_C_TYPE_ENUM)
        number = (uint64_t)(int64_t)(int32_t)number;
    return wire_put_varint(at, number);
}

ALWAYS_INLINE void add_value(buffer *out, const ProtobufCFieldDescriptor *field, message_type inner,
                             field_value value) {
    if (inner != NO_MESSAGE) {
        size_t opening = wire_open(out, field->id);
        if (value.message)
            encoders[inner](out, value.message);
        wire_close(out, opening);
    } else if (value.kind == FIELD_TEXT || value.kind == FIELD_BYTES) {
        wire_add_bytes(out, field->id, value.bytes);
    } else {
        uint8_t *at =
            wire_put_tag(wire_room_for(out, LONGEST_HEAD), field->id, wire_type_of(field));
        wire_end_at(out, put_number(at, field, value.number));
    }
}

static void add_column(buffer *out, const ProtobufCMessage *message,
                       const ProtobufCFieldDescriptor *field, size_t count) {
    size_t opening = wire_open(out, field->id);
    uint8_t *at = wire_room_for(out, count * LONGEST_VARINT);
    if (field->type == PROTOBUF_C_TYPE_UINT32) { /* A Packed has two, as long as a population. */
        const uint32_t *numbers = *(uint32_t *const *)field_member(message, field);
        for (size_t i = 0; i < count; i++)
            at = wire_put_varint(at, numbers[i]);
    } else {
        for (size_t i = 0; i < count; i++)
            at = put_number(at, field, field_get(message, field, i).number);
    }
    wire_end_at(out, at);
    wire_close(out, opening);
}

ALWAYS_INLINE void add_field(buffer *out, const ProtobufCMessage *message,
                             const ProtobufCFieldDescriptor *field, message_type inner) {
    size_t count = field_count(message, field);
    if (count > 0 && field->flags & PROTOBUF_C_FIELD_FLAG_PACKED)
        add_column(out, message, field, count);
    else
        for (size_t i = 0; i < count; i++)
            add_value(out, field, inner, field_get(message, field, i));
}

static void add_unknown_fields(buffer *out, const ProtobufCMessage *message) {
    for (unsigned i = 0; i < message->n_unknown_fields; i++) {
        const ProtobufCMessageUnknownField *field = &message->unknown_fields[i];
        wire_end_at(out,
                    wire_put_tag(wire_room_for(out, LONGEST_HEAD), field->tag, field->wire_type));
        buffer_add(out, field->data, field->len);
    }
}

#define ADD_FIELD(id, inner, ...) \
    { \
        CONSTANT_FIELD(__VA_ARGS__); \
        add_field(out, message, &field, inner); \
    }

#define DEFINE_ENCODER(Name, ...) \
    static void encode_##Name(buffer *out, const ProtobufCMessage *message) { \
        EACH_FIELD_OF_##Name(ADD_FIELD); \
        if (message->n_unknown_fields > 0) \
            add_unknown_fields(out, message); \
    }
EACH_MESSAGE(DEFINE_ENCODER)

#define ENCODER(Name, ...) encode_##Name,
static encoder *const encoders[] = {EACH_MESSAGE(ENCODER)};

void wire_encode(buffer *out, const ProtobufCMessage *message) {
    encoders[message_type_of(message->descriptor)](out, message);
}
