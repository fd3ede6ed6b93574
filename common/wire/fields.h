/* Reads any protobuf message through its descriptor, for code that treats all messages alike. */
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "common/base/arena.h"
#include "common/base/buffer.h"

typedef enum {
    FIELD_SIGNED,
    FIELD_UNSIGNED,
    FIELD_BOOL,
    FIELD_ENUM,
    FIELD_DECIMAL,
    FIELD_TEXT,
    FIELD_BYTES,
    FIELD_MESSAGE,
} field_kind;

typedef struct {
    field_kind kind;
    union {
        uint64_t number;
        double decimal;
        slice bytes; /* Text also ends in a NUL. */
        const ProtobufCMessage *message;
    };
} field_value;

static inline const void *field_member(const ProtobufCMessage *message,
                                       const ProtobufCFieldDescriptor *field) {
    return (const char *)message + field->offset;
}

ALWAYS_INLINE field_value field_get(const ProtobufCMessage *message,
                                    const ProtobufCFieldDescriptor *field, size_t item) {
    const void *at = field_member(message, field);
    if (field->label == PROTOBUF_C_LABEL_REPEATED)
        at = *(void *const *)at;
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return (field_value){FIELD_MESSAGE, .message = ((ProtobufCMessage *const *)at)[item]};
    case PROTOBUF_C_TYPE_STRING: {
        const char *text = ((char *const *)at)[item];
        return (field_value){FIELD_TEXT, .bytes = {(const uint8_t *)text, text ? strlen(text) : 0}};
    }
    case PROTOBUF_C_TYPE_BYTES: {
        ProtobufCBinaryData data = ((const ProtobufCBinaryData *)at)[item];
        return (field_value){FIELD_BYTES, .bytes = {data.data, data.len}};
    }
    case PROTOBUF_C_TYPE_DOUBLE:
        return (field_value){FIELD_DECIMAL, .decimal = ((const double *)at)[item]};
    case PROTOBUF_C_TYPE_BOOL:
        return (field_value){FIELD_BOOL, .number = ((const protobuf_c_boolean *)at)[item] != 0};
    case PROTOBUF_C_TYPE_ENUM:
        return (field_value){FIELD_ENUM, .number = ((const uint32_t *)at)[item]};
    case PROTOBUF_C_TYPE_UINT32:
        return (field_value){FIELD_UNSIGNED, .number = ((const uint32_t *)at)[item]};
    case PROTOBUF_C_TYPE_SINT64:
        return (field_value){FIELD_SIGNED, .number = ((const uint64_t *)at)[item]};
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
        return (field_value){FIELD_UNSIGNED, .number = ((const uint64_t *)at)[item]};
    default:
        abort(); /* The schema uses no other type, and a test keeps it so. */
    }
}

/* How many values the field holds. One at its default holds none, unless a oneof chose it. */
ALWAYS_INLINE size_t field_count(const ProtobufCMessage *message,
                                 const ProtobufCFieldDescriptor *field) {
    const void *quantifier = (const char *)message + field->quantifier_offset;
    if (field->label == PROTOBUF_C_LABEL_REPEATED)
        return *(const size_t *)quantifier;
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF)
        return *(const uint32_t *)quantifier == field->id;
    const void *at = field_member(message, field);
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        return *(char *const *)at && **(char *const *)at;
    case PROTOBUF_C_TYPE_MESSAGE:
        return *(ProtobufCMessage *const *)at != NULL;
    case PROTOBUF_C_TYPE_BYTES:
        return ((const ProtobufCBinaryData *)at)->len != 0;
    case PROTOBUF_C_TYPE_DOUBLE:
        return *(const double *)at != 0;
    default:
        return field_get(message, field, 0).number != 0;
    }
}

/* An enum's value in words: BOUNCE_CAUSE_OVER_QUOTA gives "over quota". */
const char *field_enum_words(arena *memory, const ProtobufCEnumDescriptor *type, int value);
