/* A simulation of one of the project's scenarios, with all that it borrows. */
#pragma once

#include "agents/knowledge/commonsense.h"
#include "runner/simulation/simulation.h"

typedef struct {
    commonsense *sense;
    simulation_setup setup;
    simulation *run;
} shipped_run;

/* The path is from the project's root. `settings` ends in NULL, or is NULL. */
void shipped_run_open(shipped_run *self, const char *path, const char *const *settings);
/* Replaces the simulation by one that is restored from these bytes, or by a new one. */
void shipped_run_restart(shipped_run *self, slice saved, bool in_new_process);
void shipped_run_close(shipped_run *self);
