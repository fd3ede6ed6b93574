/* What reading and writing share: how a field is named in JSON, and how protobuf-c stores it. */
#pragma once

#include <assert.h>

#include "common/wire/wire.h"

typedef struct {
    char text[64];
} field_name;

static inline field_name camel_name(const ProtobufCFieldDescriptor *field) {
    field_name name = {{0}};
    assert(strlen(field->name) < sizeof name.text);
    char *end = name.text;
    for (const char *at = field->name; *at; at++) {
        bool starts_word = at > field->name && at[-1] == '_' && *at >= 'a' && *at <= 'z';
        if (*at != '_')
            *end++ = (char)(starts_word ? *at - 'a' + 'A' : *at);
    }
    return name;
}

typedef struct {
    bool is_signed, is_wide;
} integer_kind;

static inline integer_kind integer_kind_of(const ProtobufCFieldDescriptor *field) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_SINT64:
        return (integer_kind){.is_signed = true, .is_wide = true};
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
        return (integer_kind){.is_wide = true};
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_SINT32:
        return (integer_kind){.is_signed = true};
    default:
        assert(field->type == PROTOBUF_C_TYPE_UINT32); /* The schemas use no other. */
        return (integer_kind){0};
    }
}

/* Of one item, if the field is repeated. */
static inline size_t value_size(const ProtobufCFieldDescriptor *field) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
    case PROTOBUF_C_TYPE_STRING:
        return sizeof(void *);
    case PROTOBUF_C_TYPE_BYTES:
        return sizeof(ProtobufCBinaryData);
    case PROTOBUF_C_TYPE_DOUBLE:
        return sizeof(double);
    case PROTOBUF_C_TYPE_BOOL:
    case PROTOBUF_C_TYPE_ENUM:
        return sizeof(int);
    default:
        return integer_kind_of(field).is_wide ? sizeof(uint64_t) : sizeof(uint32_t);
    }
}

static inline void *member_at(const ProtobufCMessage *message, unsigned offset) {
    return (uint8_t *)message + offset;
}
