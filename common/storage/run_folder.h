/* A run's folder: made new, private, never overwritten, and locked while the run goes on. */
#pragma once

#include "common/base/arena.h"

#define JOURNAL_FILE "journal"
#define SCENARIO_FILE "scenario.yaml"
#define MEASURES_FILE "measures.csv"
#define RESULT_FILE "result.json"
#define REPORT_FILE "report.html"
#define SNAPSHOT_FOLDER "snapshots"
#define SEATS_FILE "seats.json"
#define KNOWLEDGE_FILE "knowledge.kb"
#define HERITAGE_FILE "heritage.sqlite"
#define SWEEP_FILE "sweep.json" /* Two folders above a sweep's runs. */

enum { SEATS_FORMAT_VERSION = 1 };

typedef struct {
    const char *path;
    int lock;
} run_folder;

/* Takes `path`, which must be absent or empty; if that is NULL, the next free runs/NAME-N. */
bool run_folder_create(run_folder *self, arena *memory, const char *path, const char *name,
                       error *err);
/* Takes the folder of an earlier run. */
bool run_folder_reopen(run_folder *self, const char *path, error *err);
/* Fails if its path no longer leads to it, and so may lead to another run's. */
bool run_folder_check(const run_folder *self, error *err);
void run_folder_release(run_folder *self);

char *run_folder_file(arena *memory, const char *folder, const char *file);

/* Where a process's output goes. `agent` is NULL for the world's and the broker's. */
char *run_folder_log(arena *memory, const char *folder, const char *role, const char *agent);
