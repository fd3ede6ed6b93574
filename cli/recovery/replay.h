/* Recomputing a run from the decisions in its journal, with the broker's and the world's own cores.
 */
#pragma once

#include "cli/loading/loading.h"
#include "common/digest.h"

typedef struct {
    uint64_t ticks, agent_steps;
    digest chain;
    bool is_closed;     /* The journal has its ending. */
    bool has_own_world; /* Otherwise its batches are taken as they are. */
} replay_result;

/* Fails at the first tick that does not come out as recorded. */
exit_status replay_run(const char *journal_path, loaded_scenario *loaded, replay_result *result,
                       error *err);
