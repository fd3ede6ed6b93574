/* A whole run in one process. It passes the same messages between the same cores as `wits run`
 * does, and so has the same digest, but it has no sockets, deadlines or journal. */
#pragma once

#include "agents/builtin/builtin.h"
#include "broker/core/course.h"
#include "runner/simulation/local_agents.h"
#include "world/world.h"

typedef struct {
    scenario_spec *scenario;
    builtin_commons *commons;
    taxonomy common_sense; /* With the scenario's types. */
    /* By entry under `agents`: who plays it, or NULL for the built-in agent. May be NULL. */
    const wits_agent_kind *const *kinds;
    const char *origin; /* What it is made from. Only one of the same origin can be restored. */
} simulation_setup;

typedef struct {
    simulation_setup setup;
    world *truth;
    course now;
    VEC(local_agents *) hosts;
    const Wits__Batch *batch; /* The world's latest, which the agents have yet to answer. */
    packed_writer decisions;  /* Their answers to the one before. */
    packed_writer percepts;
    arena memory; /* For a batch that was restored. */
} simulation;

/* Borrows all that the setup points to. The simulation is at tick 0, or else where the bytes from
 * simulation_save left it. `saved` is empty for a new one. */
simulation *simulation_new(const simulation_setup *setup, slice saved, error *err);
void simulation_destroy(simulation *self);

/* Whether it is at the scenario's last tick, or nobody has anything left to do. */
bool simulation_has_ended(const simulation *self);

/* The agents decide, and the world moves on by one tick. After a failure, only destroy it. */
bool simulation_step(simulation *self, error *err);

bool simulation_save(simulation *self, buffer *out, error *err);
