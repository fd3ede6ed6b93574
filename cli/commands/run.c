#include "cli/conclusion.h"

enum { LONGEST_JITTER_MS = 1000 };

static exit_status run(const arguments *given, error *err) {
    launch_options options = {0};
    if (!argument_count(given, "jitter", 0, LONGEST_JITTER_MS, &options.jitter_ms, err))
        return STATUS_BAD_INPUT;
    return run_to_conclusion(given, options, err);
}

static const option_spec options[] = {
    RUN_OPTIONS,
    {"jitter", "MS", "Start in random order and delay messages, to test determinism."},
    {0},
};

const command run_command = {
    .name = "run",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run a scenario, and say who learned and did what.",
    .example = "wits run scenario.yaml --seed 7 --out runs/first",
    .options = options,
    .run = run,
};
