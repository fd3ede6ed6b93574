/* `grid`: a place that stands for a rectangle of cells. */
#include <stdio.h>

#include "scenario/map.h"
#include "scenario/reader.h"

enum { MAX_GRIDS = 100, MAX_GRID_SIDE = 100000, MAX_CELLS = 4000000 };

static bool read_sides(reader *self, const node *sides, grid_spec *out) {
    if (sides->kind != NODE_LIST || sides->count != 2)
        return node_fail(sides, self->err,
                         "a grid has two sides; write it as [WIDTH, HEIGHT], in cells");
    if (!node_count32(sides->values[0], 1, MAX_GRID_SIDE, &out->width, self->err) ||
        !node_count32(sides->values[1], 1, MAX_GRID_SIDE, &out->height, self->err))
        return false;
    return (self->out->cell_count + (uint64_t)out->width * out->height <= MAX_CELLS &&
            self->out->grids.count < MAX_GRIDS) ||
           node_fail(sides, self->err,
                     "a scenario has at most %d cells, in at most %d grids; make this one smaller",
                     MAX_CELLS, MAX_GRIDS);
}

bool check_has_no_grid_keys(reader *self, const node *entry) {
    for (const char *const *key = KEYS("neighbours", "wrap"); *key; key++)
        if (node_get(entry, *key))
            return node_fail(node_get(entry, *key), self->err,
                             "only a grid has `%s`; add `grid: [WIDTH, HEIGHT]`", *key);
    return true;
}

bool read_grid(reader *self, const node *name, const place_spec *cell) {
    const node *entry = cell->source;
    for (const char *const *key = KEYS("area", "doors", "off", "count", "row"); *key; key++)
        if (node_get(entry, *key))
            return node_fail(node_get(entry, *key), self->err,
                             "a grid lays out its own cells, and has no `%s`; remove it, and to "
                             "join a place to the "
                             "grid, give that place a door to a cell such as %s_1_1",
                             *key, cell->name);
    grid_spec grid = {*cell};
    unsigned neighbours = 0;
    if (!read_sides(self, node_get(entry, "grid"), &grid) ||
        !node_choice(node_get(entry, "neighbours"), KEYS("4", "8"), &neighbours, self->err) ||
        !node_bool(node_get(entry, "wrap"), &grid.wraps, self->err))
        return false;
    grid.has_diagonals = neighbours != 0;
    grid.name_size = (size_t)snprintf(NULL, 0, "%s_%u_%u", cell->name, grid.width, grid.height) + 1;
    grid.names = memory_new((size_t)grid.width * grid.height, grid.name_size);
    grid.first = NONE; /* Until all other places are known. */
    vec_push(&self->out->grids, grid);
    self->out->cell_count += grid.width * grid.height;
    return reader_declare_name(self, cell->name,
                               (named_entities){{A_PLACE}, grid.width * grid.height, true, name});
}

void number_cells(scenario_spec *self) {
    uint32_t next = (uint32_t)self->places.count;
    vec_each (grid, &self->grids) {
        self->named.items[names_find(&self->names, grid->cell.name)].first.index = grid->first =
            next;
        next += grid->width * grid->height;
    }
}

/* Side by side, to the right of all other places. */
void lay_out_grids(scenario_spec *self) {
    const int64_t gap = 2 * METRE;
    int64_t left = 0;
    vec_each (place, &self->places)
        left = MAX(left, place->area.corner.x + place->area.width + gap);
    vec_each (grid, &self->grids) {
        grid->cell.area = (area){{left}, METRE, METRE};
        left += grid->width * METRE + gap;
    }
}

bool check_cell_names(reader *self) {
    const scenario_spec *out = self->out;
    for (uint32_t id = 0; out->grids.count > 0 && id < out->named.count; id++)
        if (map_find_cell(out, names_text(&out->names, id)) != NONE)
            return node_fail(out->named.items[id].source, self->err,
                             "the name \"%s\" is taken by a cell of a grid; places, agents and "
                             "objects each need their own",
                             names_text(&out->names, id));
    return true;
}
