/* Bytes or text under construction. All zeroes is an empty buffer; vec_free frees it. */
#pragma once

#include "common/base/arena.h"
#include "common/base/error.h"
#include "common/base/memory.h"

typedef VEC_COUNTED_IN(size_t, uint8_t) buffer;

/* Borrowed bytes. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} slice;

/* Adds `size` bytes for the caller to fill. */
static inline uint8_t *buffer_claim(buffer *self, size_t size) {
    vec_reserve(self, self->count + size + 1); /* One more, for the NUL of buffer_text. */
    self->count += size;
    return self->items + self->count - size;
}

static inline void buffer_add(buffer *self, const void *bytes, size_t size) {
    if (size)
        memcpy(buffer_claim(self, size), bytes, size);
}

static inline void buffer_add_text(buffer *self, const char *text) {
    buffer_add(self, text, strlen(text));
}

PRINTF_LIKE(2) void buffer_format(buffer *self, const char *format, ...);

/* The contents with a NUL after them, valid until the next change. */
const char *buffer_text(buffer *self);

static inline slice buffer_slice(const buffer *self) {
    return (slice){self->items, self->count};
}

/* Without its NUL. */
static inline slice text_slice(const char *text) {
    return (slice){(const uint8_t *)text, strlen(text)};
}

static inline slice slice_copy(arena *memory, const void *bytes, size_t size) {
    return (slice){arena_copy(memory, bytes, size), size};
}

static inline bool slice_equal(slice a, slice b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}
