/* Consecutive agents of a scenario, hosted in this process. They get the frames that a broker would
 * send, without a socket in between. */
#pragma once

#include "agents/sdk/c/host.h"
#include "scenario/scenario.h"

typedef struct {
    uint32_t first, count;
    wits_agent_kind kind;
    agent_host *host;
    arena memory;
} local_agents;

/* Borrows the scenario. */
local_agents *local_agents_new(const scenario_spec *scenario, wits_agent_kind kind, uint32_t first,
                               uint32_t count);
void local_agents_destroy(local_agents *self);

/* Each of these appends one piece for each agent that answers, in the order of the agents. */
bool local_agents_decide(local_agents *self, uint64_t tick, Wits__Packed percepts,
                         packed_writer *decisions, error *err);
bool local_agents_save(local_agents *self, packed_writer *states, error *err);

bool local_agents_restore(local_agents *self, uint64_t tick, Wits__Packed states, error *err);
