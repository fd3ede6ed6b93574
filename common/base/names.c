#include "common/base/names.h"

#include <assert.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static name_slot *slot_for(const names *self, const void *bytes, size_t length, uint32_t hash) {
    for (size_t at = hash;; at++) {
        name_slot *slot = &self->slots[at & (self->slot_count - 1)];
        if (slot->number == 0)
            return slot;
        const name_entry *entry = &self->entries.items[slot->number - 1];
        if (slot->hash == hash && entry->length == length &&
            memcmp(entry->text, bytes, length) == 0)
            return slot;
    }
}

static void place_slot(name_slot *slots, size_t count, name_slot placed) {
    size_t at = placed.hash;
    while (slots[at & (count - 1)].number)
        at++;
    slots[at & (count - 1)] = placed;
}

static void grow(names *self) {
    size_t count = MAX(self->slot_count * 2, 8);
    name_slot *slots = memory_new(count, sizeof *slots);
    for (size_t i = 0; i < self->slot_count; i++)
        if (self->slots[i].number)
            place_slot(slots, count, self->slots[i]);
    free(self->slots);
    self->slots = slots;
    self->slot_count = count;
}

uint32_t names_add_bytes(names *self, const void *bytes, size_t length) {
    if (self->entries.count * 2 >= self->slot_count)
        grow(self);
    uint32_t hash = (uint32_t)XXH3_64bits(bytes, length);
    name_slot *slot = slot_for(self, bytes, length, hash);
    if (slot->number == 0) {
        vec_push(&self->entries,
                 (name_entry){arena_text_part(&self->texts, bytes, length), (uint32_t)length});
        *slot = (name_slot){hash, names_count(self)};
    }
    return slot->number - 1;
}

uint32_t names_find_bytes(const names *self, const void *bytes, size_t length) {
    if (self->slot_count == 0)
        return NONE;
    uint32_t number = slot_for(self, bytes, length, (uint32_t)XXH3_64bits(bytes, length))->number;
    return number ? number - 1 : NONE;
}

void names_drop_last(names *self) {
    assert(self->entries.count > 0);
    name_entry last = *vec_last(&self->entries);
    name_slot *freed =
        slot_for(self, last.text, last.length, (uint32_t)XXH3_64bits(last.text, last.length));
    freed->number = 0;
    /* A later slot may have been reached through this one, so each is placed again. */
    size_t mask = self->slot_count - 1;
    for (size_t at = (size_t)(freed - self->slots) + 1; self->slots[at & mask].number; at++) {
        name_slot moved = self->slots[at & mask];
        self->slots[at & mask].number = 0;
        place_slot(self->slots, self->slot_count, moved);
    }
    self->entries.count--;
    arena_give_back(&self->texts, last.text);
}

void names_free(names *self) {
    vec_free(&self->entries);
    free(self->slots);
    arena_free(&self->texts);
    *self = (names){0};
}
