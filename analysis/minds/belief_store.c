#include "analysis/minds/belief_store.h"

#include "common/base/limits.h"

#define LEAST_BYTES_BETWEEN_SWEEPS (4 * MIB)
#define MOST_BYTES_CACHED (8 * MIB)

void belief_store_init(belief_store *self) {
    *self = (belief_store){.bytes_before_sweep = LEAST_BYTES_BETWEEN_SWEEPS};
}

void belief_store_free(belief_store *self) {
    vec_each (each, &self->by_agent) {
        vec_free(&each->entries);
        vec_free(&each->slots);
    }
    vec_free(&self->by_agent);
    names_free(&self->keys);
    names_free(&self->origins);
    names_free(&self->contents);
    vec_free(&self->encoded);
    vec_free(&self->decoded);
    vec_free(&self->cached);
    arena_free(&self->cache);
}

static uint32_t *slot_for(const agent_beliefs *own, uint32_t key) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    for (size_t at = (key * golden_ratio) >> 32;; at++) {
        uint32_t *slot = &own->slots.items[at & (own->slots.count - 1)];
        if (*slot == 0 || own->entries.items[*slot - 1].key == key)
            return slot;
    }
}

static void fill_slots(agent_beliefs *own, size_t count) {
    own->slots.count = 0;
    vec_extend(&own->slots, count);
    for (uint32_t i = 0; i < own->entries.count; i++)
        *slot_for(own, own->entries.items[i].key) = i + 1;
}

stored_belief *belief_store_find(const belief_store *self, uint32_t agent, slice key) {
    if (agent >= self->by_agent.count)
        return NULL;
    const agent_beliefs *own = &self->by_agent.items[agent];
    uint32_t number = names_find_bytes(&self->keys, key.bytes, key.size);
    uint32_t position = number == NONE || own->slots.count == 0 ? 0 : *slot_for(own, number);
    return position ? &own->entries.items[position - 1] : NULL;
}

stored_belief *belief_store_add(belief_store *self, uint32_t agent, slice key) {
    vec_extend(&self->by_agent, (size_t)agent + 1);
    agent_beliefs *own = &self->by_agent.items[agent];
    if (2 * own->entries.count >= own->slots.count)
        fill_slots(own, MAX(2 * own->slots.count, 8));
    uint32_t number = names_add_bytes(&self->keys, key.bytes, key.size);
    uint32_t *slot = slot_for(own, number);
    if (*slot == 0) {
        vec_push(&own->entries, (stored_belief){number, .content = NONE});
        *slot = (uint32_t)own->entries.count;
        self->entry_count++;
    }
    return &own->entries.items[*slot - 1];
}

static uint32_t carry_over(names *into, const names *old, uint32_t id) {
    return names_add_bytes(into, old->entries.items[id].text, old->entries.items[id].length);
}

/* The dead knew names that nobody else does. */
static void drop_unused_names(belief_store *self) {
    names keys = self->keys, origins = self->origins;
    self->keys = self->origins = (names){0};
    vec_each (each, &self->by_agent) {
        vec_each (entry, &each->entries) {
            entry->key = carry_over(&self->keys, &keys, entry->key);
            entry->origin = carry_over(&self->origins, &origins, entry->origin);
        }
        fill_slots(each, each->slots.count);
    }
    names_free(&keys);
    names_free(&origins);
    self->forgotten_count = 0;
}

void belief_store_forget(belief_store *self, uint32_t agent) {
    enum { LEAST_FORGOTTEN = 4096 };
    if (agent >= self->by_agent.count)
        return;
    agent_beliefs *own = &self->by_agent.items[agent];
    self->entry_count -= own->entries.count;
    self->forgotten_count += own->entries.count;
    vec_free(&own->entries);
    vec_free(&own->slots);
    if (self->forgotten_count > self->entry_count + self->by_agent.count + LEAST_FORGOTTEN)
        drop_unused_names(self);
}

static void empty_cache(belief_store *self) {
    vec_each (content, &self->cached)
        self->decoded.items[*content] = NULL;
    self->cached_bytes = self->cached.count = 0;
    arena_reset(&self->cache);
}

static uint32_t add_content(belief_store *self, const void *bytes, size_t size) {
    uint32_t known = names_count(&self->contents);
    uint32_t content = names_add_bytes(&self->contents, bytes, size);
    self->content_bytes += content == known ? size : 0;
    return content;
}

/* Drops the contents that nobody believes any more, so that a long run needs no more memory than
 * its beliefs do. The next sweep waits until as much has been added as this one went through. */
static void sweep(belief_store *self) {
    names old = self->contents;
    self->contents = (names){0};
    self->content_bytes = 0;
    empty_cache(self);
    uint32_t *moved_to = memory_new(names_count(&old), sizeof *moved_to); /* Plus one. */
    vec_each (each, &self->by_agent) {
        vec_each (entry, &each->entries) {
            if (entry->content == NONE)
                continue;
            const name_entry *bytes = &old.entries.items[entry->content];
            if (moved_to[entry->content] == 0)
                moved_to[entry->content] = add_content(self, bytes->text, bytes->length) + 1;
            entry->content = moved_to[entry->content] - 1;
        }
    }
    free(moved_to);
    names_free(&old);
    self->bytes_before_sweep =
        2 * self->content_bytes + sizeof(uint64_t) * self->entry_count + LEAST_BYTES_BETWEEN_SWEEPS;
}

void belief_store_fill(belief_store *self, stored_belief *entry, const ProtobufCMessage *content) {
    self->encoded.count = 0;
    buffer_add(&self->encoded, names_text(&self->keys, entry->key), 1);
    wire_encode(&self->encoded, content);
    entry->content = add_content(self, self->encoded.items, self->encoded.count);
    if (self->content_bytes > self->bytes_before_sweep)
        sweep(self);
}

slice belief_store_bytes(const belief_store *self, const stored_belief *entry) {
    const name_entry *kept = &self->contents.entries.items[entry->content];
    return (slice){(const uint8_t *)kept->text + 1, kept->length - 1};
}

const void *belief_store_decoded(belief_store *self, const stored_belief *entry,
                                 const ProtobufCMessageDescriptor *type) {
    vec_extend(&self->decoded, (size_t)entry->content + 1);
    void **message = &self->decoded.items[entry->content];
    if (!*message) {
        slice bytes = belief_store_bytes(self, entry);
        *message = wire_decode_message(&self->cache, type, bytes);
        vec_push(&self->cached, entry->content);
        self->cached_bytes += bytes.size;
    }
    return *message;
}

void belief_store_trim_cache(belief_store *self) {
    if (self->cached_bytes > MOST_BYTES_CACHED)
        empty_cache(self);
}
