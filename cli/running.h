/* A whole run, from the command line to what is printed of its result. */
#pragma once

#include "cli/run_options.h"
#include "runner/results/conclusion.h"

/* With `by_hand`, only the broker is started. */
exit_status run_from_arguments(const arguments *given, bool by_hand, error *err);

/* Concludes a run that has ended, and prints either its result as JSON or an account in words. */
exit_status run_report(conclusion *self, error *err);
