/* What the broker keeps on disk: the journal, and the snapshots that make it short to go over. */
#pragma once

#include "broker/core/broker.h"

typedef struct store store;

/* Begins the plan's journal, or goes on with it. */
store *store_open(const Wits__Plan *plan, error *err);
broker_store store_for_core(store *self);

/* Takes any output of the core that holds a Record. */
void store_take(store *self, output_kind kind, slice record);
/* After the last output of an event. */
void store_end_event(store *self);
/* Sends all that it has been given on its way to the file, and now and then to the disk. */
void store_flush(store *self);

/* NULL for as long as the journal can be written. A run can do without snapshots. */
const char *store_fault(const store *self);

/* Whether a snapshot now would keep their cost to a small share of the run's time. */
bool store_wants_snapshot(const store *self);
/* The run was held for this long, which must not count as the cost of a snapshot under way. */
void store_excuse_delay(store *self, double seconds);

/* Frees it, and returns whether the journal is whole. */
bool store_close(store *self, error *err);
