/* A scenario played in one process. It gives the seeds their percepts and decisions. */
#pragma once

#include "runner/simulation/simulation.h"
#include "script.h"

/* Any member may be NULL. */
typedef struct {
    void (*on_start)(buffer *script, const scenario_spec *scenario);
    void (*on_tick)(buffer *script, const Wits__Batch *batch, const Wits__Packed *decisions);
    void (*on_end)(buffer *script, Wits__State *state);
} script_writer;

void rehearse(scenario_spec *scenario, uint64_t ticks, const script_writer *writer, buffer *script);

/* Whether it can be played many times a second. */
bool is_small_scenario(const scenario_spec *scenario);

/* Sows scripts for each small scenario in configs/. Their first step is the scenario's text. */
void sow_rehearsals(const script_writer *writer);

/* Reads that step. NULL unless it is a sound, small scenario. */
scenario_spec *script_scenario(slice *rest);
