/* What many atlases would each keep a copy of: names, areas, descriptions and small maps. An atlas
 * gets from here only what it has just been told, so no agent learns anything from another. */
#pragma once

#include "common/base/pool.h"
#include "common/space/doors.h"

typedef struct {
    pool plain; /* Names and areas. */
    pool things, maps;
    buffer draft;
} stock;

void stock_init(stock *self);
/* After every atlas that draws on it. */
void stock_free(stock *self);

/* Each replaces what is kept, and returns whether that differs. The new one may be NULL. */
bool stock_keep_thing(stock *self, const Wits__Thing **kept, const Wits__Thing *now);
bool stock_keep_area(stock *self, const area **kept, const area *now);

/* `map` is a view of `shared`, unless that is NULL. */
void stock_share_map(stock *self, door_map *map, const door_map **shared);
/* Before a change. */
void stock_unshare_map(stock *self, door_map *map, const door_map **shared);
void stock_free_map(stock *self, door_map *map, const door_map **shared);
