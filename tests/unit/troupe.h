/* A whole run in one process: a world's core and hosts of built-in agents, with a stand-in for the
 * broker that passes on actions and speech, and drops mail. */
#pragma once

#include "agents/builtin/builtin.h"
#include "agents/knowledge/commonsense.h"
#include "agents/sdk/c/host.h"
#include "world/world.h"

typedef struct {
    builtin_commons *commons;
    wits_agent_kind kind;
    agent_host *host;
} troupe_process;

typedef struct {
    scenario *plan;
    commonsense *sense;
    world *core;
    uint32_t per_process;
    VEC(troupe_process) processes;
    uint64_t *messages_sent; /* By agent. */
    arena memory, tick_memory;

    uint64_t tick;
    buffer batch;            /* The latest, encoded. */
    packed_writer decisions; /* In answer to the one before. */
    packed_writer moves, turn;
} troupe;

/* The state of a troupe between two ticks. All zeroes is an empty one. */
typedef struct {
    uint64_t tick;
    buffer world;
    packed_writer agents;
} troupe_snapshot;

/* Takes the scenario, and starts its world. */
void troupe_open(troupe *self, scenario *plan, const knowledge_base *base, uint32_t per_process);
void troupe_close(troupe *self);

/* The agents answer the latest batch, and the world makes the next. */
bool troupe_tick(troupe *self, error *err);

void troupe_save(troupe *self, troupe_snapshot *out);
/* Replaces the world's core and every agent. */
bool troupe_restore(troupe *self, const troupe_snapshot *saved, error *err);
/* Replaces the hosts and their commons by new ones, in which no agent has started. */
void troupe_repack(troupe *self, const knowledge_base *base, uint32_t per_process);
void troupe_snapshot_free(troupe_snapshot *self);
