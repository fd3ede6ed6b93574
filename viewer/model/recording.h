/* A run, opened for viewing: its journal is read once, a little at a time, into indexes that answer
 * for any tick. It changes nothing in the run's folder. */
#pragma once

#include "analysis/why/why.h"
#include "viewer/model/frame_recorder.h"
#include "viewer/model/priors.h"
#include "viewer/model/spread.h"

typedef struct {
    arena memory;
    const char *folder, *journal_path;
    story *told;
    loaded_scenario loaded;
    priors expected;

    scratch store;
    frame_recorder filming;
    catalogue *entries;
    spread *knowledge;
    why *reasons;

    uint64_t ticks;     /* How many can be shown, from tick 0. */
    bool has_batch;     /* A whole one, for the tick that the frame store has reached. */
    bool is_whole;      /* Nothing more will be read. */
    const char *ending; /* In words; or NULL. */
    const char *reason; /* Why it failed; or NULL. */
    json_t *result;     /* Its result.json, once that has been found; or NULL. */
    error problem;      /* Why it is whole without an ending. */
} recording;

recording *recording_open(const char *folder, error *err);
/* NULL is harmless. */
void recording_close(recording *self);

/* Reads for about this long. Returns whether there may be more to read right away. */
bool recording_read(recording *self, double seconds);

static inline uint64_t recording_last_tick(const recording *self) {
    return MAX(self->ticks, 1) - 1;
}

/* With those that have been born so far. */
static inline const names *recording_agents(const recording *self) {
    return &self->filming.set.agents;
}
