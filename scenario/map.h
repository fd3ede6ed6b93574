/* A scenario's places and the doors between them. The cells of its grids are worked out when they
 * are asked for, so that a million of them cost nothing until then. */
#pragma once

#include "scenario/scenario.h"

/* NULL for a place that is no cell. */
const grid_spec *map_grid_of(const scenario_spec *self, uint32_t place);
/* The cells of a grid share one, which has neither their names nor their areas. */
const place_spec *map_place(const scenario_spec *self, uint32_t place);
area map_area(const scenario_spec *self, uint32_t place);
const char *map_name(const scenario_spec *self, uint32_t place);
/* NONE if no cell has that name. */
uint32_t map_find_cell(const scenario_spec *self, const char *name);

/* Appends the places that it has a door to, open or not. */
void map_list_neighbours(const scenario_spec *self, uint32_t place, id_list *out);
/* The next two are for neighbours. This gives the thing that their door is, or NONE. */
uint32_t map_door_object(const scenario_spec *self, uint32_t from, uint32_t to);
doorway map_doorway(const scenario_spec *self, uint32_t from, uint32_t to);
/* How far it is through. To or from a cell, that is always one step of a metre. */
int64_t map_passage(const scenario_spec *self, const doorway *door);
/* The fewest doors between two cells of one grid, by way of that grid. 0 for any other places. */
uint32_t map_steps_between(const scenario_spec *self, uint32_t from, uint32_t to);

/* Without its type. It has the doors to the places that are `known`, or all if that is NULL. */
Wits__Place *map_describe(const scenario_spec *self, arena *memory, uint32_t place,
                          const bool *known);
