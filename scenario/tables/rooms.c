#include "scenario/tables/rooms.h"

#include "common/base/text.h"

const char *const room_landmarks[] = {"room id", "object type", "room", "object", NULL};

static bool require(const table *cells, uint32_t column, const char *title, error *err) {
    return column != NONE || node_fail(cells->header, err,
                                       "no column is named \"%s\"; the header should be room_id, "
                                       "room_type, object_type and count",
                                       title);
}

bool room_table_open(room_table *self, table *cells, bool needs_types, error *err) {
    *self = (room_table){
        cells,
        .room = table_column(cells, WORDS("room id", "room-id", "roomid", "room")),
        .type = table_column(cells, WORDS("room type", "room-type", "roomtype", "type")),
        .thing = table_column(cells,
                              WORDS("object type", "object-type", "objecttype", "object", "item")),
        .count = table_column(cells, WORDS("count", "quantity", "qty")),
        .sign = table_column(cells, WORDS("sign")),
    };
    return require(cells, self->room, "room_id", err) &&
           require(cells, self->thing, "object_type", err) &&
           (!needs_types || require(cells, self->type, "room_type", err));
}

static bool read_count(room_table *self, const node *cell, uint32_t *out, error *err) {
    const double most = 1000000;
    double count = 1;
    if (!node_number(table_number(self->cells, cell), 0, most, &count, err))
        return false;
    *out = (uint32_t)count;
    return (count == *out && !table_may_mark_thousands(cell)) ||
           node_fail(cell, err,
                     "a count is a whole number, with no mark for thousands; correct \"%.80s\"",
                     cell->text);
}

bool room_table_read(room_table *self, const node *row, room_row *out, error *err) {
    if (table_cell(row, self->room))
        self->current_room = table_cell(row, self->room);
    *out = (room_row){self->current_room, table_cell(row, self->type), table_cell(row, self->thing),
                      .sign = table_cell(row, self->sign)};
    if (!out->room)
        return node_fail(row, err, "this row has no room_id; give it one, or remove the row");
    return read_count(self, table_cell(row, self->count), &out->count, err);
}
