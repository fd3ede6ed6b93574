/* Keeps one copy of each distinct value for all who hold it, until the last lets go. A value is
 * found by its key, and never changes. All zeroes is an empty pool of plain keys. */
#pragma once

#include "common/base/buffer.h"

/* For values that are made from their keys. The key outlasts the value, which may point into it. */
typedef struct {
    size_t size;
    void (*make)(void *value, slice key);
    void (*unmake)(void *value);
} pool_recipe;

typedef struct {
    const pool_recipe *recipe; /* Without one, the value is the key, with a NUL after it. */
    struct pooled **chains;
    size_t count, chain_count;
} pool;

NEVER_NULL const void *pool_hold(pool *self, slice key);
/* Asks ahead for where that value would be. */
void pool_prefetch(const pool *self, slice key);
/* The value may be NULL. */
void pool_release(pool *self, const void *value);
/* Once all is released. */
void pool_free(pool *self);
