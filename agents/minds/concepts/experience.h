/* All that an agent has sensed, as counts of what changed together and a log of the changes. A
 * step costs the number of its sensations plus the square of what changed. */
#pragma once

#include "common/names.h"

enum { MAX_SENSATIONS = 10000 };

/* Counts for pairs of ids. A row is made when it is first needed. */
typedef VEC(uint32_t *) pair_counts;

uint32_t pair_count(const pair_counts *self, uint32_t first, uint32_t second);

typedef struct {
    uint32_t stream;
    const char *token;
    uint64_t starts, stops;
    uint64_t last_sensed; /* One more than that step; 0 if never. */
} sensation;

typedef struct {
    uint64_t changes, last_changed;
} stream_record;

/* At this step, a sensation started or stopped. They alternate, so which of the two is implied. */
typedef struct {
    uint32_t step, which;
} change;

/* All zeroes is a life that has not begun. */
typedef struct {
    names stream_names, token_names, pairs;
    VEC(stream_record) streams;
    VEC(sensation) sensations;                     /* Numbered like `pairs` of stream and token. */
    pair_counts streams_changed, started, stopped; /* Together. */
    VEC(change) log; /* With step 0, whose sensations all start there. */
    uint32_t steps;
    id_list active, next_active, starting, stopping, changing;
} experience;

/* A sensation's number. Ask only for one that is being sensed. NONE past MAX_SENSATIONS. */
uint32_t experience_sensation(experience *self, const char *stream, const char *token);

/* Takes all the sensations of the next step. Their order and repeats mean nothing. Step 0 is only a
 * baseline: nothing counts as starting there. */
void experience_add_step(experience *self, const uint32_t *sensed, size_t count);

void experience_free(experience *self);
