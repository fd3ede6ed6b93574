/* Reads any protobuf message through its descriptor, for code that treats all messages alike. */
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "common/arena.h"
#include "common/buffer.h"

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

field_value field_get(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                      size_t item);

/* How many values the field holds. One at its default holds none, unless a oneof chose it. */
static inline size_t field_count(const ProtobufCMessage *message,
                                 const ProtobufCFieldDescriptor *field) {
    const void *quantifier = (const char *)message + field->quantifier_offset;
    if (field->label == PROTOBUF_C_LABEL_REPEATED)
        return *(const size_t *)quantifier;
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF)
        return *(const uint32_t *)quantifier == field->id;
    const void *at = (const char *)message + field->offset;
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
