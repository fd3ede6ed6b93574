#include "common/wire.h"

#include "common/wire_walk.h"

void *wire_new_message(arena *memory, const ProtobufCMessageDescriptor *type) {
    void *message = arena_take(memory, type->sizeof_message);
    type->message_init(message);
    return message;
}

void wire_encode(buffer *out, const ProtobufCMessage *message) {
    protobuf_c_message_pack(message,
                            buffer_claim(out, protobuf_c_message_get_packed_size(message)));
}

static void *take(void *memory, size_t size) {
    return arena_take(memory, size);
}

static void keep(void *memory, void *pointer) {
    (void)memory;
    (void)pointer;
}

void *wire_decode_message(arena *memory, const ProtobufCMessageDescriptor *type, slice bytes) {
    ProtobufCAllocator allocator = {take, keep, memory};
    return protobuf_c_message_unpack(type, &allocator, bytes.size, bytes.bytes);
}

/* Encoders put a repeated field's values side by side. They are kept as one unknown field, which
 * protobuf-c writes out as it is. */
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
    slice kept = {start, (size_t)(end - start)};
    wire_take_tag(&kept, &next);
    if (message) {
        ProtobufCMessageUnknownField field = {id, PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED, kept.size,
                                              arena_copy(memory, kept.bytes, kept.size)};
        message->unknown_fields = arena_copy(memory, &field, sizeof field);
        message->n_unknown_fields = 1;
    }
    return message;
}

void *wire_copy(arena *memory, const ProtobufCMessage *message) {
    buffer encoded = {0};
    wire_encode(&encoded, message);
    void *copy = wire_decode_message(memory, message->descriptor, buffer_slice(&encoded));
    vec_free(&encoded);
    return copy;
}

void *wire_read_message(arena *memory, const ProtobufCMessageDescriptor *type, slice bytes,
                        error *err) {
    if (!wire_check(type, bytes, err))
        return NULL;
    void *message = wire_decode_message(memory, type, bytes);
    if (!message)
        error_set(err, "a field has the wrong type");
    return message;
}
