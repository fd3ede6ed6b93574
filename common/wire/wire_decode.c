/* Decodes in one pass what encoders really write. protobuf-c takes two passes and some allocations
 * for each small message, and is left with all else: unknown fields, merging, and damage. */

#include "common/wire/wire.h"
#include "common/wire/wire_walk.h"

static ProtobufCMessage *read_plain(arena *memory, const ProtobufCMessageDescriptor *type,
                                    slice rest);

static size_t item_size(const ProtobufCFieldDescriptor *field) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_BOOL:
    case PROTOBUF_C_TYPE_ENUM:
    case PROTOBUF_C_TYPE_UINT32:
        return sizeof(uint32_t);
    case PROTOBUF_C_TYPE_BYTES:
        return sizeof(ProtobufCBinaryData);
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_MESSAGE:
        return sizeof(void *);
    default:
        return sizeof(uint64_t);
    }
}

ALWAYS_INLINE bool store(arena *memory, const ProtobufCFieldDescriptor *field,
                         const wire_field *value, void *at) {
    slice bytes = value->bytes;
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        *(ProtobufCMessage **)at = read_plain(memory, field->descriptor, bytes);
        return *(ProtobufCMessage **)at != NULL;
    case PROTOBUF_C_TYPE_STRING:
        *(char **)at = arena_text_part(memory, (const char *)bytes.bytes, bytes.size);
        return true;
    case PROTOBUF_C_TYPE_BYTES:
        *(ProtobufCBinaryData *)at = (ProtobufCBinaryData){
            bytes.size, bytes.size ? arena_copy(memory, bytes.bytes, bytes.size) : NULL};
        return true;
    case PROTOBUF_C_TYPE_BOOL:
        *(protobuf_c_boolean *)at = value->number != 0;
        return value->number <= 1;
    case PROTOBUF_C_TYPE_ENUM:
    case PROTOBUF_C_TYPE_UINT32:
        *(uint32_t *)at = (uint32_t)value->number;
        return true;
    case PROTOBUF_C_TYPE_SINT64:
        *(uint64_t *)at = value->number >> 1 ^ -(value->number & 1);
        return true;
    default:
        memcpy(at, &value->number, sizeof value->number);
        return true;
    }
}

static bool read_column(arena *memory, const ProtobufCFieldDescriptor *field, slice rest,
                        void **items, size_t *count) {
    wire_field item = {.type = wire_type_of(field)};
    size_t most = item.type == WIRE_FIXED_64 ? rest.size / sizeof(uint64_t) : 0;
    for (size_t i = 0; item.type == WIRE_VARINT && i < rest.size; i++)
        most += rest.bytes[i] < 0x80;
    size_t size = item_size(field);
    uint8_t *at = *items = most ? arena_take(memory, most * size) : NULL;
    *count = most;
    for (size_t i = 0; i < most; i++, at += size)
        if (!wire_take_value(&rest, &item) || !store(memory, field, &item, at))
            return false;
    return rest.size == 0;
}

ALWAYS_INLINE bool read_field(arena *memory, ProtobufCMessage *message,
                              const ProtobufCFieldDescriptor *field, const wire_field *value) {
    void *at = (char *)message + field->offset;
    void *quantifier = (char *)message + field->quantifier_offset;
    if (field->flags & PROTOBUF_C_FIELD_FLAG_PACKED)
        return value->type == WIRE_DELIMITED && *(size_t *)quantifier == 0 &&
               read_column(memory, field, value->bytes, at, quantifier);
    if (value->type != wire_type_of(field))
        return false;
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        size_t count = (*(size_t *)quantifier)++;
        *(void **)at = arena_grown(memory, *(void **)at, count, item_size(field));
        at = *(char **)at + count * item_size(field);
    } else if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) {
        if (*(uint32_t *)quantifier != 0)
            return false;
        *(uint32_t *)quantifier = field->id;
    } else if (field->type == PROTOBUF_C_TYPE_MESSAGE && *(ProtobufCMessage **)at) {
        return false;
    }
    return store(memory, field, value, at);
}

/* NULL if the bytes hold anything unusual. */
static ProtobufCMessage *read_plain(arena *memory, const ProtobufCMessageDescriptor *type,
                                    slice rest) {
    ProtobufCMessage *message = wire_new_message(memory, type);
    for (wire_field next; rest.size > 0;) {
        const ProtobufCFieldDescriptor *field =
            wire_take_field(&rest, &next) ? wire_field_of(type, next.id) : NULL;
        if (!field || !read_field(memory, message, field, &next))
            return NULL;
    }
    return message;
}

static void *take(void *memory, size_t size) {
    return arena_take(memory, size);
}

static void keep(void *memory, void *pointer) {
    (void)memory;
    (void)pointer;
}

void *wire_decode_message(arena *memory, const ProtobufCMessageDescriptor *type, slice bytes) {
    ProtobufCMessage *message = read_plain(memory, type, bytes);
    ProtobufCAllocator allocator = {take, keep, memory};
    return message ? message : protobuf_c_message_unpack(type, &allocator, bytes.size, bytes.bytes);
}

/* Encoders put a repeated field's values side by side. */
void *wire_decode_except(arena *memory, const ProtobufCMessageDescriptor *type, slice bytes,
                         uint32_t id) {
    const uint8_t *start = NULL;
    const uint8_t *end = NULL;
    wire_field next;
    for (slice rest = bytes, before = rest; wire_take_field(&rest, &next); before = rest) {
        if (next.id != id)
            continue;
        if (next.type != WIRE_DELIMITED || (start && end != before.bytes))
            return wire_decode_message(memory, type, bytes);
        start = start ? start : before.bytes;
        end = rest.bytes;
    }
    if (!start)
        return wire_decode_message(memory, type, bytes);
    size_t head = (size_t)(start - bytes.bytes);
    size_t tail = (size_t)(bytes.bytes + bytes.size - end);
    uint8_t *others = arena_take(memory, head + tail);
    memcpy(others, bytes.bytes, head);
    memcpy(others + head, end, tail);
    ProtobufCMessage *message = wire_decode_message(memory, type, (slice){others, head + tail});
    size_t kept = (size_t)(end - start);
    if (message)
        wire_attach(memory, message, (slice){arena_copy(memory, start, kept), kept});
    return message;
}
