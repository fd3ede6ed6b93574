/* Decodes into an arena in one pass, where protobuf-c takes two and merges wrongly. Fields that the
 * schema lacks are skipped. docs/performance.md compares the two. */
#include "common/wire/wire.h"
#include "common/wire/wire_walk.h"

static bool merge(arena *memory, ProtobufCMessage *message, slice rest);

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
        if (!*(ProtobufCMessage **)at)
            *(ProtobufCMessage **)at = wire_new_message(memory, field->descriptor);
        return merge(memory, *(ProtobufCMessage **)at, bytes);
    case PROTOBUF_C_TYPE_STRING:
        *(char **)at = arena_text_part(memory, (const char *)bytes.bytes, bytes.size);
        return true;
    case PROTOBUF_C_TYPE_BYTES:
        *(ProtobufCBinaryData *)at = (ProtobufCBinaryData){
            bytes.size, bytes.size ? arena_copy(memory, bytes.bytes, bytes.size) : NULL};
        return true;
    case PROTOBUF_C_TYPE_BOOL:
        *(protobuf_c_boolean *)at = value->number != 0;
        return true;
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

ALWAYS_INLINE bool append(arena *memory, const ProtobufCFieldDescriptor *field,
                          const wire_field *value, void **items, size_t *count) {
    size_t size = item_size(field);
    *items = arena_grown(memory, *items, *count, size);
    void *at = (char *)*items + (*count)++ * size;
    if (field->type == PROTOBUF_C_TYPE_MESSAGE)
        *(ProtobufCMessage **)at = NULL;
    return store(memory, field, value, at);
}

/* A Packed has two such columns, as long as a population. */
static bool read_numbers(arena *memory, slice rest, uint32_t **items, size_t *count) {
    size_t room = 1; /* A power of two, as `arena_grown` expects. */
    while (room < rest.size)
        room *= 2;
    uint32_t *at = *items = arena_take(memory, room * sizeof **items);
    for (uint64_t number; rest.size > 0; *at++ = (uint32_t)number)
        if (!wire_take_varint(&rest, LONGEST_VARINT, &number))
            return false;
    *count = (size_t)(at - *items);
    return true;
}

static bool append_column(arena *memory, const ProtobufCFieldDescriptor *field, slice rest,
                          void **items, size_t *count) {
    if (field->type == PROTOBUF_C_TYPE_UINT32 && *count == 0 && rest.size > 0)
        return read_numbers(memory, rest, (uint32_t **)items, count);
    for (wire_field item = {.type = wire_type_of(field)}; rest.size > 0;)
        if (!wire_take_value(&rest, &item) || !append(memory, field, &item, items, count))
            return false;
    return true;
}

/* As the encoding's specification has it: a later value replaces an earlier one, except that lists
 * are joined and messages are merged. */
ALWAYS_INLINE bool read_field(arena *memory, ProtobufCMessage *message,
                              const ProtobufCFieldDescriptor *field, const wire_field *value) {
    void *at = (char *)message + field->offset;
    void *quantifier = (char *)message + field->quantifier_offset;
    bool is_list = field->label == PROTOBUF_C_LABEL_REPEATED;
    if (value->type != wire_type_of(field))
        return is_list && value->type == WIRE_DELIMITED &&
               append_column(memory, field, value->bytes, at, quantifier);
    if (is_list)
        return append(memory, field, value, at, quantifier);
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF && *(uint32_t *)quantifier != field->id) {
        *(uint32_t *)quantifier = field->id;
        memset(at, 0, item_size(field));
    }
    return store(memory, field, value, at);
}

static bool merge(arena *memory, ProtobufCMessage *message, slice rest) {
    for (wire_field next; rest.size > 0;) {
        if (!wire_take_field(&rest, &next) || next.id == 0)
            return false;
        const ProtobufCFieldDescriptor *field = wire_field_of(message->descriptor, next.id);
        if (field && !read_field(memory, message, field, &next))
            return false;
    }
    return true;
}

void *wire_decode_message(arena *memory, const ProtobufCMessageDescriptor *type, slice bytes) {
    ProtobufCMessage *message = wire_new_message(memory, type);
    return merge(memory, message, bytes) ? message : NULL;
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
        wire_attach(memory, message, slice_copy(memory, start, kept));
    return message;
}
