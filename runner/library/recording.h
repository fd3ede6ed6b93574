/* A run folder for a simulation in this process, as `wits run` would have written it. */
#pragma once

#include "runner/loading/loading.h"
#include "runner/simulation/simulation.h"

typedef struct recording recording;

/* The simulation must be at its start. `folder` is NULL for the next free one under runs/. */
recording *recording_begin(simulation *run, const loaded_scenario *loaded, const char *folder,
                           error *err);
/* The same for one that was restored, with the bytes of its journal up to there. */
recording *recording_go_on(simulation *run, const loaded_scenario *loaded, const char *folder,
                           slice journal, error *err);
const char *recording_folder(const recording *self);
const char *recording_whole_folder(const recording *self);

/* After a step: brings the journal up to date, and closes it if the run has ended. */
bool recording_keep_up(recording *self, error *err);

/* Between two steps: appends the journal's bytes so far. */
bool recording_copy_journal(recording *self, size_t most_bytes, buffer *out, error *err);

/* Closes the run as if the scenario's `ticks` had been the present tick, unless that is 0. */
bool recording_finish_early(recording *self, error *err);

/* Closes the journal as that of an interrupted run, or of a failed one if there is a reason. It
 * accepts NULL. */
void recording_end(recording *self, const char *reason);
