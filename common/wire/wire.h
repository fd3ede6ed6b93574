/* Building, encoding and decoding protobuf messages in arenas. */
#pragma once

#include "common/base/arena.h"
#include "common/base/buffer.h"
#include "message_tables.h"

NEVER_NULL static inline void *wire_new_message(arena *memory,
                                                const ProtobufCMessageDescriptor *type) {
    void *message = arena_take(memory, type->sizeof_message);
    type->message_init(message);
    return message;
}

/* `wire_new(memory, percept)` is an empty Wits__Percept. */
#define wire_new(memory, type) wire_new_message(memory, &wits__##type##__descriptor)

/* Adds to a repeated field that was empty or built by this macro. */
#define wire_append(memory, message, field, ...) \
    arena_append(memory, (message)->field, (message)->n_##field, __VA_ARGS__)

/* protobuf-c declares text as `char *`, though encoding never writes to it. */
static inline char *wire_text(const char *text) {
    return (char *)text;
}
static inline ProtobufCBinaryData wire_bytes(slice bytes) {
    return (ProtobufCBinaryData){bytes.size, (uint8_t *)bytes.bytes};
}

static inline slice wire_slice(ProtobufCBinaryData bytes) {
    return (slice){bytes.data, bytes.len};
}

/* An envelope on the stack: a message whose only field is a oneof named `kind`. */
#define WIRE_ENVELOPE(Type, type, kind_case, member, content) \
    (&(Wits__##Type){ \
        PROTOBUF_C_MESSAGE_INIT(&wits__##type##__descriptor), kind_case, {.member = (content)}})

/* As in TO_BROKER(ANSWER, answer, &answer). */
#define TO_BROKER(KIND, member, content) \
    WIRE_ENVELOPE(ToBroker, to_broker, WITS__TO_BROKER__KIND_##KIND, member, content)
#define FROM_BROKER(KIND, member, content) \
    WIRE_ENVELOPE(FromBroker, from_broker, WITS__FROM_BROKER__KIND_##KIND, member, content)

void wire_encode(buffer *out, const ProtobufCMessage *message);

/* For bytes that Wits encoded, or that wire_check has passed. NULL if they are malformed. */
void *wire_decode_message(arena *memory, const ProtobufCMessageDescriptor *type, slice bytes);
#define wire_decode(memory, type, bytes) \
    wire_decode_message(memory, &wits__##type##__descriptor, bytes)

/* The same, but a repeated message that is only to be passed on, in the field `id`, may be left
 * encoded. The result then seems to lack it, but encodes with it. */
void *wire_decode_except(arena *memory, const ProtobufCMessageDescriptor *type, slice bytes,
                         uint32_t id);

/* Makes the message encode with these inner messages, which it borrows, after its own fields. */
void wire_attach(arena *memory, ProtobufCMessage *message, slice fields);
/* The same for those whose first tag is cut off. */
void wire_attach_rest(arena *memory, ProtobufCMessage *message, uint32_t id, slice rest);

NEVER_NULL void *wire_copy(arena *memory, const ProtobufCMessage *message);
/* The same for protobuf-c's free_unpacked. */
NEVER_NULL void *wire_clone(const ProtobufCMessage *message);

/* Refuses what protobuf-c would let through to harm others: text that is not UTF-8 or holds a
 * NUL, numbers that are not finite, unknown fields and enum values, and messages that would
 * swell in memory. */
bool wire_check(const ProtobufCMessageDescriptor *type, slice bytes, error *err);

/* Checks and decodes what a peer has sent. */
void *wire_read_message(arena *memory, const ProtobufCMessageDescriptor *type, slice bytes,
                        error *err);
#define wire_read(memory, type, bytes, err) \
    wire_read_message(memory, &wits__##type##__descriptor, bytes, err)
