/* An inventory, with a row for each room and type of object, as a building: its rooms along one
 * corridor. */
#include "common/base/names.h"
#include "common/base/text.h"
#include "scenario/import/import.h"

typedef struct {
    table *from;
    room_table columns;
    node *places, *objects;
    names room_names; /* Numbered like `places`. */
    error *err;
} builder;

/* Later rows of a room may leave it out, but may not contradict it. */
static bool set_once(builder *self, node *place, const char *key, const node *cell) {
    arena *memory = &self->from->memory;
    const char *text = NULL;
    const node *before = node_get(place, key);
    if (!node_folded(memory, cell, &text, self->err))
        return false;
    if (text && !before)
        node_put(memory, place, key, new_text(memory, text, cell));
    return !text || !before || text_equal(before->text, text) ||
           node_fail(cell, self->err,
                     "this room's %s is \"%s\" on line %u; give each room an id of its own", key,
                     before->text, before->line);
}

static bool add_objects(builder *self, const node *row, const room_row *cells) {
    arena *memory = &self->from->memory;
    const char *type = NULL;
    if (!node_folded(memory, cells->thing, &type, self->err))
        return false;
    if (!type || cells->count == 0)
        return true;
    node *entry = new_node(memory, NODE_MAP, row);
    node_put(memory, entry, "type", new_text(memory, type, cells->thing));
    node_put(memory, entry, "in", new_text(memory, cells->room->text, cells->room));
    if (cells->count > 1)
        node_put(memory, entry, "count",
                 new_text(memory, arena_format(memory, "%u", cells->count), row));
    arena_append(memory, self->objects->values, self->objects->count, entry);
    return true;
}

static bool add_row(builder *self, const node *row) {
    arena *memory = &self->from->memory;
    room_row cells;
    if (!room_table_read(&self->columns, row, &cells, self->err))
        return false;
    uint32_t index = names_add(&self->room_names, cells.room->text);
    if (index == self->places->count)
        node_put(memory, self->places, cells.room->text, new_node(memory, NODE_MAP, row));
    node *place = (node *)self->places->values[index];
    return set_once(self, place, "type", cells.type) && set_once(self, place, "sign", cells.sign) &&
           add_objects(self, row, &cells);
}

static void add_corridor(builder *self) {
    arena *memory = &self->from->memory;
    const char *name = "corridor";
    for (unsigned number = 2; names_find(&self->room_names, name) != NONE; number++)
        name = arena_format(memory, "corridor %u", number);
    for (size_t i = 0; i < self->places->count; i++)
        node_put(memory, (node *)self->places->values[i], "doors",
                 new_text(memory, name, self->places->values[i]));
    node *corridor = new_node(memory, NODE_MAP, self->places);
    node_put(memory, corridor, "type", new_text(memory, "corridor", corridor));
    node_put(memory, corridor, "sign", new_text(memory, "true", corridor));
    node_put(memory, self->places, name, corridor);
}

const node *import_rooms(table *from, error *err) {
    arena *memory = &from->memory;
    node *building = new_node(memory, NODE_MAP, from->header);
    node_put(memory, building, "wits", new_text(memory, "1", building));
    builder self = {from, .err = err};
    self.places = node_branch(memory, building, "places", NODE_MAP);
    self.objects = node_branch(memory, building, "objects", NODE_LIST);
    bool built = room_table_open(&self.columns, from, false, err);
    for (size_t i = 0; built && i < from->rows.count; i++)
        built = add_row(&self, from->rows.items[i]);
    add_corridor(&self);
    names_free(&self.room_names);
    return built ? building : NULL;
}
