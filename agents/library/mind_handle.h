/* What the files behind wits_mind share. */
#pragma once

#include "agents/builtin/mind.h"
#include "agents/sdk/c/host.h"
#include "boundary.h"

struct wits_mind {
    wits_knowledge *knowledge;
    arena memory, call_memory;
    builtin_commons *commons;
    wits_agent_kind kind;
    agent_host *host; /* With one seat, whose agent has started. */
    uint64_t next_tick;
};

static inline wits_agent *agent_of(const wits_mind *self) {
    return self->host->agents.items[0];
}

static inline mind *state_of(const wits_mind *self) {
    return agent_of(self)->state;
}

/* Whether it has news of its caller's tasks, which no percept brings. */
bool has_new_orders(const mind *state);
