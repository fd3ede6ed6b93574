#include "common/space/doors.h"

#include "common/wire/wire.h"

const id_list *door_map_exits(const door_map *self, uint32_t place) {
    static const id_list no_exits;
    return place < self->exits.count ? &self->exits.items[place] : &no_exits;
}

static void add_doorway(door_map *self, doorway door) {
    vec_extend(&self->exits, (size_t)door.from + 1);
    vec_push(&self->exits.items[door.from], (uint32_t)self->doorways.count);
    vec_push(&self->doorways, door);
}

door_map door_map_of(const doorway *doorways, size_t count) {
    door_map self = {0};
    vec_reserve(&self.doorways, count);
    for (size_t i = 0; i < count; i++)
        add_doorway(&self, doorways[i]);
    return self;
}

door_map door_map_view(const doorway *doorways, size_t count) {
    uint32_t places = 0;
    for (size_t i = 0; i < count; i++)
        places = MAX(places, doorways[i].from + 1);
    id_list *exits = memory_new(1, places * sizeof *exits + count * sizeof(uint32_t));
    for (size_t i = 0; i < count; i++)
        exits[doorways[i].from].capacity++;
    uint32_t *next = (uint32_t *)(exits + places);
    for (uint32_t place = 0; place < places; next += exits[place++].capacity)
        exits[place].items = next;
    for (uint32_t i = 0; i < count; i++) {
        id_list *list = &exits[doorways[i].from];
        list->items[list->count++] = i;
    }
    return (door_map){{(doorway *)doorways, (uint32_t)count}, {exits, places}};
}

bool door_map_joins(const door_map *self, uint32_t one, uint32_t other) {
    bool one_is_quieter = door_map_exits(self, one)->count < door_map_exits(self, other)->count;
    vec_each (exit, door_map_exits(self, one_is_quieter ? one : other))
        if (self->doorways.items[*exit].to == (one_is_quieter ? other : one))
            return true;
    return false;
}

bool door_map_join(door_map *self, doorway door) {
    if (door_map_joins(self, door.from, door.to))
        return false;
    add_doorway(self, door);
    add_doorway(self, (doorway){door.to, door.from, door.exit, door.at});
    return true;
}

Wits__Door *doorway_to_wire(arena *memory, const doorway *door, const char *to) {
    Wits__Door *wire = wire_new(memory, door);
    wire->to = wire_text(to);
    wire->at = point_to_wire(memory, door->at);
    if (!point_equal(door->at, door->exit))
        wire->exit = point_to_wire(memory, door->exit);
    return wire;
}

void door_map_free(door_map *self) {
    vec_each (exits, &self->exits)
        vec_free(exits);
    vec_free(&self->exits);
    vec_free(&self->doorways);
}

/* Marks carry the number of their search, so that starting one costs nothing. */
typedef struct route_mark {
    uint64_t search;
    int64_t distance; /* To the doorway's exit. */
    uint32_t previous;
} route_mark;

/* Queues the doorways out of `place`. With a destination, neither other dead ends nor ways longer
 * than the best so far are worth trying. */
static void reach_exits(route_finder *self, const door_map *map, uint32_t place, point spot,
                        uint32_t previous) {
    int64_t so_far = previous == NONE ? 0 : self->marks.items[previous].distance;
    vec_each (exit, door_map_exits(map, place)) {
        const doorway *door = &map->doorways.items[*exit];
        int64_t distance = so_far + point_distance(spot, door->at) + doorway_length(door);
        if (distance > self->best || (self->is_barred && self->is_barred(self->context, door)))
            continue;
        bool arrives = door->to == self->destination;
        bool leads_on = arrives || door_map_exits(map, door->to)->count > 1;
        if (self->destination != NONE && !leads_on)
            continue;
        if (arrives)
            self->best = distance;
        route_mark *mark = &self->marks.items[*exit];
        if (mark->search != self->search || distance < mark->distance) {
            *mark = (route_mark){self->search, distance, previous};
            if (leads_on)
                heap_push(&self->frontier, distance, *exit);
        }
    }
}

static void start_search(route_finder *self, const door_map *map, uint32_t from, point start,
                         uint32_t destination) {
    vec_extend(&self->marks, map->doorways.count);
    self->search++;
    self->frontier.count = 0;
    self->destination = destination;
    self->best = UNREACHABLE;
    reach_exits(self, map, from, start, NONE);
}

/* Dijkstra's step: the nearest doorway not yet passed, or NONE. */
static uint32_t pass_nearest(route_finder *self, const door_map *map) {
    while (self->frontier.count > 0) {
        heap_entry nearest = heap_pop(&self->frontier);
        if (nearest.key != self->marks.items[nearest.id].distance)
            continue;
        const doorway *door = &map->doorways.items[nearest.id];
        if (door->to != self->destination)
            reach_exits(self, map, door->to, door->exit, nearest.id);
        return nearest.id;
    }
    return NONE;
}

int64_t route_find(route_finder *self, const door_map *map, uint32_t from, point start, uint32_t to,
                   id_list *doorways) {
    doorways->count = 0;
    if (from == to)
        return 0;
    start_search(self, map, from, start, to);
    uint32_t last;
    do
        last = pass_nearest(self, map);
    while (last != NONE && map->doorways.items[last].to != to);
    size_t count = 0;
    for (uint32_t at = last; at != NONE; at = self->marks.items[at].previous)
        count++;
    vec_extend(doorways, count);
    for (uint32_t at = last; count > 0; at = self->marks.items[at].previous)
        doorways->items[--count] = at;
    return last == NONE ? UNREACHABLE : self->marks.items[last].distance;
}

void route_distances(route_finder *self, const door_map *map, uint32_t from, point start,
                     int64_t *distances, size_t count) {
    for (size_t place = 0; place < count; place++)
        distances[place] = place == from ? 0 : UNREACHABLE;
    start_search(self, map, from, start, NONE);
    while (pass_nearest(self, map) != NONE)
        continue;
    for (size_t door = 0; door < map->doorways.count; door++) {
        int64_t *distance = &distances[map->doorways.items[door].to];
        if (self->marks.items[door].search == self->search)
            *distance = MIN(*distance, self->marks.items[door].distance);
    }
}

void route_finder_free(route_finder *self) {
    vec_free(&self->marks);
    vec_free(&self->frontier);
}
