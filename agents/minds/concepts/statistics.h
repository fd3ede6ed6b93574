/* Two-by-two tables of events X and Y, and whether the two go together. */
#pragma once

#include "common/base/memory.h"

typedef struct {
    uint64_t both, only_x, only_y, neither;
} contingency;

/* From how often both happened, how often each did, and the number of steps. */
contingency contingency_of(uint64_t both, uint64_t x, uint64_t y, uint64_t steps);

/* Signed, so that events which shun each other do not count. 0 if a margin is 0. */
double contingency_phi(contingency table);
/* Pearson's, without Yates' correction. */
double contingency_chi_squared(contingency table);
double contingency_g(contingency table);

typedef struct {
    double least_phi;
    uint64_t least_count;
    double alpha;
    double candidates; /* How many tables are being tested, which makes chance findings likelier. */
} significance;

bool contingency_passes(contingency table, significance needed);

/* Whether a count is too far above what was expected to be chance. */
bool count_exceeds(uint64_t count, double expected, significance needed);
