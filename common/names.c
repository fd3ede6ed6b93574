#include "common/names.h"

#include <xxhash.h>

static uint32_t *slot_for(const names *self, const void *bytes, size_t length, uint32_t hash) {
    for (size_t at = hash;; at++) {
        uint32_t *slot = &self->slots[at & (self->slot_count - 1)];
        if (*slot == 0)
            return slot;
        const name_entry *entry = &self->entries.items[*slot - 1];
        if (entry->hash == hash && entry->length == length &&
            memcmp(entry->text, bytes, length) == 0)
            return slot;
    }
}

static void grow(names *self) {
    free(self->slots);
    self->slot_count = MAX(self->slot_count * 2, 8);
    self->slots = memory_new(self->slot_count, sizeof *self->slots);
    for (uint32_t id = 0; id < self->entries.count; id++) {
        size_t at = self->entries.items[id].hash;
        while (self->slots[at & (self->slot_count - 1)])
            at++;
        self->slots[at & (self->slot_count - 1)] = id + 1;
    }
}

uint32_t names_add_bytes(names *self, const void *bytes, size_t length) {
    if (self->entries.count * 2 >= self->slot_count)
        grow(self);
    uint32_t hash = (uint32_t)XXH3_64bits(bytes, length);
    uint32_t *slot = slot_for(self, bytes, length, hash);
    if (*slot == 0) {
        const char *text = arena_text_part(&self->texts, bytes, length);
        vec_push(&self->entries, (name_entry){text, (uint32_t)length, hash});
        *slot = names_count(self);
    }
    return *slot - 1;
}

uint32_t names_find_bytes(const names *self, const void *bytes, size_t length) {
    if (self->slot_count == 0)
        return NONE;
    uint32_t slot = *slot_for(self, bytes, length, (uint32_t)XXH3_64bits(bytes, length));
    return slot ? slot - 1 : NONE;
}

void names_free(names *self) {
    vec_free(&self->entries);
    free(self->slots);
    arena_free(&self->texts);
    *self = (names){0};
}
