#include "common/wire/wire.h"

#include "common/wire/wire_walk.h"

/* As one unknown field, which is written out as it is. */
void wire_attach_rest(arena *memory, ProtobufCMessage *message, uint32_t id, slice rest) {
    ProtobufCMessageUnknownField field = {id, PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED, rest.size,
                                          (uint8_t *)rest.bytes};
    message->unknown_fields = arena_copy(memory, &field, sizeof field);
    message->n_unknown_fields = 1;
}

void wire_attach(arena *memory, ProtobufCMessage *message, slice fields) {
    wire_field first;
    if (wire_take_tag(&fields, &first))
        wire_attach_rest(memory, message, first.id, fields);
}

void *wire_copy(arena *memory, const ProtobufCMessage *message) {
    buffer encoded = {0};
    wire_encode(&encoded, message);
    void *copy = wire_decode_message(memory, message->descriptor, buffer_slice(&encoded));
    vec_free(&encoded);
    return copy;
}

void *wire_clone(const ProtobufCMessage *message) {
    buffer encoded = {0};
    wire_encode(&encoded, message);
    void *copy = protobuf_c_message_unpack(message->descriptor, NULL, encoded.count, encoded.items);
    memory_require(copy);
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
