#include "common/base/pair_index.h"

typedef struct pair_slot {
    uint32_t first, second;
    uint32_t number; /* The pair's plus one, or 0 for a free slot. */
} pair_slot;

static pair_slot *slot_for(const pair_index *self, uint32_t first, uint32_t second) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    for (size_t at = ((first * golden_ratio + second) * golden_ratio) >> 32;; at++) {
        pair_slot *slot = &self->slots[at & (self->slot_count - 1)];
        if (slot->number == 0 || (slot->first == first && slot->second == second))
            return slot;
    }
}

static void grow(pair_index *self) {
    pair_index old = *self;
    self->slot_count = MAX(old.slot_count * 2, 16);
    self->slots = memory_new(self->slot_count, sizeof *self->slots);
    for (uint32_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].number)
            *slot_for(self, old.slots[i].first, old.slots[i].second) = old.slots[i];
    free(old.slots);
}

uint32_t pair_index_add(pair_index *self, uint32_t first, uint32_t second) {
    if (self->count >= self->slot_count / 4 * 3)
        grow(self);
    pair_slot *slot = slot_for(self, first, second);
    if (slot->number == 0)
        *slot = (pair_slot){first, second, ++self->count};
    return slot->number - 1;
}

uint32_t pair_index_find(const pair_index *self, uint32_t first, uint32_t second) {
    uint32_t number = self->count ? slot_for(self, first, second)->number : 0;
    return number ? number - 1 : NONE;
}

void pair_index_free(pair_index *self) {
    free(self->slots);
    *self = (pair_index){0};
}
