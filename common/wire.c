#include "common/wire.h"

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
