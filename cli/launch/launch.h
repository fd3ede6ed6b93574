/* Starts a run's processes, watches over them, and leaves none behind. */
#pragma once

#include "cli/launch/run_folder.h"
#include "cli/loading.h"

typedef struct {
    const char *out;    /* NULL for a new folder under runs/. */
    const char *listen; /* NULL for ipc in a private folder. */
    uint64_t per_process;
    uint64_t jitter_ms;
    double pace_hz; /* 0 for as fast as it can. */
    bool by_hand;   /* Start the broker only, and say how to start the rest. */
} launch_options;

typedef struct {
    arena memory;
    run_folder folder;
    size_t processes;       /* Of agents. */
    Wits__Summary *summary; /* NULL if the broker did not live to give one. */
    double startup_seconds;
    bool failed_to_stop; /* An agent reported a failure after the run's end. */
} launch_result;

/* Returns STATUS_DONE once the broker has summed the run up, however the run went. Call
 * launch_result_free in any case. */
exit_status launch(const loaded_scenario *loaded, const launch_options *options,
                   launch_result *result, error *err);
void launch_result_free(launch_result *self);
