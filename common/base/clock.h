/* Real time, for the shells only: it must never reach a run's result. */
#pragma once

#include <time.h>

static inline double clock_read(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double clock_seconds(void) {
    return clock_read(CLOCK_MONOTONIC);
}

/* A few milliseconds behind, and cheap enough to read after every agent's step. */
static inline double clock_rough_seconds(void) {
    return clock_read(CLOCK_MONOTONIC_COARSE);
}
