/* The world's core: the truth, its physics, and who perceives what. It touches no socket, clock or
 * file, and the same scenario and moves always give the same batches. */
#pragma once

#include "common/logic/taxonomy.h"
#include "common/wire/wire.h"
#include "scenario/scenario.h"

typedef struct world world;

/* Borrows the scenario, and adds to its symbols. */
world *world_new(scenario_spec *scenario, taxonomy common_sense);
void world_destroy(world *self);

/* Applies one tick's moves, or starts the world if `moves` is NULL. The batch lives until the
 * next call. Returns NULL if the moves are malformed, or an action's condition is too costly. */
const Wits__Batch *world_step(world *self, const Wits__Moves *moves, error *err);

/* NOWHERE for a name that nothing bears now. */
entity world_find(const world *self, const char *name);
/* Adds a copy of one of the scenario's agents or objects, under a name that is free, where the
 * original starts. The next batch tells of it, as it does of a removal. */
entity world_spawn(world *self, entity prototype, const char *name);
/* Takes an agent away for good, or an object with all that it holds. Its handle goes stale, and its
 * name and row serve again. */
void world_remove(world *self, entity which);

/* Appends the state after the last step. */
void world_save(const world *self, buffer *out);

/* Stands in for world_new and every step up to the state's. NULL if the state is damaged, or from
 * another scenario. */
world *world_restore(scenario_spec *scenario, taxonomy common_sense, slice state, error *err);

/* How a scenario starts, with all that the seed settles. */
Wits__Stage *world_stage(scenario_spec *scenario, taxonomy common_sense, arena *memory);

typedef struct {
    uint32_t place; /* NONE for what is not in the world. */
    point position;
    entity parent; /* Of an object. */
    bool on_top;
    Wits__Lid lid;
    const char *color;
    const char *state; /* A smart object's, or the verb that an agent is doing. */
} world_pose;

/* Of an agent or an object. Its texts may be empty, and last until the next step. */
world_pose world_pose_of(const world *self, entity which);

/* Every place, agent and object as it is now. */
Wits__State *world_state(const world *self, arena *memory);
