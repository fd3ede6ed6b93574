/* A broker's store, in memory. All zeroes is an empty one. */
#pragma once

#include "broker/core/broker.h"

typedef VEC(Wits__Record *) record_list;

typedef struct {
    int secrets_drawn;
    arena memory;
    record_list journal, snapshot, unfinished;
    size_t journal_start;
    const record_list *reading;
    size_t next;
} memory_store;

/* Takes any output that holds a Record. */
void memory_store_take(memory_store *self, output_kind kind, slice record);
broker_store memory_store_lend(memory_store *self);
void memory_store_free(memory_store *self);
