#include "cli/running.h"

#include <inttypes.h>

#include "common/base/limits.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "runner/loading/warnings.h"
#include "runner/results/storing.h"

static void print_troubles(const Wits__Closing *closing) {
    if (closing->undelivered > 0)
        print_line(stdout, "Messages still on their way at the end: %" PRIu64 ".",
                   closing->undelivered);
    if (closing->restarts > 0)
        print_line(stdout, "Processes restarted: %" PRIu64 ".", closing->restarts);
    if (closing->n_lost > 0)
        print_line(stdout, "Agents lost on the way: %zu.", closing->n_lost);
    if (closing->n_diverged > 0)
        print_line(stdout, "Agents that decided otherwise when fed their past: %zu, first %s.",
                   closing->n_diverged, closing->diverged[0]);
    if (timing_has_touched(closing))
        print_line(stdout, "Timing has touched this result, so it may not repeat.");
}

static void print_account(const conclusion *self) {
    const scenario_spec *scenario = self->loaded->scenario;
    const Wits__Closing *closing = self->closing;
    size_t processes = self->launched->processes;
    print_line(stdout,
               "\"%s\" ran %" PRIu64
               " tick%s, %s: %u agent%s in %zu process%s, beside a broker and a world.",
               scenario->plan->name, closing->ticks, text_plural(closing->ticks),
               closing->ending == WITS__ENDING__ENDING_ALL_FINISHED ? "until no task was left"
               : closing->ending == WITS__ENDING__ENDING_BUDGET_SPENT
                   ? "until its budget of `calls` was spent"
               : closing->ending == WITS__ENDING__ENDING_CONDITION_MET ? "until its condition held"
                                                                       : "its limit",
               scenario->agents.count, text_plural(scenario->agents.count), processes,
               processes == 1 ? "" : "es");
    if (closing->births > 0)
        print_line(stdout, "Agents born on the way: %" PRIu64 ".", closing->births);
    if (closing->calls > 0)
        print_line(stdout, "Calls to language models: %" PRIu64 " of %" PRIu64 ".", closing->calls,
                   scenario->plan->most_calls);
    account_print(self->found.deeds);
    measuring_print(self->found.measured);
    print_troubles(closing);
    size_t expected = scenario->expectations.count;
    if (expected > 0)
        print_line(stdout, "Expectations met: %zu of %zu.", expected - self->unmet, expected);
    print_line(stdout, "Seed %" PRIu64 ", digest %s.", scenario->plan->seed, self->digest);
    print_line(stdout, "The run is in %s; `wits log` and `wits mind` read it.",
               self->launched->folder.path);
}

static exit_status report(conclusion *self, error *err) {
    exit_status status = conclusion_reach(self, err);
    if (self->result && !self->wants_account)
        print_json(json_incref(self->result));
    else if (self->result && self->found.deeds)
        print_account(self);
    return status;
}

exit_status run_finish(conclusion *self, exit_status status, error *err) {
    if (status == STATUS_DONE)
        status = report(self, err);
    conclusion_free(self);
    launch_linger(self->launched, err);
    launch_result_free(self->launched);
    word_check_free(self->words);
    scenario_unload(self->loaded);
    return status;
}

exit_status run_from_arguments(const arguments *given, bool by_hand, error *err) {
    scenario_request request;
    loaded_scenario loaded = {0};
    launch_result launched = {0};
    word_check words = {0};
    conclusion outcome = {&loaded, &launched, &words, .wants_account = !argument(given, "json")};
    launch_options options = {
        .by_hand = by_hand, .on_prepared = conclusion_follow, .context = &outcome};
    bool ready =
        launch_options_read(&options, given, err) && scenario_request_read(&request, given, err) &&
        scenario_load_requested(&loaded, &request, err) && scenario_check_programs(&loaded, err);
    if (ready && argument(given, "minds")) {
        ready = minds_store_if_wanting(argument(given, "minds"), err) &&
                (options.minds = heritage_load(loaded.scenario, argument(given, "minds"), err));
    }
    ready = ready && scenario_vet(&loaded, &words, err);

    exit_status status = ready ? launch(&loaded, &options, &launched, err) : STATUS_BAD_INPUT;
    stored_minds_close(options.minds);
    return run_finish(&outcome, status, err);
}
