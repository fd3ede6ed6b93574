/* What a batch says, apart from how it was cut into chunks. All zeroes is an empty one. */
#pragma once

#include "common/wire/wire.h"

typedef struct {
    buffer births, events, percepts, rest;
    bool is_whole;
} batch_values;

/* The chunk's percepts must be sound. */
void batch_values_add(batch_values *self, const Wits__Batch *chunk);

/* NULL if they are the same, and otherwise the part that differs, in words. */
const char *batch_values_differ(const batch_values *self, const batch_values *other);

void batch_values_clear(batch_values *self);
void batch_values_free(batch_values *self);
