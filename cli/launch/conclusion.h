/* A whole run, from the command line to its result. */
#pragma once

#include "cli/launch/launch.h"
#include "cli/loading/word_check.h"

/* Judges a run's expectations, writes result.json, and prints either that or an account in words.
 */
exit_status conclude(loaded_scenario *loaded, launch_result *launched, word_check *words,
                     bool as_json, error *err);

/* Loads the scenario, runs it, and concludes. */
exit_status run_to_conclusion(const arguments *given, bool by_hand, error *err);

#define RUN_OPTIONS \
    SCENARIO_OPTIONS, \
        {"minds", "RUN", "Start agents from what those of the same name learned in that run."}, \
        {"out", "RUN", "Keep the run in this new folder, not under runs/."}, LAUNCH_OPTIONS
