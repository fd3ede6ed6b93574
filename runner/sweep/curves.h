/* Each measure's course over time, across a combination's seeds. */
#pragma once

#include "runner/sweep/statistics.h"

typedef struct {
    VEC(uint64_t) ticks; /* Evenly spread, from 0 to the last of any run. */
    VEC(sample) samples; /* By quantity, and then numbered like the ticks. */
} curves;

/* From the runs' own tables. One that ended early keeps its last values. */
curves curves_read(const sweep *work, uint32_t combination);
void curves_free(curves *self);

static inline sample *curves_at(const curves *self, uint32_t quantity, size_t mark) {
    return &self->samples.items[(size_t)quantity * self->ticks.count + mark];
}

/* They come first among the quantities. */
static inline uint32_t measure_count(const sweep *work) {
    return names_find(&work->quantities, TICKS_COLUMN);
}
