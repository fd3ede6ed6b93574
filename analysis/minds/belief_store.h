/* The ledger's storage: for each agent, encoded messages by key. Equal keys and equal messages are
 * kept once for all agents. */
#pragma once

#include "common/base/names.h"
#include "common/wire/wire.h"

typedef struct {
    uint32_t key;
    uint32_t content; /* NONE for what is no longer believed. */
    uint32_t origin, uses;
    uint64_t tick, note;
    Wits__Source source;
} stored_belief;

typedef struct {
    VEC(stored_belief) entries; /* In order of first appearance. */
    id_list slots; /* By the hash of a key's number: an entry's position plus one, or 0. */
} agent_beliefs;

typedef struct {
    VEC(agent_beliefs) by_agent;
    size_t entry_count, forgotten_count;
    names keys, origins;
    names contents; /* Each starts with the kind of its key. */
    size_t content_bytes, bytes_before_sweep;
    buffer encoded;

    VEC(void *) decoded; /* Numbered like `contents`; NULL until it is asked for. */
    id_list cached;      /* Those that are not NULL. */
    size_t cached_bytes;
    arena cache;
} belief_store;

void belief_store_init(belief_store *self);
void belief_store_free(belief_store *self);

/* NULL if the agent never had this key. An entry moves when the same agent gains another. */
stored_belief *belief_store_find(const belief_store *self, uint32_t agent, slice key);
/* Finds it, or adds it without content. A key is at least its kind, in one byte. */
stored_belief *belief_store_add(belief_store *self, uint32_t agent, slice key);

/* Leaves the agent as if it had never believed anything. */
void belief_store_forget(belief_store *self, uint32_t agent);
void belief_store_fill(belief_store *self, stored_belief *entry, const ProtobufCMessage *content);
slice belief_store_bytes(const belief_store *self, const stored_belief *entry);

/* Lasts until the next belief_store_trim_cache or belief_store_fill. */
const void *belief_store_decoded(belief_store *self, const stored_belief *entry,
                                 const ProtobufCMessageDescriptor *type);
void belief_store_trim_cache(belief_store *self);
