#include "agents/minds/places/stock.h"

#include "common/wire/wire.h"

/* Each change of a shared map copies it. */
enum { MOST_DOORWAYS_SHARED = 256 };

typedef struct {
    Wits__Thing thing;
    Wits__Thing *owner; /* Of what that points to. */
} stocked_thing;

static void make_thing(void *value, slice encoded) {
    Wits__Thing *decoded = wits__thing__unpack(NULL, encoded.size, encoded.bytes);
    memory_require(decoded);
    *(stocked_thing *)value = (stocked_thing){*decoded, decoded};
}

static void unmake_thing(void *value) {
    wits__thing__free_unpacked(((stocked_thing *)value)->owner, NULL);
}

static void make_map(void *value, slice doorways) {
    *(door_map *)value =
        door_map_view((const doorway *)doorways.bytes, doorways.size / sizeof(doorway));
}

static void unmake_map(void *value) {
    free(((door_map *)value)->exits.items);
}

void stock_init(stock *self) {
    static const pool_recipe things = {sizeof(stocked_thing), make_thing, unmake_thing};
    static const pool_recipe maps = {sizeof(door_map), make_map, unmake_map};
    *self = (stock){.things = {&things}, .maps = {&maps}};
}

void stock_free(stock *self) {
    pool_free(&self->plain);
    pool_free(&self->things);
    pool_free(&self->maps);
    vec_free(&self->draft);
}

bool stock_keep_thing(stock *self, const Wits__Thing **kept, const Wits__Thing *now) {
    self->draft.count = 0;
    if (now)
        wire_encode(&self->draft, &now->base);
    const Wits__Thing *held = now ? pool_hold(&self->things, buffer_slice(&self->draft)) : NULL;
    bool differs = held != *kept;
    pool_release(&self->things, *kept);
    *kept = held;
    return differs;
}

bool stock_keep_area(stock *self, const area **kept, const area *now) {
    if (now && *kept && memcmp(now, *kept, sizeof *now) == 0)
        return false;
    const area *held =
        now ? pool_hold(&self->plain, (slice){(const uint8_t *)now, sizeof *now}) : NULL;
    bool differs = held != *kept;
    pool_release(&self->plain, *kept);
    *kept = held;
    return differs;
}

void stock_share_map(stock *self, door_map *map, const door_map **shared) {
    if (*shared || map->doorways.count > MOST_DOORWAYS_SHARED)
        return;
    *shared = pool_hold(&self->maps, (slice){(const uint8_t *)map->doorways.items,
                                             map->doorways.count * sizeof(doorway)});
    door_map_free(map);
    *map = **shared;
}

void stock_unshare_map(stock *self, door_map *map, const door_map **shared) {
    if (!*shared)
        return;
    *map = door_map_of(map->doorways.items, map->doorways.count);
    pool_release(&self->maps, *shared);
    *shared = NULL;
}

void stock_free_map(stock *self, door_map *map, const door_map **shared) {
    if (!*shared)
        door_map_free(map);
    pool_release(&self->maps, *shared);
}
