/* Gives each distinct string a number, counting from 0 in order of first appearance, so that
 * nothing depends on hash order. All zeroes is an empty table. */
#pragma once

#include "common/base/arena.h"
#include "common/base/pool.h"

typedef struct {
    const char *text; /* Ends in a NUL, and never moves. */
    uint32_t length, hash;
} name_entry;

/* With the hash here, probing and growing never touch the entries, which are far apart. */
typedef struct {
    uint32_t hash;
    uint32_t number; /* The entry's plus one, or 0 for a free slot. */
} name_slot;

typedef struct {
    VEC(name_entry) entries;
    name_slot *slots; /* NULL while a look through the entries is quick enough. */
    uint32_t slot_count;
    bool is_pooled;
    union {
        arena *own; /* NULL until the first text. */
        pool *shared;
    } texts;
} names;

/* An empty table, one of very many that hold the same few texts. */
static inline names names_pooled(pool *texts) {
    return (names){.is_pooled = true, .texts.shared = texts};
}

uint32_t names_add_bytes(names *self, const void *bytes, size_t length);
/* NONE if it is not there. */
uint32_t names_find_bytes(const names *self, const void *bytes, size_t length);
/* Undoes the latest addition that is left. */
void names_drop_last(names *self);
void names_free(names *self);

static inline uint32_t names_add(names *self, const char *text) {
    return names_add_bytes(self, text, strlen(text));
}
static inline uint32_t names_find(const names *self, const char *text) {
    return names_find_bytes(self, text, strlen(text));
}
static inline const char *names_text(const names *self, uint32_t id) {
    return self->entries.items[id].text;
}
static inline uint32_t names_count(const names *self) {
    return (uint32_t)self->entries.count;
}

ALWAYS_INLINE void names_prefetch(const names *self) {
    memory_prefetch(self->slots, self->slot_count * sizeof *self->slots);
    vec_prefetch(&self->entries);
}

/* The same table serves for keys that are two numbers. */
static inline uint32_t names_add_pair(names *self, uint32_t first, uint32_t second) {
    return names_add_bytes(self, (uint32_t[]){first, second}, 2 * sizeof first);
}
static inline uint32_t names_find_pair(const names *self, uint32_t first, uint32_t second) {
    return names_find_bytes(self, (uint32_t[]){first, second}, 2 * sizeof first);
}
