#include "common/base/pool.h"

#include <stdalign.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct pooled {
    struct pooled *next;
    size_t holders;
    uint32_t hash, key_size;
    alignas(void *) uint8_t value[]; /* And then the key. */
} pooled;

static size_t value_size(const pool *self) {
    return self->recipe ? self->recipe->size : 0;
}

static pooled **chain_for(const pool *self, uint32_t hash) {
    return &self->chains[hash & (self->chain_count - 1)];
}

static void link_in(pool *self, pooled *entry) {
    entry->next = *chain_for(self, entry->hash);
    *chain_for(self, entry->hash) = entry;
}

static void grow(pool *self) {
    pool old = *self;
    self->chains = (pooled **)memory_new(MAX(old.chain_count * 2, 16), sizeof(pooled *));
    self->chain_count = MAX(old.chain_count * 2, 16);
    for (size_t i = 0; i < old.chain_count; i++) {
        for (pooled *entry = old.chains[i], *next; entry; entry = next) {
            next = entry->next;
            link_in(self, entry);
        }
    }
    free((void *)old.chains);
}

const void *pool_hold(pool *self, slice key) {
    if (self->count >= self->chain_count / 2)
        grow(self);
    uint32_t hash = (uint32_t)XXH3_64bits(key.bytes, key.size);
    size_t key_at = value_size(self);
    for (pooled *entry = *chain_for(self, hash); entry; entry = entry->next) {
        if (entry->hash == hash &&
            slice_equal(key, (slice){entry->value + key_at, entry->key_size})) {
            entry->holders++;
            return entry->value;
        }
    }
    pooled *entry = memory_new(1, sizeof *entry + key_at + key.size + 1);
    *entry = (pooled){.holders = 1, .hash = hash, .key_size = (uint32_t)key.size};
    if (key.size > 0)
        memcpy(entry->value + key_at, key.bytes, key.size);
    if (self->recipe)
        self->recipe->make(entry->value, (slice){entry->value + key_at, key.size});
    link_in(self, entry);
    self->count++;
    return entry->value;
}

void pool_prefetch(const pool *self, slice key) {
    if (self->count > 0)
        memory_prefetch(*chain_for(self, (uint32_t)XXH3_64bits(key.bytes, key.size)),
                        sizeof(pooled) + key.size);
}

void pool_release(pool *self, const void *value) {
    pooled *entry = value ? (pooled *)((char *)value - offsetof(pooled, value)) : NULL;
    if (!entry || --entry->holders > 0)
        return;
    pooled **link = chain_for(self, entry->hash);
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    self->count--;
    if (self->recipe)
        self->recipe->unmake(entry->value);
    free(entry);
}

void pool_free(pool *self) {
    free((void *)self->chains);
    *self = (pool){self->recipe};
}
