/* What both ways of carrying out a sweep's runs need: waiting, Ctrl-C, and showing progress. */
#pragma once

#include <signal.h>

#include "cli/sweep/sweep.h"

typedef struct {
    sweep *work;
    const char *own_program;
    unsigned interruptions; /* By Ctrl-C, SIGTERM or a hang-up. */
    bool is_quiet;

    sigset_t caught, before;
    double began_at, shown_at;
    size_t settled_before, settled_shown;
} foreman;

bool foreman_begin(foreman *self, sweep *work, error *err);
void foreman_end(foreman *self);

/* Returns early when a child ends, or on an interruption. */
void foreman_wait(foreman *self, double seconds);

void foreman_show_progress(foreman *self);

/* Each settles every pending row, unless it is interrupted or fails, and leaves nothing running. */
bool run_locally(foreman *self, error *err);
/* `options` are for sbatch. */
bool run_on_slurm(foreman *self, const text_list *options, error *err);

/* That nothing is plainly in the way of run_on_slurm. */
bool check_slurm(const text_list *options, error *err);
