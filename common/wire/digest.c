#include "common/wire/digest.h"

#include <xxhash.h>

#include "common/wire/fields.h"
#include "common/wire/messages.h"

typedef void digester(buffer *values, const ProtobufCMessage *message);
static digester *const digesters[NO_MESSAGE];

void digest_add_bytes(buffer *values, const void *bytes, size_t size) {
    digest_add_number(values, size);
    buffer_add(values, bytes, size);
}

void digest_add_text(buffer *values, const char *text) {
    digest_add_bytes(values, text, strlen(text));
}

ALWAYS_INLINE void add_value(buffer *values, message_type inner, field_value value) {
    if (inner != NO_MESSAGE)
        digesters[inner](values, value.message);
    else if (value.kind == FIELD_TEXT || value.kind == FIELD_BYTES)
        digest_add_bytes(values, value.bytes.bytes, value.bytes.size);
    else /* -0.0 is 0.0 */
        digest_add_number(values,
                          value.kind == FIELD_DECIMAL && value.decimal == 0 ? 0 : value.number);
}

ALWAYS_INLINE void add_field(buffer *values, const ProtobufCMessage *message,
                             const ProtobufCFieldDescriptor *field, message_type inner) {
    size_t count = field_count(message, field);
    for (size_t item = 0; item < count; item++) {
        digest_add_number(values, field->id);
        add_value(values, inner, field_get(message, field, item));
    }
}

#define ADD_FIELD(id, inner, ...) \
    { \
        CONSTANT_FIELD(__VA_ARGS__); \
        add_field(values, message, &field, inner); \
    }

#define DEFINE_DIGESTER(Name, ...) \
    static void digest_##Name(buffer *values, const ProtobufCMessage *message) { \
        (void)message; \
        EACH_FIELD_OF_##Name(ADD_FIELD); \
        digest_add_number(values, 0); \
    }
EACH_MESSAGE(DEFINE_DIGESTER)

#define DIGESTER(Name, ...) digest_##Name,
static digester *const digesters[] = {EACH_MESSAGE(DIGESTER)};

void digest_add_message(buffer *values, const ProtobufCMessage *message) {
    digesters[message_type_of(message->descriptor)](values, message);
}

void digest_add_event(buffer *values, const Wits__Event *event) {
    Wits__Event bare = *event;
    bare.cause = NULL;
    digest_add_message(values, &bare.base);
}

digest digest_bytes(slice bytes) {
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits(bytes.bytes, bytes.size));
    digest result;
    memcpy(result.bytes, hash.digest, sizeof result.bytes);
    return result;
}

void digest_extend(digest *chain, buffer *values) {
    buffer_add(values, chain->bytes, sizeof chain->bytes);
    *chain = digest_bytes(buffer_slice(values));
    vec_clear(values);
}

void digest_add_hex(buffer *out, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        buffer_format(out, "%02x", bytes[i]);
}

char *digest_in_hex(arena *memory, slice bytes) {
    XXH128_hash_t hash = XXH3_128bits(bytes.bytes, bytes.size);
    return arena_format(memory, "%016llx%016llx", (unsigned long long)hash.high64,
                        (unsigned long long)hash.low64);
}
