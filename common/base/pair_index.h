/* Gives each distinct pair of numbers a number, counting from 0 in order of first appearance. It is
 * smaller and quicker than `names`, but cannot list its keys. All zeroes is an empty table. */
#pragma once

#include "common/base/memory.h"

typedef struct {
    struct pair_slot *slots;
    uint32_t count, slot_count;
} pair_index;

uint32_t pair_index_add(pair_index *self, uint32_t first, uint32_t second);
/* NONE if it is not there. */
uint32_t pair_index_find(const pair_index *self, uint32_t first, uint32_t second);
void pair_index_free(pair_index *self);
