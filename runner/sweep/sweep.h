/* A sweep: every combination of the varied values, run with every seed. docs/experiments.md
 * describes its folder. */
#pragma once

#include <jansson.h>

#include "common/base/names.h"
#include "runner/loading/loading.h"

enum { MAX_SWEEP_RUNS = 100000, MAX_COMBINATIONS = 1000, MAX_VARIED_KEYS = 16 };

typedef struct {
    const char *typed; /* As YAML. */
    const char *shown; /* Without its quotes. */
    bool is_number;
} varied_value;

typedef struct {
    const char *key;
    varied_value *values;
    size_t count;
} varied_key;

typedef enum { ROW_PENDING, ROW_DONE, ROW_FAILED } row_state;

/* One run. */
typedef struct {
    uint32_t combination;
    uint64_t seed;
    row_state state;
    const char *cause; /* Why it failed. */
    /* Once it is done: */
    const char *digest, *ending;
    double *values; /* Numbered like the sweep's quantities; NAN for one that it lacks. */
    bool has_unmet;
    bool is_whole; /* It lost no agent, and none diverged. Only such runs are averaged. */
} sweep_row;

typedef struct {
    const char *folder;
    const char *name;    /* The scenario's. */
    VEC(uint64_t) seeds; /* Rising. */
    VEC(varied_key) varied;
    text_list scenarios; /* Resolved, one for each combination. */
    names quantities;    /* The measures, then the ticks and the expectations met. */
    bool has_expectations;
    open_knowledge knowledge;
    names files;      /* Of its programs, and its minds. */
    names outputs;    /* Those of them that its runs have written to. */
    json_t *stamps;   /* What each file was like when the sweep began. */
    bool is_unproven; /* An earlier Wits made its runs, and they have not been repeated yet. */
    const char *minds, *per_process; /* For `wits run`. Either may be NULL. */
    const char **launch_words;       /* Its options for starting workers. */
    size_t launch_word_count;
    uint64_t jobs; /* 0 for no limit. */

    VEC(sweep_row) rows; /* By combination, then by seed. */
    size_t done, failed;
    int lock;
    arena memory;
} sweep;

#define TICKS_COLUMN "ticks"
#define EXPECTATIONS_COLUMN "expectations_met"

/* values.c: adds the values of `--vary KEY=TEXT`, of which there may be `most`. */
bool varied_key_read(varied_key *self, arena *memory, const char *text, size_t most, error *err);

/* design.c */
typedef struct {
    scenario_request base;
    const char *seeds; /* As FIRST..LAST. */
    text_list varied;  /* Each is KEY=VALUES. */
    bool has_ticks;    /* They were given apart from the settings, and so cannot be varied. */
    const char *minds; /* A run's folder, or NULL. */
} sweep_request;

/* Checks the scenario in every combination. Writes nothing. */
bool sweep_design(sweep *self, const sweep_request *given, error *err);
bool sweep_check_size(const sweep *self, uint64_t seed_count, error *err);
const varied_value *sweep_value(const sweep *self, uint32_t combination, size_t key);
/* As in "KEY=VALUE, KEY=VALUE". */
const char *sweep_label(const sweep *self, arena *memory, uint32_t combination);
void sweep_free(sweep *self);

/* folder.c */
/* Locks the folder, and either sets the sweep up in it or checks that it holds this very sweep,
 * whose seeds are then added to these. Lists the rows, and reads those that are done. */
bool sweep_take_folder(sweep *self, error *err);

/* Sets a second sweep up within the folder, to repeat the runs that are done. Free its rows. */
bool sweep_begin_proof(sweep *self, sweep *proof, error *err);
/* Takes the folder over if each came out the same. */
bool sweep_end_proof(sweep *self, const sweep *proof, error *err);

/* stamps.c */
json_t *sweep_stamp_files(const sweep *self);
/* The first file that is no longer as it was stamped, or NULL. */
const char *stamps_find_changed_code(const json_t *stamps);
const char *stamps_find_changed_input(const json_t *stamps, const names *outputs);
/* The files other than code that have been written to since. */
json_t *stamps_list_written(const json_t *stamps);
/* For a task of a Slurm array, which has only the folder. */
bool sweep_load_stamps(sweep *self, error *err);

/* tables.c, plot.c */
bool sweep_write_tables(const sweep *self, error *err);
void sweep_print_means(const sweep *self);
bool sweep_write_plot(const sweep *self, error *err);

#define RESULTS_FILE "results.csv"
#define SUMMARY_FILE "summary.csv"
#define CURVES_FILE "curves.csv"
#define FAILURES_FILE "failures.csv"
#define PLOT_FILE "plot.svg"
