/* Starts a run's processes, watches over them, and leaves none behind. */
#pragma once

#include "analysis/minds/heritage.h"
#include "common/storage/run_folder.h"
#include "runner/launch/network.h"
#include "runner/launch/viewer_process.h"

#define SLOWEST_PACE_HZ 0.001
enum { FASTEST_PACE_HZ = 1000 };

typedef struct {
    const char *folder; /* NULL for the next free one under runs/. */
    network_options network;
    bool with_viewer;
    uint64_t per_process; /* 0 if the command does not say. */
    uint64_t jitter_ms;
    double pace_hz;   /* 0 for as fast as it can. */
    bool by_hand;     /* Start the broker only, and say how to start the rest. */
    bool is_resuming; /* The result has its folder already. */
    stored_minds
        *minds; /* What the plan's heritages came from, to be kept with the run; or NULL. */
    void (*on_prepared)(void *context); /* Once the result has its folder; or NULL. */
    void *context;
} launch_options;

typedef struct {
    arena memory;
    run_folder folder;
    size_t processes;       /* Of agents. */
    Wits__Summary *summary; /* NULL if the broker did not live to give one. */
    double startup_seconds;
    error bad_stop; /* Of a user's program, after the run's end. Empty if all stopped well. */
    viewer_process viewer;
} launch_result;

/* Returns STATUS_DONE once the broker has summed the run up, however the run went. `result` starts
 * as all zeroes; call launch_result_free in any case. */
exit_status launch(const loaded_scenario *loaded, const launch_options *options,
                   launch_result *result, error *err);
/* With --view, once the result has been told: prints any error, and waits for Ctrl-C. */
void launch_linger(launch_result *self, error *err);
void launch_result_free(launch_result *self);
