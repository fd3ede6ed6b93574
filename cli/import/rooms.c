/* An inventory, with a row for each room and type of object, as a building: its rooms along one
 * corridor. */
#include "cli/import/import.h"
#include "common/names.h"
#include "common/text.h"

typedef struct {
    table *from;
    uint32_t room, type, thing, count, sign; /* Columns. */
    node *places, *objects;
    names room_names; /* Numbered like `places`. */
    const node *current_room;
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

static bool add_objects(builder *self, const node *row) {
    const double most = 1000000;
    arena *memory = &self->from->memory;
    const node *cell = table_cell(row, self->thing);
    const node *count_cell = table_number(self->from, table_cell(row, self->count));
    const char *type = NULL;
    double count = 1;
    if (!node_folded(memory, cell, &type, self->err) ||
        !node_number(count_cell, 0, most, &count, self->err))
        return false;
    if (count != (uint32_t)count)
        return node_fail(count_cell, self->err, "a count is a whole number; correct it");
    if (!type || count == 0)
        return true;
    node *entry = new_node(memory, NODE_MAP, row);
    node_put(memory, entry, "type", new_text(memory, type, cell));
    node_put(memory, entry, "in", self->current_room);
    if (count > 1)
        node_put(memory, entry, "count",
                 new_text(memory, arena_format(memory, "%.0f", count), count_cell));
    arena_append(memory, self->objects->values, self->objects->count, entry);
    return true;
}

/* A row without a room belongs to the one above, as under a merged cell. */
static bool add_row(builder *self, const node *row) {
    arena *memory = &self->from->memory;
    const node *room = table_cell(row, self->room);
    if (room)
        self->current_room = new_text(memory, room->text, room);
    if (!self->current_room)
        return node_fail(row, self->err, "this row has no room; give it one, or remove the row");
    uint32_t index = names_add(&self->room_names, self->current_room->text);
    if (index == self->places->count)
        node_put(memory, self->places, self->current_room->text, new_node(memory, NODE_MAP, row));
    node *place = (node *)self->places->values[index];
    return set_once(self, place, "type", table_cell(row, self->type)) &&
           set_once(self, place, "sign", table_cell(row, self->sign)) && add_objects(self, row);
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
    builder self = {from,
                    .type = table_column(from, WORDS("room type", "room-type", "roomtype", "type")),
                    .count = table_column(from, WORDS("count", "quantity", "qty")),
                    .sign = table_column(from, WORDS("sign")), .err = err};
    self.places = node_branch(memory, building, "places", NODE_MAP);
    self.objects = node_branch(memory, building, "objects", NODE_LIST);
    bool built =
        room_table_column(from, WORDS("room id", "room-id", "roomid", "room"), &self.room, err) &&
        room_table_column(from, WORDS("object type", "object-type", "objecttype", "object", "item"),
                          &self.thing, err);
    for (size_t i = 0; built && i < from->rows.count; i++)
        built = add_row(&self, from->rows.items[i]);
    add_corridor(&self);
    names_free(&self.room_names);
    return built ? building : NULL;
}
