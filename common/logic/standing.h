/* A query whose solutions are kept up to date while the facts change. Each changed fact is traced
 * through the rules to the solutions that it could bear on, and only those are matched again. */
#pragma once

#include "common/logic/model.h"

/* Set `query`, and zero the rest. */
typedef struct {
    const rule *query;
    facts solutions; /* The distinct values of its head, as predicate 0. */
    /* Hears of each solution that comes or goes. May be NULL. */
    void (*on_change)(void *context, const term *row, bool holds);
    void *context;

    bool is_traceable;  /* Otherwise the next update starts over. */
    facts changed;      /* Added or removed since the last update. */
    uint64_t full_cost; /* The steps that starting over last took. */
} standing_query;

/* It must hear of every change to a predicate that it depends on. */
void standing_note_change(standing_query *self, uint32_t predicate, const term *args,
                          uint32_t arity);
/* The model must have forgotten what it derived from earlier facts. Check that it is still sound.
 */
void standing_update(standing_query *self, model *truth);
/* Drops the solutions, and frees all memory. The next update starts over. */
void standing_clear(standing_query *self);
