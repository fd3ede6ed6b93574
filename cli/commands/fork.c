#include <unistd.h>

#include "broker/core/course.h"
#include "cli/running.h"
#include "common/base/files.h"
#include "runner/loading/forking.h"
#include "runner/replay/beginning.h"
#include "runner/replay/replay.h"

static bool read_tick(const arguments *given, uint64_t *tick, error *err) {
    return argument(given, "at") ? argument_count(given, "at", 0, MAX_TICKS, tick, err)
                                 : fail(err, "say where the fork leaves the run, as in --at 50");
}

static bool begin_folder(const char *journal, uint64_t tick, const manifest *stored,
                         loaded_scenario *loaded, const launch_options *options,
                         launch_result *launched, error *err) {
    Wits__Plan *plan = loaded->scenario->plan;
    if (!run_folder_create(&launched->folder, &launched->memory, options->folder, plan->name, err))
        return false;
    const char *copy = run_folder_file(&launched->memory, launched->folder.path, JOURNAL_FILE);
    bool has_thinkers = false;
    for (size_t i = 0; i < plan->n_cohorts; i++)
        has_thinkers |= profile_thinks(plan->cohorts[i]->profile);
    plan->resume_at = journal_copy_beginning(journal, copy, tick, has_thinkers, err);
    if (plan->resume_at > 0 && stored->is_older &&
        replay_run(copy, loaded, true, &(replay_result){0}, err) == STATUS_FAILED) {
        manifest_blame_version(stored, err);
        plan->resume_at = 0;
    }
    if (plan->resume_at == 0 && remove(copy) == 0)
        rmdir(launched->folder.path);
    return plan->resume_at > 0;
}

static exit_status run(const arguments *given, error *err) {
    const char *parent = given->operands.items[0];
    const char *journal = run_folder_file(given->memory, parent, JOURNAL_FILE);
    loaded_scenario loaded = {0};
    launch_result launched = {0};
    word_check words = {0};
    conclusion outcome = {&loaded, &launched, &words, .wants_account = !argument(given, "json")};
    launch_options options = {
        .is_resuming = true, .on_prepared = conclusion_follow, .context = &outcome};
    manifest stored = {0};
    text_list settings;
    uint64_t tick = 0;
    bool ready = read_tick(given, &tick, err) && settings_read(&settings, given, tick, err) &&
                 fork_load(parent, tick, &settings, given->memory, &loaded, &stored, err) &&
                 heritage_pass_on(loaded.scenario, parent, &options.minds, err) &&
                 (stored.is_older || word_check_begin(&words, &loaded, err));
    options.per_process = stored.per_process;
    ready = ready && launch_options_read(&options, given, err) &&
            scenario_check_programs(&loaded, err) &&
            begin_folder(journal, tick, &stored, &loaded, &options, &launched, err);
    exit_status status = ready ? launch(&loaded, &options, &launched, err) : STATUS_BAD_INPUT;
    stored_minds_close(options.minds);
    return run_finish(&outcome, status, err);
}

static const option_spec options[] = {
    {"at", "TICK", "The last tick that the two runs share."},
    {"set", "KEY=VALUE", "Change a value from then on. May be repeated."},
    {"seed", "N", "Draw the world's chance from this seed from then on."},
    {"ticks", "N", "Run up to this tick, or with +N for N more."},
    {"out", "RUN", "Keep the fork in this new folder, not under runs/."},
    LAUNCH_OPTIONS,
    WATCHING_OPTIONS,
    NETWORK_OPTIONS,
    {0},
};

const command fork_command = {
    .name = "fork",
    .operands = "RUN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Make a new run that shares another's beginning, and goes on with other settings.",
    .example = "wits fork runs/first --at 50 --set parameters.NAME=0.1",
    .outlives_readers = true,
    .options = options,
    .run = run,
};
