/* A priority queue of ids: least key first, then least id. All zeroes is an empty heap. */
#pragma once

#include "common/base/memory.h"

typedef struct {
    int64_t key;
    uint32_t id;
} heap_entry;

typedef VEC(heap_entry) heap;

void heap_push(heap *self, int64_t key, uint32_t id);
/* The heap must not be empty. `items[0]` shows what this would return. */
heap_entry heap_pop(heap *self);
