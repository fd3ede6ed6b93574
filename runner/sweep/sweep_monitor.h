/* What both ways of carrying out a sweep's runs need: waiting, Ctrl-C, and showing progress. */
#pragma once

#include <signal.h>

#include "runner/sweep/sweep.h"

typedef struct {
    sweep *work;
    const char *own_program;
    unsigned interruptions; /* By Ctrl-C, SIGTERM or a hang-up. */
    bool is_quiet;

    sigset_t caught, before;
    double began_at, shown_at;
    size_t settled_before, settled_shown;
} sweep_monitor;

bool sweep_monitor_begin(sweep_monitor *self, sweep *work, error *err);
void sweep_monitor_end(sweep_monitor *self);

/* Returns early when a child ends, or on an interruption. */
void sweep_monitor_wait(sweep_monitor *self, double seconds);

void sweep_monitor_show_progress(sweep_monitor *self);

/* Each settles every pending row, unless it is interrupted or fails, and leaves nothing running. */
bool run_locally(sweep_monitor *self, error *err);
/* `options` are for sbatch. */
bool run_on_slurm(sweep_monitor *self, const text_list *options, error *err);

/* That nothing is plainly in the way of run_on_slurm. */
bool check_slurm(const text_list *options, error *err);
