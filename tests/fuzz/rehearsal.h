/* A scenario played in one process, by the world and built-in agents, without a broker or mail.
 * It gives the seeds their percepts and decisions. */
#pragma once

#include "agents/builtin/builtin.h"
#include "agents/sdk/c/host.h"
#include "script.h"
#include "world/world.h"

/* A built-in agent in every seat. */
typedef struct {
    builtin_commons *commons;
    wits_agent_kind kind;
    agent_host *host;
    packed_writer decided; /* The last turn's decisions. */
} troupe;

void troupe_init(troupe *self, const scenario *plan);
bool troupe_take_turn(troupe *self, uint64_t tick, Wits__Packed *percepts);
void troupe_free(troupe *self);

/* Any member may be NULL. */
typedef struct {
    void (*on_start)(buffer *script, const scenario *plan);
    void (*on_tick)(buffer *script, const Wits__Batch *batch, const Wits__Packed *decisions);
    void (*on_end)(buffer *script, Wits__State *state);
} script_writer;

void rehearse(scenario *plan, uint64_t ticks, const script_writer *writer, buffer *script);

/* Whether it can be played many times a second. */
bool is_small_scenario(const scenario *plan);

/* Sows scripts for each small scenario in configs/. Their first step is the scenario's text. */
void sow_rehearsals(const script_writer *writer);

/* Reads that step. NULL unless it is a sound, small scenario. */
scenario *script_scenario(slice *rest);
