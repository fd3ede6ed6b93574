/* The world's core: the truth, its physics, and who perceives what. It touches no socket, clock or
 * file, and the same scenario and moves always give the same batches. */
#pragma once

#include "common/logic/taxonomy.h"
#include "common/wire/wire.h"
#include "scenario/scenario.h"
#include "world/facts/fact_base.h"

typedef struct world world;

/* Borrows the scenario. */
world *world_new(const scenario_spec *scenario, taxonomy common_sense);
void world_destroy(world *self);

/* Applies one tick's moves, or starts the world if `moves` is NULL. The batch lives until the
 * next call. Returns NULL if the moves are malformed, or a law or an action runs away; the world is
 * then fit only to be destroyed. */
const Wits__Batch *world_step(world *self, const Wits__Moves *moves, error *err);

/* NOWHERE for a name that nothing bears now. */
entity world_find(const world *self, const char *name);
/* From now on, the base's facts are those after each step, but for events. It must outlive the
 * world. */
void world_attach(world *self, fact_base *base);

/* Appends the state after the last step. */
void world_save(const world *self, buffer *out);

/* Stands in for world_new and every step up to the state's. NULL if the state is damaged, or from
 * another scenario. */
world *world_restore(const scenario_spec *scenario, taxonomy common_sense, slice state, error *err);

/* How a scenario starts, with all that the seed settles. */
Wits__Stage *world_stage(const scenario_spec *scenario, taxonomy common_sense, arena *memory);

typedef struct {
    uint32_t place; /* NONE for what is not in the world. */
    point position;
    entity parent;      /* Of an object. */
    const char *holder; /* The name of that, unless it is a place. */
    bool on_top;
    Wits__Lid lid;
    const char *color;
    const char *state; /* A smart object's, or the verb that an agent is doing. */
    const char *name, *type;
    int64_t size; /* Of an object. */
    bool fixed;
    const char *beyond; /* The place on the other side of a door. */
    const char *key;    /* The name or type of what unlocks it. */
    attribute_list attributes;
} world_pose;

/* Its texts may be empty, and last until the next step. */
world_pose world_pose_of(const world *self, entity which);
/* Appends what lies in or on this, at any depth. */
void world_list_contents(const world *self, entity which, bool under_lids_too, id_list *out);

/* How many numbers that kind has. Some may be vacant, and so in no place. */
uint32_t world_count(const world *self, entity_kind kind);

typedef VEC(point) point_list;

/* What an engine needs to move and animate an agent. */
typedef struct {
    const char *verb, *target, *other; /* They may be empty, and last until the next step. */
    int64_t within;                    /* How near to the end of its path it must come. */
    int64_t speed;
} world_errand;

/* Fills `path` with the points that it wants to walk through, up to the first door that it cannot
 * pass. There are none if it is to stand. */
world_errand world_errand_of(const world *self, uint32_t agent, point_list *path);

/* Every place, agent, object and tie as it is now, but for the cells that never changed. */
Wits__State *world_state(const world *self, arena *memory);
/* The same in parts. `next` starts as all zeroes. */
Wits__State *world_state_part(const world *self, arena *memory, entity *next, size_t most_bytes);
