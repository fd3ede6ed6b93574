/* Works out a scenario's measures from a run's story, and writes them down for every tick.
 * Every function takes NULL, which stands for a run without measures. */
#pragma once

#include "analysis/measures/verdict.h"

typedef struct measuring measuring;

/* NULL if the judge's scenario has no measures. The judge must hear the same story. */
measuring *measuring_new(verdict *judge, const char *folder);
void measuring_destroy(measuring *self);

/* Before the judge is given it, and before its entries. */
void measuring_add_batch(measuring *self, const Wits__Batch *chunk);
void measuring_remove(measuring *self, uint32_t agent);
void measuring_add_entry(measuring *self, const story_entry *entry);

/* Puts the file in its place. Every value that could be
 * worked out is there even if this fails. */
bool measuring_finish(measuring *self, uint64_t last_tick, error *err);

/* The last values by name, with null for one that has none. The caller owns the result. */
json_t *measuring_to_json(const measuring *self);
void measuring_print(const measuring *self);
