#include "common/base/names.h"

#include <assert.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MOST_WITHOUT_SLOTS = 100 };

static bool spells(const name_entry *entry, const void *bytes, size_t length) {
    return entry->length == length && memcmp(entry->text, bytes, length) == 0;
}

static name_slot *slot_for(const names *self, const void *bytes, size_t length, uint32_t hash) {
    for (size_t at = hash;; at++) {
        name_slot *slot = &self->slots[at & (self->slot_count - 1)];
        if (slot->number == 0 ||
            (slot->hash == hash && spells(&self->entries.items[slot->number - 1], bytes, length)))
            return slot;
    }
}

static void place_slot(name_slot *slots, size_t count, name_slot placed) {
    size_t at = placed.hash;
    while (slots[at & (count - 1)].number)
        at++;
    slots[at & (count - 1)] = placed;
}

static uint32_t hash_of(const void *bytes, size_t length) {
    return (uint32_t)XXH3_64bits(bytes, length);
}

static void grow(names *self) {
    uint32_t count = MAX(self->slot_count * 2, 8);
    while (count <= self->entries.count * 2)
        count *= 2;
    name_slot *slots = memory_new(count, sizeof *slots);
    for (uint32_t i = 0; i < self->entries.count; i++)
        place_slot(slots, count, (name_slot){self->entries.items[i].hash, i + 1});
    free(self->slots);
    self->slots = slots;
    self->slot_count = count;
}

static uint32_t look_through(const names *self, const void *bytes, size_t length, uint32_t hash) {
    for (uint32_t i = 0; i < self->entries.count; i++)
        if (self->entries.items[i].hash == hash && spells(&self->entries.items[i], bytes, length))
            return i;
    return NONE;
}

static const char *keep_text(names *self, const void *bytes, size_t length) {
    if (self->is_pooled)
        return pool_hold(self->texts.shared, (slice){bytes, length});
    if (!self->texts.own)
        self->texts.own = memory_new(1, sizeof(arena));
    return arena_text_part(self->texts.own, bytes, length);
}

uint32_t names_add_bytes(names *self, const void *bytes, size_t length) {
    bool needs_slots = !self->is_pooled || self->entries.count >= MOST_WITHOUT_SLOTS;
    if (needs_slots && self->entries.count * 2 >= self->slot_count)
        grow(self);
    uint32_t hash = hash_of(bytes, length);
    name_slot *slot = self->slots ? slot_for(self, bytes, length, hash) : NULL;
    uint32_t found = slot ? slot->number - 1 : look_through(self, bytes, length, hash);
    if (found != NONE)
        return found;

    vec_push(&self->entries, (name_entry){keep_text(self, bytes, length), (uint32_t)length, hash});
    if (slot)
        *slot = (name_slot){hash, names_count(self)};
    return names_count(self) - 1;
}

uint32_t names_find_bytes(const names *self, const void *bytes, size_t length) {
    if (self->entries.count == 0)
        return NONE;
    uint32_t hash = hash_of(bytes, length);
    return self->slots ? slot_for(self, bytes, length, hash)->number - 1
                       : look_through(self, bytes, length, hash);
}

void names_drop_last(names *self) {
    assert(self->entries.count > 0 && !self->is_pooled);
    name_entry last = *vec_last(&self->entries);
    name_slot *freed = slot_for(self, last.text, last.length, last.hash);
    freed->number = 0;
    /* A later slot may have been reached through this one, so each is placed again. */
    size_t mask = self->slot_count - 1;
    for (size_t at = (size_t)(freed - self->slots) + 1; self->slots[at & mask].number; at++) {
        name_slot moved = self->slots[at & mask];
        self->slots[at & mask].number = 0;
        place_slot(self->slots, self->slot_count, moved);
    }
    self->entries.count--;
    arena_give_back(self->texts.own, last.text);
}

void names_free(names *self) {
    if (self->is_pooled) {
        vec_each (entry, &self->entries)
            pool_release(self->texts.shared, entry->text);
    } else if (self->texts.own) {
        arena_free(self->texts.own);
        free(self->texts.own);
    }
    vec_free(&self->entries);
    free(self->slots);
    *self = (names){0};
}
