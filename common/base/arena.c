#include "common/base/arena.h"

#include <stdalign.h>
#include <stdarg.h>

#include "common/base/c_locale.h"

enum { FIRST_BLOCK_BYTES = 512, LARGEST_GROWTH_BYTES = 16 << 20 };

typedef struct arena_block {
    struct arena_block *older;
    size_t size;
    alignas(ARENA_ALIGNMENT) unsigned char bytes[];
} arena_block;

static void rewind_to(arena *self, size_t used) {
    self->next = self->newest->bytes + used;
    self->room = self->newest->size - used;
}

void arena_add_block(arena *self, size_t least) {
#ifdef WITS_FUZZ
    size_t size = least;
#else
    size_t growth =
        self->newest ? MIN(self->newest->size * 2, LARGEST_GROWTH_BYTES) : FIRST_BLOCK_BYTES;
    size_t size = MAX(least + ARENA_ALIGNMENT, growth);
#endif
    arena_block *block = memory_resize(NULL, sizeof *block + size, 1);
    block->older = self->newest;
    block->size = size;
    self->newest = block;
    rewind_to(self, 0);
}

void *arena_new(arena *self, size_t count, size_t size) {
    return memset(arena_take(self, count * size), 0, count * size);
}

void *arena_copy(arena *self, const void *bytes, size_t size) {
    void *copy = arena_take(self, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(arena *self, const char *text) {
    return arena_copy(self, text, strlen(text) + 1);
}

char *arena_text_part(arena *self, const char *text, size_t length) {
    char *copy = arena_take(self, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_format(arena *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = c_locale_format(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_take(self, size);
    va_start(arguments, format);
    c_locale_format(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_give_back(arena *self, const void *piece) {
    rewind_to(self, MIN(self->newest->size - self->room,
                        (uintptr_t)piece - (uintptr_t)self->newest->bytes));
}

static void free_blocks(arena_block *block) {
    while (block) {
        arena_block *older = block->older;
        free(block);
        block = older;
    }
}

void arena_reset(arena *self) {
    const arena_block *kept = self->newest;
    if (!kept)
        return;
    if (kept->size > LARGE_VEC_BYTES && !kept->older && self->room > kept->size / 8 * 7) {
        arena_free(self);
        return;
    }
    free_blocks(kept->older);
    self->newest->older = NULL;
    rewind_to(self, 0);
}

void arena_free(arena *self) {
    free_blocks(self->newest);
    *self = (arena){0};
}
