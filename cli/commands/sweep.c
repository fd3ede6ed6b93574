#include <inttypes.h>

#include "cli/run_options.h"
#include "common/base/machine.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/yaml/read.h"
#include "runner/results/storing.h"
#include "runner/sweep/curves.h"
#include "runner/sweep/row.h"
#include "runner/sweep/sweep_monitor.h"

enum { MAX_JOBS = 10000, MOST_FAILURES_TOLD = 20 };

typedef struct {
    bool is_slurm;
    text_list sbatch_options;
} launcher;

/* With mpirun or srun, each run starts workers of its own. */
static bool pass_on_launcher(const arguments *given, sweep *work, bool has_workers, error *err) {
    for (size_t i = 0; i < given->option_names.count; i++) {
        const char *option = given->option_names.items[i];
        bool is_for_workers =
            text_is_among(option, WORDS("hostfile", "workers", "launcher-option"));
        if (is_for_workers && !has_workers)
            return fail(err, "--%s is for workers; add --launcher mpirun or --launcher srun",
                        option);
        if (is_for_workers || (has_workers && text_equal(option, "launcher")))
            arena_append(
                &work->memory, work->launch_words, work->launch_word_count,
                arena_format(&work->memory, "--%s=%s", option, given->option_values.items[i]));
    }
    program_spec program = {(const char *[]){argument(given, "launcher"), NULL}, ".",
                            .source = &(node){.file = "--launcher"}};
    return !has_workers || check_program(&work->memory, &program, err);
}

static bool read_launcher(const arguments *given, sweep *work, launcher *out, error *err) {
    node name = {.text = argument(given, "launcher"), .file = "--launcher"};
    unsigned chosen = 0;
    if (!node_choice(name.text ? &name : NULL, WORDS("local", "slurm", "mpirun", "srun"), &chosen,
                     err) ||
        !pass_on_launcher(given, work, chosen > 1, err))
        return false;
    out->is_slurm = chosen == 1;
    out->sbatch_options = arguments_list(given, "sbatch");
    if (!out->is_slurm && out->sbatch_options.count > 0)
        return fail(err, "--sbatch is for Slurm; add --launcher slurm");
    work->jobs = out->is_slurm ? 0 : chosen > 1 ? 1 : machine_cores();
    return argument_count(given, "jobs", 1, MAX_JOBS, &work->jobs, err) &&
           argument_count(given, "per-process", 1, UINT32_MAX, &(uint64_t){0}, err) &&
           (!out->is_slurm || check_slurm(&out->sbatch_options, err));
}

static void tell_failures(sweep *work) {
    size_t told = 0;
    vec_each (row, &work->rows) {
        if (row->state != ROW_FAILED || told++ >= MOST_FAILURES_TOLD)
            continue;
        print_line(stderr, "seed %" PRIu64 "%s%s: %s", row->seed,
                   work->varied.count ? " with " : "",
                   sweep_label(work, &work->memory, row->combination), row->cause);
    }
    if (told > MOST_FAILURES_TOLD)
        print_line(stderr, "... and %zu more", told - MOST_FAILURES_TOLD);
}

static void print_account(sweep *work) {
    print_line(stdout, "\"%s\": %zu of %u run%s done.", work->name, work->done, work->rows.count,
               text_plural(work->rows.count));
    sweep_print_means(work);
    print_line(stdout,
               "%s has " RESULTS_FILE ", " SUMMARY_FILE "%s and " PLOT_FILE
               ". To repeat a row, give its `command` there, such as:",
               work->folder, measure_count(work) > 0 ? ", " CURVES_FILE : "");
    print_line(stdout, "  %s", row_command(work, &work->memory, work->rows.items));
    fflush(stdout);
}

static bool has_succeeded(const sweep *work, error *err) {
    size_t unmet = 0;
    size_t left_out = 0;
    vec_each (row, &work->rows) {
        unmet += row->has_unmet;
        left_out += row->state == ROW_DONE && !row->is_whole;
    }
    if (left_out > 0)
        print_line(stderr,
                   "The means leave out %zu run%s that lost agents, or in which one diverged.",
                   left_out, text_plural(left_out));
    if (work->done + work->failed < work->rows.count)
        return fail(err, "interrupted, with %zu of %u runs done; the same command carries on",
                    work->done, work->rows.count);
    if (work->failed > 0)
        return fail(err,
                    "%zu of %u runs failed, as %s/" FAILURES_FILE
                    " lists; the same command tries them again",
                    work->failed, work->rows.count, work->folder);
    return unmet == 0 ||
           fail(err, "every run is done, but %zu of %u did not meet every expectation", unmet,
                work->rows.count);
}

static bool run_rows(sweep_monitor *monitor, const launcher *how, error *err) {
    return how->is_slurm ? run_on_slurm(monitor, &how->sbatch_options, err)
                         : run_locally(monitor, err);
}

/* New runs may join those of an earlier Wits only if this one gives the same. */
static bool prove_stored_runs(sweep *work, const launcher *how, error *err) {
    print_line(stderr, "An earlier Wits made this sweep, so its runs are repeated first, once.");
    sweep proof;
    sweep_monitor monitor;
    bool has_run =
        sweep_begin_proof(work, &proof, err) && sweep_monitor_begin(&monitor, &proof, err);
    if (has_run) {
        has_run = run_rows(&monitor, how, err);
        sweep_monitor_end(&monitor);
    }
    bool is_proven = has_run && sweep_end_proof(work, &proof, err);
    vec_free(&proof.rows);
    names_free(&proof.outputs);
    arena_free(&proof.memory);
    return is_proven;
}

static exit_status carry_out(sweep *work, const launcher *how, error *err) {
    if (work->is_unproven && work->done < work->rows.count && !prove_stored_runs(work, how, err))
        return STATUS_BAD_INPUT;
    sweep_monitor monitor;
    if (!sweep_monitor_begin(&monitor, work, err))
        return STATUS_FAILED;
    error cause;
    bool has_run = run_rows(&monitor, how, &cause);
    /* Before the signals are let through, so that a late Ctrl-C cannot cut this short. */
    bool is_written = sweep_write_tables(work, err) && sweep_write_plot(work, err);
    sweep_monitor_end(&monitor);
    if (is_written && work->done > 0)
        print_account(work);
    tell_failures(work);
    if (!has_run)
        *err = cause;
    return has_run && is_written && has_succeeded(work, err) ? STATUS_DONE : STATUS_FAILED;
}

/* What a task of a Slurm array does. The operand is then the sweep's folder. */
static exit_status carry_out_row(sweep *work, const arguments *given, error *err) {
    sweep_row row;
    if (!row_parse_name(argument(given, "row"), &row)) {
        error_set(err, "--row is for the tasks that a sweep gives to Slurm; leave it out");
        return STATUS_BAD_INPUT;
    }
    work->folder = given->operands.items[0];
    work->minds = argument(given, "minds");
    work->jobs = 1;
    vec_push(&work->rows, row);
    sweep_monitor monitor;
    if (!sweep_load_stamps(work, err) || !sweep_monitor_begin(&monitor, work, err))
        return STATUS_FAILED;
    monitor.is_quiet = true;
    run_locally(&monitor, err);
    sweep_monitor_end(&monitor);
    tell_failures(work);
    return work->done == 1 ? STATUS_DONE : STATUS_FAILED;
}

static bool design(sweep *work, const arguments *given, error *err) {
    sweep_request request = {.seeds = argument(given, "seeds"),
                             .varied = arguments_list(given, "vary"),
                             .has_ticks = argument(given, "ticks") != NULL,
                             .minds = argument(given, "minds")};
    return scenario_request_read(&request.base, given, err) &&
           minds_store_if_wanting(request.minds, err) && sweep_design(work, &request, err);
}

static exit_status run(const arguments *given, error *err) {
    sweep work = {.folder = argument(given, "out"),
                  .per_process = argument(given, "per-process"),
                  .lock = -1};
    launcher how = {0};
    exit_status status = STATUS_BAD_INPUT;
    if (argument(given, "row"))
        status = carry_out_row(&work, given, err);
    else if (read_launcher(given, &work, &how, err) && design(&work, given, err) &&
             sweep_take_folder(&work, err))
        status = carry_out(&work, &how, err);
    sweep_free(&work);
    return status;
}

static const option_spec options[] = {
    {"seeds", "A..B", "Run each of these seeds. Commas join several ranges."},
    {"vary", "KEY=V1,V2", "Run with each value, or each of A..B or A..B:STEP. May be repeated."},
    {"out", "DIR", "Keep the sweep in this folder. The same command carries it on."},
    {"jobs", "N", "At most N runs at once. The default is one a core, or all that Slurm takes."},
    {"set", "KEY=VALUE", "Change a value for every run. May be repeated."},
    {"ticks", "N", "Run at most this many ticks."},
    {"kb", "FILE", "Use this commonsense base."},
    {"per-process", "N", "Host N agents in each process. The results are the same."},
    {"minds", "RUN", "Start every run's agents from what they learned in RUN."},
    {"launcher", "NAME",
     "local; slurm, for job arrays; or mpirun or srun, for each run's workers."},
    {"hostfile", "FILE", "With mpirun or srun, as for `wits run`."},
    {"workers", "N", "Likewise."},
    {"launcher-option", "WORD", "Likewise."},
    {"sbatch", "OPTION", "Pass this to sbatch, as in --sbatch=--time=10. May be repeated."},
    {"row", "NAME", NULL},
    {0},
};

const command sweep_command = {
    .name = "sweep",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run a scenario over many seeds and values, and compare its measures.",
    .example = "wits sweep scenario.yaml --seeds 1..20 --vary world.speed=1,2 --out sweeps/speed",
    .outlives_readers = true,
    .options = options,
    .run = run,
};
