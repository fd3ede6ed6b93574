/* One run of a sweep: where its files are, and how it came out. Whoever sees a run end writes its
 * outcome into its folder, so a run without one is unfinished. */
#pragma once

#include "runner/sweep/sweep.h"

#define SCENARIOS_FOLDER "scenarios"
#define RUNS_FOLDER "runs"
#define LOGS_FOLDER "logs"

/* Within the sweep's folder. */
const char *frozen_scenario_name(arena *memory, uint32_t combination);

/* COMBINATION-SEED, with combinations counted from 1. */
const char *row_name(arena *memory, const sweep_row *row);
bool row_parse_name(const char *name, sweep_row *out);

const char *row_folder(const sweep *owner, arena *memory, const sweep_row *row);
const char *row_log(const sweep *owner, arena *memory, const sweep_row *row);

/* What repeats the run, for a shell in the sweep's folder. */
const char *row_command(const sweep *owner, arena *memory, const sweep_row *row);

/* Judges a run whose command has ended with this status of waitpid, and writes that down. */
void row_conclude(sweep *owner, sweep_row *row, int status);

/* For one that failed outside its command. */
void row_fail(sweep *owner, sweep_row *row, const char *cause);
/* Fails the row if a program is no longer the sweep's. */
bool row_check_programs(sweep *owner, sweep_row *row);

/* Whether it has begun, and can still end well. */
bool row_can_resume(const sweep *owner, const sweep_row *row);

/* Leaves the row pending if no outcome is written down. */
void row_read_outcome(sweep *owner, sweep_row *row);
/* The same, but a row that failed stays pending too, for another try. */
void row_recall(sweep *owner, sweep_row *row);
void row_forget_outcome(const sweep *owner, const sweep_row *row);
