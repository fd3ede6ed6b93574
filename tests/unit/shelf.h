/* A broker's store, in memory. All zeroes is an empty one. */
#pragma once

#include "broker/core/broker.h"

typedef VEC(Wits__Record *) record_list;

typedef struct {
    arena memory;
    record_list journal, snapshot, unfinished;
    size_t journal_start;
    const record_list *reading;
    size_t next;
} shelf;

/* Takes any output that holds a Record. */
void shelf_take(shelf *self, output_kind kind, slice record);
broker_store shelf_as_store(shelf *self);
void shelf_free(shelf *self);
