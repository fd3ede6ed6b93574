#include <inttypes.h>
#include <unistd.h>

#include "cli/running.h"
#include "common/base/files.h"
#include "common/base/output.h"
#include "common/wire/endings.h"
#include "runner/loading/manifest.h"
#include "runner/replay/replay.h"
#include "runner/replay/survey.h"

static bool survey_run(const arguments *given, launch_result *launched, journal_survey *survey,
                       error *err) {
    const char *path = run_folder_file(&launched->memory, launched->folder.path, JOURNAL_FILE);
    const char *result = run_folder_file(&launched->memory, launched->folder.path, RESULT_FILE);
    if (access(path, F_OK) != 0 && access(result, F_OK) == 0)
        return fail(err, "%s is missing; put it back, or run the folder's " SCENARIO_FILE " anew",
                    path);
    if (survey_journal(survey, path, &launched->memory, err))
        return true;
    if (survey->is_damaged && argument(given, "discard-damage"))
        return true;
    if (survey->is_damaged)
        error_append(err,
                     "; restore the file from a copy, or go on from there with --discard-damage");
    return false;
}

static bool check_fit(const journal_survey *survey, const scenario_spec *scenario,
                      const char *folder, error *err) {
    const Wits__Opening *opening = survey->opening;
    if (opening &&
        (opening->seed != scenario->plan->seed || opening->n_agents != scenario->agents.count))
        return fail(err, "the journal in %s is that of another run; put its own back", folder);
    return scenario->plan->ticks >= survey->tick ||
           fail(err,
                "the run is at tick %" PRIu64
                " already; --ticks counts from its start, so write --ticks +N for N more",
                survey->tick);
}

static bool is_finished(const journal_survey *survey, const Wits__Plan *plan) {
    Wits__Ending ending =
        survey->closing ? survey->closing->ending : WITS__ENDING__ENDING_UNSPECIFIED;
    return ending_is_normal(ending) &&
           (ending != WITS__ENDING__ENDING_LAST_TICK || plan->ticks == survey->tick) &&
           (ending != WITS__ENDING__ENDING_BUDGET_SPENT ||
            plan->most_calls <= survey->closing->calls);
}

/* The launcher may have died before it wrote the result, or while it did. */
static void take_as_launched(const journal_survey *survey, launch_result *launched) {
    json_t *earlier = json_load_file(
        run_folder_file(&launched->memory, launched->folder.path, RESULT_FILE), 0, NULL);
    launched->summary = wire_new(&launched->memory, summary);
    launched->summary->closing = survey->closing;
    launched->summary->run_seconds = json_number_value(json_object_get(earlier, "run_seconds"));
    launched->startup_seconds = json_number_value(json_object_get(earlier, "startup_seconds"));
    if (json_is_true(json_object_get(earlier, "failed_to_stop")))
        error_set(&launched->bad_stop, "a program did not stop well, as its log may show");
    launched->processes = (size_t)json_integer_value(json_object_get(earlier, "processes"));
    json_decref(earlier);
    print_line(
        stderr, "The run had finished at tick %" PRIu64 "%s.", survey->tick,
        survey->closing->ending == WITS__ENDING__ENDING_LAST_TICK ? "; --ticks +N runs N more"
        : survey->closing->ending == WITS__ENDING__ENDING_BUDGET_SPENT
            ? "; --set calls=N gives it a larger budget"
        : survey->closing->ending == WITS__ENDING__ENDING_CONDITION_MET ? ", as its `until` held"
                                                                        : ", with no task left");
}

static bool set_damage_aside(const journal_survey *survey, launch_result *launched, error *err) {
    const char *path = run_folder_file(&launched->memory, launched->folder.path, JOURNAL_FILE);
    const char *copy = survey_set_aside(survey, path, &launched->memory, err);
    if (copy)
        print_line(stderr, "What came after tick %" PRIu64 " is kept in %s.", survey->tick, copy);
    return copy != NULL;
}

/* An older run can go on if this Wits would have played it just so. Its snapshots are of no use. */
static bool adopt_older_run(const manifest *stored, loaded_scenario *loaded,
                            launch_result *launched, error *err) {
    const char *path = run_folder_file(&launched->memory, launched->folder.path, JOURNAL_FILE);
    if (access(path, F_OK) == 0 &&
        replay_run(path, loaded, true, &(replay_result){0}, err) == STATUS_FAILED) {
        manifest_blame_version(stored, err);
        return false;
    }
    *err = (error){{0}};
    folder_remove(run_folder_file(&launched->memory, launched->folder.path, SNAPSHOT_FOLDER));
    return true;
}

static exit_status resume(const arguments *given, loaded_scenario *loaded, launch_result *launched,
                          word_check *words, error *err) {
    const char *folder = given->operands.items[0];
    launch_options options = {.is_resuming = true};
    journal_survey survey;
    manifest stored = {0};
    text_list settings = {0};
    bool ready = run_folder_reopen(&launched->folder, folder, err) &&
                 survey_run(given, launched, &survey, err) &&
                 settings_read(&settings, given, survey.tick, err) &&
                 manifest_load_run(folder, &settings, loaded, &stored, err) &&
                 check_fit(&survey, loaded->scenario, folder, err) &&
                 heritage_reload(loaded->scenario, folder, err) &&
                 (stored.is_older || word_check_begin(words, loaded, err));
    options.per_process = stored.per_process;
    if (!ready || !launch_options_read(&options, given, err))
        return STATUS_BAD_INPUT;
    if (is_finished(&survey, loaded->scenario->plan) && !survey.is_damaged) {
        take_as_launched(&survey, launched);
        return STATUS_DONE;
    }
    if (!scenario_check_programs(loaded, err) ||
        (stored.is_older && !adopt_older_run(&stored, loaded, launched, err)) ||
        (survey.is_damaged && !set_damage_aside(&survey, launched, err)))
        return STATUS_BAD_INPUT;
    loaded->scenario->plan->resume_at = survey.usable_bytes;
    return launch(loaded, &options, launched, err);
}

static exit_status run(const arguments *given, error *err) {
    loaded_scenario loaded = {0};
    launch_result launched = {0};
    word_check words = {0};
    exit_status status = resume(given, &loaded, &launched, &words, err);
    conclusion outcome = {&loaded, &launched, &words, .wants_account = !argument(given, "json")};
    if (status == STATUS_DONE)
        conclusion_begin(&outcome);
    return run_finish(&outcome, status, err);
}

static const option_spec options[] = {
    {"ticks", "N", "Run up to this tick, or with +N for N more."},
    {"set", "KEY=VALUE", "Change a deadline, a program, or the handling of failures."},
    {"discard-damage", NULL, "Go on from before damage to the journal, and keep the rest aside."},
    LAUNCH_OPTIONS,
    WATCHING_OPTIONS,
    NETWORK_OPTIONS,
    {0},
};

const command resume_command = {
    .name = "resume",
    .operands = "RUN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Go on with a run that was interrupted, has failed, or was too short.\nIt ends as "
               "it would have without the break.",
    .example = "wits resume runs/first --ticks +500",
    .outlives_readers = true,
    .options = options,
    .run = run,
};
