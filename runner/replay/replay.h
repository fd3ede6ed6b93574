/* Recomputing a run from the decisions in its journal, with the broker's and the world's own cores.
 */
#pragma once

#include "common/wire/digest.h"
#include "runner/loading/loading.h"

typedef struct {
    uint64_t ticks, agent_steps;
    digest chain;
    bool is_closed;     /* The journal has its ending. */
    bool has_own_world; /* Otherwise its batches are taken as they are. */
} replay_result;

/* Fails at the first tick that does not come out as recorded. `with_agents` has the built-in agents
 * decide again too, for which the plan must have its heritages. */
exit_status replay_run(const char *journal_path, loaded_scenario *loaded, bool with_agents,
                       replay_result *result, error *err);
