/* Counts the planner's work. Each loop asks now and then whether it may go on. */
#pragma once

#include "common/base/memory.h"

typedef struct {
    uint64_t steps, most_steps;
    uint64_t bytes, most_bytes;
} work_budget;

static inline void budget_keep(work_budget *self, size_t bytes) {
    self->steps += bytes;
    self->bytes += bytes;
}

static inline bool budget_is_spent(const work_budget *self) {
    return self->steps > self->most_steps || self->bytes > self->most_bytes;
}
