#include "broker/serve.h"
#include "cli/running.h"
#include "runner/processes/children.h"

static exit_status run(const arguments *given, error *err) {
    if (argument(given, "launched"))
        return broker_serve(INHERITED_DESCRIPTOR, err) ? STATUS_DONE : STATUS_FAILED;
    if (given->operands.count == 0) {
        error_set(err, "too few arguments; write `wits broker SCENARIO`");
        return STATUS_BAD_INPUT;
    }
    return run_from_arguments(given, true, err);
}

static const option_spec options[] = {
    RUN_OPTIONS, {"listen", "ENDPOINT", "Listen on ipc://PATH or tcp://ADDRESS:PORT."},
    KEY_OPTIONS, {"launched", NULL, NULL},
    {0},
};

const command broker_command = {
    .name = "broker",
    .operands = "SCENARIO",
    .most_operands = 1,
    .summary = "Start a run's broker alone.\nIt prints the commands that start the world and the "
               "agents, and has no deadlines.",
    .example = "wits broker scenario.yaml --listen tcp://127.0.0.1:7000",
    .outlives_readers = true,
    .options = options,
    .run = run,
};
