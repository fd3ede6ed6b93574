/* The agents of consecutive entries of a scenario, hosted in this process. They get the frames that
 * a broker would send, without a socket in between. */
#pragma once

#include "agents/sdk/c/host.h"
#include "broker/core/course.h"
#include "scenario/scenario.h"

typedef struct {
    uint32_t first_cohort, cohort_count;
    wits_agent_kind kind;
    agent_host *host; /* NULL if the seats are open: the frames then wait for the caller. */
    VEC(Wits__FromBroker *) waiting;
    size_t taken;
    arena memory;
} local_agents;

/* Borrows the scenario. A kind without a `step` leaves the seats open. */
local_agents *local_agents_new(const scenario_spec *scenario, wits_agent_kind kind,
                               uint32_t first_cohort, uint32_t cohort_count);
void local_agents_destroy(local_agents *self);

static inline bool local_agents_hold(const local_agents *self, const course *now, uint32_t agent) {
    return now->agents.items[agent].cohort - self->first_cohort < self->cohort_count;
}

/* Of open seats: the next that has not been taken, which lasts until the next call; or NULL. */
const Wits__FromBroker *local_agents_take_frame(local_agents *self);

/* Follows the births and removals of the present batch, or with `from_the_start` all so far. */
bool local_agents_follow(local_agents *self, const course *now, bool from_the_start, error *err);

/* Each of these appends one piece for each agent that answers, in the order of the agents. */
bool local_agents_decide(local_agents *self, uint64_t tick, Wits__Packed percepts,
                         packed_writer *decisions, error *err);
bool local_agents_save(local_agents *self, packed_writer *states, error *err);

bool local_agents_restore(local_agents *self, uint64_t tick, Wits__Packed states, error *err);
