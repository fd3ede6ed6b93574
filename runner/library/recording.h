/* A run folder for a simulation in this process, as `wits run` would have written it. */
#pragma once

#include "runner/loading/loading.h"
#include "runner/simulation/simulation.h"

typedef struct recording recording;

/* The simulation must be at its start. `folder` is NULL for the next free one under runs/. */
recording *recording_begin(simulation *run, const loaded_scenario *loaded, const char *folder,
                           error *err);
const char *recording_folder(const recording *self);

/* After a step: brings the journal up to date, and closes it if the run has ended. */
bool recording_keep_up(recording *self, error *err);

/* Closes the journal as that of an interrupted run, or of a failed one if there is a reason. It
 * accepts NULL. */
void recording_end(recording *self, const char *reason);
