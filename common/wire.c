#include "common/wire.h"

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
