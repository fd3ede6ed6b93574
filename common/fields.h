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

/* How many values the field holds. One at its default holds none, unless a oneof chose it. */
size_t field_count(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field);
field_value field_get(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                      size_t item);

/* An enum's value in words: BOUNCE_CAUSE_OVER_QUOTA gives "over quota". */
const char *field_enum_words(arena *memory, const ProtobufCEnumDescriptor *type, int value);
