#include "cli/running.h"

static exit_status run(const arguments *given, error *err) {
    return run_from_arguments(given, false, err);
}

static const option_spec options[] = {
    RUN_OPTIONS,
    WATCHING_OPTIONS,
    {"jitter", "MS", "Start in random order and delay messages, to test determinism."},
    NETWORK_OPTIONS,
    {0},
};

const command run_command = {
    .name = "run",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run a scenario, and say who learned and did what.",
    .example = "wits run scenario.yaml --seed 7 --out runs/first",
    .outlives_readers = true,
    .options = options,
    .run = run,
};
