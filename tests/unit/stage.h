/* A world's core with a scenario, for tests that play its agents themselves. */
#pragma once

#include "common/wire/packed.h"
#include "world/world.h"

typedef struct {
    scenario_spec *scenario;
    world *core;
    const Wits__Batch *batch;
    packed_writer moves;
    arena memory; /* Lasts for one tick. */
} stage;

PRINTF_LIKE(2) void stage_open(stage *self, const char *scenario_format, ...);
void stage_close(stage *self);

/* Decisions of one tick must be given in order of agent. */
void stage_decide(stage *self, uint32_t agent, const Wits__Decision *decision);
void stage_act(stage *self, uint32_t agent, const char *verb, const char *target,
               const char *other);
void stage_tick(stage *self);

/* NULL if the agent sleeps through this tick. */
const Wits__Percept *stage_percept(stage *self, uint32_t agent);

/* Runs until the agent's action ends. Returns "" for success, or the reason. */
const char *stage_perform(stage *self, uint32_t agent, const char *verb, const char *target,
                          const char *other);

/* The names in a percept's things, sorted, with spaces between. */
const char *things_in(const Wits__Percept *percept);
