/* A whole run, from the command line to what is printed of its result. */
#pragma once

#include "cli/run_options.h"
#include "runner/results/conclusion.h"

/* With `by_hand`, only the broker is started. */
exit_status run_from_arguments(const arguments *given, bool by_hand, error *err);

/* If the launch's status is STATUS_DONE, concludes the run and prints its result, as JSON or in
 * words. Either way it frees the conclusion, and all that that points to. */
exit_status run_finish(conclusion *self, exit_status status, error *err);
