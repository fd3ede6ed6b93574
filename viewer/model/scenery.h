/* What there is to draw: a run's places, agents and objects, each with a number that nothing else
 * ever has, though the world uses its own again. */
#pragma once

#include "scenario/scenario.h"
#include "viewer/model/looks.h"

typedef struct {
    const char *type;
    int64_t size;
    const char *key; /* NULL if it has no lock. */
    uint32_t beyond; /* Of a door, or NONE. */
} prop;

/* The scenario's places come first, then its cells, and then any that only the journal tells of. */
typedef struct {
    const scenario_spec *scenario; /* NULL if it cannot be had. */
    names agents, place_names, object_names;
    uint32_t first_born;     /* Among the agents. */
    id_list agent_by_row;    /* Who has each of the journal's numbers now. */
    VEC(Wits__Place) places; /* Numbered like `place_names`, which has no cells. */
    VEC(prop) objects;
    id_list grid_looks;
    looks looks;
    names words; /* The first is empty. */
    uint64_t edition;
    arena memory;
} scenery;

/* Borrows the scenario. */
void scenery_init(scenery *self, const names *agents, const scenario_spec *scenario);
void scenery_free(scenery *self);

/* Rises with every change. */
static inline uint64_t scenery_edition(const scenery *self) {
    return self->edition + self->looks.edition;
}

void scenery_take_births(scenery *self, const Wits__Batch *chunk);
/* NONE if there is no such row. */
uint32_t scenery_agent_in(const scenery *self, uint32_t row);

/* Each adds it if it is new, and returns its number. */
uint32_t scenery_place(scenery *self, const char *name);
uint32_t scenery_object(scenery *self, const char *name, prop described);
/* A text is `likely` more often than not, which saves a search. */
uint32_t scenery_word(scenery *self, const char *text, uint32_t likely);

/* Takes its area and its doors, and its type if it has one. */
uint32_t scenery_describe_place(scenery *self, const Wits__Place *place);
point scenery_corner(const scenery *self, uint32_t place);

/* The part of the route `run` from `agents` on. The caller owns the result. */
json_t *scenery_to_json(const scenery *self);
