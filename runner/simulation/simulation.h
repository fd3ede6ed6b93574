/* A whole run in one process. It passes the same messages between the same cores as `wits run`
 * does, and so has the same digest, but it has no sockets or deadlines. */
#pragma once

#include "agents/builtin/builtin.h"
#include "broker/core/course.h"
#include "runner/simulation/local_agents.h"
#include "world/world.h"

typedef struct {
    scenario_spec *scenario;
    builtin_commons *commons;
    taxonomy common_sense; /* With the scenario's types. */
    /* By entry under `agents`: who plays it, or NULL for the built-in agent or an open seat. May be
     * NULL. */
    const wits_agent_kind *const *kinds;
    const char *origin; /* What it is made from. Only one of the same origin can be restored. */
    /* Entries with a `run` are open seats too, and whoever plays those keeps its own state. */
    bool has_guests;
} simulation_setup;

typedef struct {
    simulation_setup setup;
    world *truth;
    course now;
    VEC(local_agents *) hosts;
    const Wits__Batch *batch; /* The world's latest, which the agents have yet to answer. */
    packed_writer decisions;  /* Their answers to the one before. */
    packed_writer percepts;
    arena memory;   /* For a batch that was restored. */
    bool has_dealt; /* The open seats have their turns of this tick. */
    /* May be set: it is given each Post, Round and Batch, as a journal would be. */
    void (*on_record)(void *context, const Wits__Record *record);
    void *context;
} simulation;

/* Borrows all that the setup points to. The simulation is at tick 0, or else where the bytes from
 * simulation_save left it. `saved` is empty for a new one. */
simulation *simulation_new(const simulation_setup *setup, slice saved, error *err);
void simulation_destroy(simulation *self);

/* Whether it is at the scenario's last tick, or nobody has anything left to do. */
bool simulation_has_ended(const simulation *self);

/* For the open seats of an entry: the next frame that a broker would send, or NULL. */
const Wits__FromBroker *simulation_receive(simulation *self, uint32_t cohort);
/* For a caller that reads the open seats' turns from the course, and wants no frames. */
void simulation_open_turns(simulation *self);
/* Their decisions for this tick. One that is not given by the next step counts as empty. */
bool simulation_answer(simulation *self, const Wits__Answer *answer, error *err);

/* The agents decide, and the world moves on by one tick. After a failure, only destroy it. */
bool simulation_step(simulation *self, error *err);

bool simulation_save(simulation *self, buffer *out, error *err);
