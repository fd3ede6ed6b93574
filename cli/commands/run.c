#include "cli/conclusion.h"

enum { LONGEST_JITTER_MS = 1000, FASTEST_PACE_HZ = 1000 };
#define SLOWEST_PACE_HZ 0.001

static exit_status run(const arguments *given, error *err) {
    launch_options options = {0};
    if (!argument_count(given, "jitter", 0, LONGEST_JITTER_MS, &options.jitter_ms, err) ||
        !argument_number(given, "pace", SLOWEST_PACE_HZ, FASTEST_PACE_HZ, &options.pace_hz, err))
        return STATUS_BAD_INPUT;
    return run_to_conclusion(given, options, err);
}

static const option_spec options[] = {
    RUN_OPTIONS,
    {"pace", "HZ", "Run in real time, at most this many ticks a second."},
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
