/* The table of rooms that `wits import rooms` and `wits kb classify` both read. */
#pragma once

#include "scenario/tables/table.h"

extern const char *const room_landmarks[];

typedef struct {
    table *cells;
    uint32_t room, type, thing, count, sign; /* Columns. Only `room` and `thing` must be there. */
    const node *current_room;
} room_table;

typedef struct {
    const node *room, *type, *thing, *sign; /* All but the room are NULL where the cell is empty. */
    uint32_t count;
} room_row;

bool room_table_open(room_table *self, table *cells, bool needs_types, error *err);

/* Take the rows in order: one without a room belongs to the one above, as under a merged cell. */
bool room_table_read(room_table *self, const node *row, room_row *out, error *err);
