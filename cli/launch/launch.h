/* Starts a run's processes, watches over them, and leaves none behind. */
#pragma once

#include "cli/launch/gallery.h"
#include "cli/loading/loading.h"
#include "cli/minds/heritage.h"
#include "cli/run_folder.h"

#define SLOWEST_PACE_HZ 0.001
enum { FASTEST_PACE_HZ = 1000 };

typedef struct {
    const arguments *given;
    uint64_t per_process;
    uint64_t jitter_ms;
    double pace_hz;   /* 0 for as fast as it can. */
    bool by_hand;     /* Start the broker only, and say how to start the rest. */
    bool is_resuming; /* The result has its folder already. */
    stored_minds
        *minds; /* What the plan's heritages came from, to be kept with the run; or NULL. */
    void (*on_prepared)(void *context); /* Once the result has its folder; or NULL. */
    void *context;
} launch_options;

/* Keeps what the options hold where the command gives nothing. */
bool launch_options_read(launch_options *self, error *err);

#define LAUNCH_OPTIONS \
    {"per-process", "N", "Host N agents in each process. The result is the same."}, { \
        "json", NULL, "Print the result as one JSON object." \
    }
#define PACE_OPTION \
    { "pace", "HZ", "Run in real time, at most this many ticks a second." }
#define VIEW_OPTION \
    { "view", NULL, "Watch it in a browser, where you can pause, step and pace it." }

typedef struct {
    arena memory;
    run_folder folder;
    size_t processes;       /* Of agents. */
    Wits__Summary *summary; /* NULL if the broker did not live to give one. */
    double startup_seconds;
    error bad_stop; /* Of a user's program, after the run's end. Empty if all stopped well. */
    gallery audience;
} launch_result;

/* Returns STATUS_DONE once the broker has summed the run up, however the run went. `result` starts
 * as all zeroes; call launch_result_free in any case. */
exit_status launch(const loaded_scenario *loaded, const launch_options *options,
                   launch_result *result, error *err);
/* With --view, once the result has been told: prints any error, and waits for Ctrl-C. */
void launch_linger(launch_result *self, error *err);
void launch_result_free(launch_result *self);
