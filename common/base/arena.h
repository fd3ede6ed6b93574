/* Memory for data that dies together, such as a tick's messages. All zeroes is an empty arena. */
#pragma once

#include "common/base/error.h"
#include "common/base/memory.h"

typedef struct {
    struct arena_block *newest;
    uint8_t *next; /* In the newest block, */
    size_t room;   /* which has this much left. */
} arena;

enum { ARENA_ALIGNMENT = 8 };

/* For arena_take alone. */
void arena_add_block(arena *self, size_t least);

/* Not zeroed. */
NEVER_NULL static inline void *arena_take(arena *self, size_t size) {
#ifdef WITS_FUZZ /* A block for each, so that ASan sees where it ends. */
    arena_add_block(self, size);
#else
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (size >= self->room)
        arena_add_block(self, size);
#endif
    self->room -= size;
    self->next += size;
    return self->next - size;
}

/* Zeroed. */
NEVER_NULL void *arena_new(arena *self, size_t count, size_t size);
NEVER_NULL void *arena_copy(arena *self, const void *bytes, size_t size);
NEVER_NULL char *arena_text(arena *self, const char *text);
NEVER_NULL char *arena_text_part(arena *self, const char *text, size_t length);
PRINTF_LIKE(2) char *arena_format(arena *self, const char *format, ...);

/* Room for one more item in an array that only this function has ever grown. Its capacity is not
 * stored: it is the least power of two that holds `count`. */
NEVER_NULL static inline void *arena_grown(arena *self, void *items, size_t count, size_t size) {
    if (count & (count - 1))
        return items;
    void *larger = arena_take(self, MAX(count * 2, 1) * size);
    return count ? memcpy(larger, items, count * size) : larger;
}

#define arena_append(memory, items, count, ...) \
    ((items) = arena_grown(memory, (void *)(items), count, sizeof *(items)), \
     (items)[count] = (__VA_ARGS__), (void)(count)++)

/* Takes back the latest piece, for reuse if it is in the newest block. */
void arena_give_back(arena *self, const void *piece);

/* Forgets everything, and keeps the newest block for reuse, unless that is large and was mostly
 * idle. */
void arena_reset(arena *self);
void arena_free(arena *self);
