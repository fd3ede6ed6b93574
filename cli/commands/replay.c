#include "runner/replay/replay.h"
#include "cli/command.h"

#include <inttypes.h>

#include "common/base/clock.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/storage/run_folder.h"
#include "runner/loading/manifest.h"

static void print_result(const arguments *given, const scenario_spec *scenario,
                         const replay_result *result, double startup_seconds, double run_seconds) {
    buffer hex = {0};
    digest_add_hex(&hex, result->chain.bytes, sizeof result->chain.bytes);
    if (!result->is_closed)
        print_line(stderr,
                   "warning: the journal has no end: its run is still going, or was killed");
    if (!result->has_own_world)
        print_line(stderr, "warning: the world was another program, so only the mail and the "
                           "digests were recomputed");
    if (argument(given, "json"))
        print_json(json_pack("{ss ss sI sI sI si sI sf sf sb sb}", "name", scenario->plan->name,
                             "digest", buffer_text(&hex), "seed", (json_int_t)scenario->plan->seed,
                             "ticks", (json_int_t)result->ticks, "agents",
                             (json_int_t)scenario->agents.count, "processes", 0, "agent_steps",
                             (json_int_t)result->agent_steps, "startup_seconds", startup_seconds,
                             "run_seconds", run_seconds, "closed", result->is_closed,
                             "world_recomputed", result->has_own_world));
    else
        print_line(stdout,
                   "\"%s\" replayed %" PRIu64 " tick%s, each as recorded. Seed %" PRIu64
                   ", digest %s.",
                   scenario->plan->name, result->ticks, text_plural(result->ticks),
                   scenario->plan->seed, buffer_text(&hex));
    vec_free(&hex);
}

static exit_status run(const arguments *given, error *err) {
    const char *folder = given->operands.items[0];
    double began_at = clock_seconds();
    loaded_scenario loaded;
    replay_result result;
    arena memory = {0};
    manifest stored;
    bool ready = manifest_load_run(folder, &(text_list){0}, &loaded, &stored, err);
    double loaded_at = clock_seconds();
    exit_status status = ready ? replay_run(run_folder_file(&memory, folder, JOURNAL_FILE), &loaded,
                                            false, &result, err)
                               : STATUS_BAD_INPUT;
    if (status == STATUS_FAILED && stored.is_older) {
        manifest_blame_version(&stored, err);
        status = STATUS_BAD_INPUT;
    }
    if (status == STATUS_DONE)
        print_result(given, loaded.scenario, &result, loaded_at - began_at,
                     clock_seconds() - loaded_at);
    scenario_unload(&loaded);
    arena_free(&memory);
    return status;
}

static const option_spec options[] = {
    {"json", NULL, "Print the result as one JSON object."},
    {0},
};

const command replay_command = {
    .name = "replay",
    .operands = "RUN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Recompute a run from its journal, and check every tick.\nIt starts no agent, and "
               "changes nothing.",
    .example = "wits replay runs/first",
    .options = options,
    .run = run,
};
