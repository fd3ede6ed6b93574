/* A whole run, from the command line to its result. */
#pragma once

#include "cli/launch/launch.h"

/* Loads the scenario, runs it, judges its expectations, writes result.json, and prints either
 * that or an account in words. */
exit_status run_to_conclusion(const arguments *given, launch_options options, error *err);

#define RUN_OPTIONS \
    SCENARIO_OPTIONS, \
        {"per-process", "N", "Host N agents in each process. The result is the same."}, \
        {"out", "RUN", "Keep the run in this new folder, not under runs/."}, { \
        "json", NULL, "Print the result as one JSON object." \
    }
