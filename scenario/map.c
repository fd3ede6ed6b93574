#include "scenario/map.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/wire/wire.h"

const grid_spec *map_grid_of(const scenario_spec *self, uint32_t place) {
    if (place < self->places.count)
        return NULL;
    const grid_spec *grid = vec_last(&self->grids);
    while (place < grid->first)
        grid--;
    return grid;
}

const place_spec *map_place(const scenario_spec *self, uint32_t place) {
    return place < self->places.count ? &self->places.items[place]
                                      : &map_grid_of(self, place)->cell;
}

/* From 0. */
typedef struct {
    int64_t x, y;
} square;

static square square_of(const grid_spec *grid, uint32_t place) {
    return (square){(place - grid->first) % grid->width, (place - grid->first) / grid->width};
}

area map_area(const scenario_spec *self, uint32_t place) {
    const grid_spec *grid = map_grid_of(self, place);
    area floor = map_place(self, place)->area;
    if (grid) {
        floor.corner.x += square_of(grid, place).x * floor.width;
        floor.corner.y += square_of(grid, place).y * floor.depth;
    }
    return floor;
}

const char *map_name(const scenario_spec *self, uint32_t place) {
    const grid_spec *grid = map_grid_of(self, place);
    if (!grid)
        return self->places.items[place].name;
    char *name = grid->names + (place - grid->first) * grid->name_size;
    if (!*name) {
        square at = square_of(grid, place);
        snprintf(name, grid->name_size, "%s_%d_%d", grid->cell.name, (int)at.x + 1, (int)at.y + 1);
    }
    return name;
}

/* Reads `_N`, and gives N - 1; or `size`, if that is not what stands there. */
static uint32_t take_coordinate(const char **text, uint32_t size) {
    const char *at = *text;
    if (*at++ != '_' || *at == '0')
        return size;
    uint64_t number = 0;
    for (; *at >= '0' && *at <= '9' && number <= size; at++)
        number = 10 * number + (uint64_t)(*at - '0');
    *text = at;
    return number == 0 || number > size ? size : (uint32_t)number - 1;
}

uint32_t map_find_cell(const scenario_spec *self, const char *name) {
    vec_each (grid, &self->grids) {
        size_t length = strlen(grid->cell.name);
        if (strncmp(name, grid->cell.name, length) != 0)
            continue;
        const char *rest = name + length;
        uint32_t x = take_coordinate(&rest, grid->width);
        uint32_t y = take_coordinate(&rest, grid->height);
        if (x < grid->width && y < grid->height && !*rest)
            return grid->first + y * grid->width + x;
    }
    return NONE;
}

static void list_adjacent_cells(const grid_spec *grid, uint32_t place, id_list *out) {
    square at = square_of(grid, place);
    size_t first = out->count;
    for (int down = -1; down <= 1; down++) {
        for (int across = -1; across <= 1; across++) {
            square next = {at.x + across, at.y + down};
            if (grid->wraps)
                next = (square){(next.x + grid->width) % grid->width,
                                (next.y + grid->height) % grid->height};
            if ((across && down && !grid->has_diagonals) || next.x < 0 || next.y < 0 ||
                next.x >= grid->width || next.y >= grid->height)
                continue;
            uint32_t cell = grid->first + (uint32_t)(next.y * grid->width + next.x);
            bool is_new = cell != place; /* A narrow torus meets itself. */
            for (size_t i = first; i < out->count; i++)
                is_new &= out->items[i] != cell;
            if (is_new)
                vec_push(out, cell);
        }
    }
}

void map_list_neighbours(const scenario_spec *self, uint32_t place, id_list *out) {
    if (map_grid_of(self, place))
        list_adjacent_cells(map_grid_of(self, place), place, out);
    vec_each (exit, door_map_exits(&self->doors, place))
        vec_push(out, self->doors.doorways.items[*exit].to);
}

uint32_t map_door_object(const scenario_spec *self, uint32_t from, uint32_t to) {
    uint32_t number = pair_index_find(&self->doorway_numbers, from, to);
    return number == NONE ? NONE : self->door_objects.items[number];
}

doorway map_doorway(const scenario_spec *self, uint32_t from, uint32_t to) {
    uint32_t number = pair_index_find(&self->doorway_numbers, from, to);
    return number != NONE ? self->doors.doorways.items[number]
                          : (doorway){from, to, area_middle(map_area(self, from)),
                                      area_middle(map_area(self, to))};
}

int64_t map_passage(const scenario_spec *self, const doorway *door) {
    return MAX(door->from, door->to) >= self->places.count ? METRE : doorway_length(door);
}

static int64_t gap(int64_t from, int64_t to, int64_t size, bool wraps) {
    return wraps ? MIN(llabs(to - from), size - llabs(to - from)) : llabs(to - from);
}

uint32_t map_steps_between(const scenario_spec *self, uint32_t from, uint32_t to) {
    const grid_spec *grid = map_grid_of(self, from);
    if (!grid || grid != map_grid_of(self, to))
        return 0;
    int64_t across = gap(square_of(grid, from).x, square_of(grid, to).x, grid->width, grid->wraps);
    int64_t down = gap(square_of(grid, from).y, square_of(grid, to).y, grid->height, grid->wraps);
    return (uint32_t)(grid->has_diagonals ? MAX(across, down) : across + down);
}

Wits__Place *map_describe(const scenario_spec *self, arena *memory, uint32_t place,
                          const bool *known) {
    Wits__Place *wire = wire_new(memory, place);
    wire->name = wire_text(map_name(self, place));
    wire->area = area_to_wire(memory, map_area(self, place));
    id_list neighbours = {0};
    map_list_neighbours(self, place, &neighbours);
    vec_each (to, &neighbours) {
        if (known && !known[*to])
            continue;
        doorway way = map_doorway(self, place, *to);
        Wits__Door *door = doorway_to_wire(memory, &way, map_name(self, *to));
        uint32_t thing = map_door_object(self, place, *to);
        door->name = wire_text(thing == NONE ? "" : self->objects.items[thing].name);
        wire_append(memory, wire, doors, door);
    }
    vec_free(&neighbours);
    return wire;
}
