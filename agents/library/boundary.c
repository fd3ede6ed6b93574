#include "boundary.h"

#include <stdalign.h>

#include "common/base/limits.h"
#include "common/base/text.h"

bool check_given(const void *pointer, const char *what, error *err) {
    return pointer || fail(err, "%s is NULL", what);
}

bool check_text(const char *text, const char *what, error *err) {
    if (!text)
        return check_given(text, what, err);
    size_t size = strlen(text);
    size_t valid = text_valid_length(text, size);
    return valid == size || fail(err, "%s is not UTF-8, at byte %zu", what, valid);
}

bool check_name(const char *text, const char *what, error *err) {
    if (!check_text(text, what, err))
        return false;
    if (!*text || strlen(text) > MAX_NAME_BYTES)
        return fail(err, "%s must have 1 to %d bytes", what, MAX_NAME_BYTES);
    return !text_holds_control(text) || fail(err, "%s holds a control character", what);
}

bool check_names(const char *const *texts, size_t count, const char *what, error *err) {
    for (size_t i = 0; i < count; i++)
        if (!check_name(texts ? texts[i] : NULL, what, err))
            return false;
    return true;
}

bool conclude_as(wits_status status, bool well, const error *cause, wits_error *err) {
    _Static_assert(sizeof err->message >= sizeof cause->message, "a message must fit");
    if (err) {
        const char *message = well ? "" : cause->message;
        err->status = well ? WITS_OK : status;
        memcpy(err->message, message, strlen(message) + 1);
    }
    return well;
}

/* Lies just before what the caller sees. */
typedef struct {
    alignas(max_align_t) arena memory;
} result_header;

void *result_new(size_t size) {
    result_header *header = memory_new(1, sizeof *header + size);
    return header + 1;
}

arena *result_memory(void *result) {
    return &((result_header *)result - 1)->memory;
}

void wits_free(void *result) {
    if (!result)
        return;
    arena_free(result_memory(result));
    free((result_header *)result - 1);
}

wits_bytes *result_from_bytes(slice bytes) {
    wits_bytes *result = result_new(sizeof *result + bytes.size);
    *result = (wits_bytes){(uint8_t *)(result + 1), bytes.size};
    if (bytes.size > 0)
        memcpy(result + 1, bytes.bytes, bytes.size);
    return result;
}

wits_bytes *result_from_message(const ProtobufCMessage *message) {
    buffer encoded = {0};
    wire_encode(&encoded, message);
    wits_bytes *result = result_from_bytes(buffer_slice(&encoded));
    vec_free(&encoded);
    return result;
}
