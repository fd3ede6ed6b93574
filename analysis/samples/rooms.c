#include "analysis/samples/rooms.h"

#include "common/base/text.h"
#include "scenario/tables/rooms.h"

typedef struct {
    table cells;
    room_table columns;
    bool with_types;
    names pairs; /* Of room and meaning. */
    commonsense *sense;
    error *err;
} room_reader;

static bool read_type(room_list *list, room_reader *self, const node *row, const node *cell,
                      listed_room *room) {
    const char *type = NULL;
    if (!node_name(cell, &type, self->err))
        return false;
    if (!room->type && !type)
        return node_fail(row, self->err,
                         "this room has no room_type; a room that was seen needs one");
    if (!room->type)
        room->type = arena_text(&list->memory, type);
    return !type ||
           commonsense_place(self->sense, type) == commonsense_place(self->sense, room->type) ||
           node_fail(cell, self->err,
                     "this room was a \"%s\" in an earlier row; give each room an id of its own",
                     room->type);
}

static bool read_row(room_list *list, room_reader *self, const node *row) {
    room_row cells;
    const char *id = NULL;
    const char *thing = NULL;
    if (!room_table_read(&self->columns, row, &cells, self->err) ||
        !node_name(cells.room, &id, self->err) || !node_name(cells.thing, &thing, self->err))
        return false;
    uint32_t number = names_add(&list->ids, text_composed(&self->cells.memory, id));
    vec_extend(&list->rooms, (size_t)number + 1);
    listed_room *room = &list->rooms.items[number];
    if (thing && cells.count > 0) {
        kind seen = commonsense_thing(self->sense, thing);
        uint32_t known = names_count(&self->pairs);
        if (names_add_pair(&self->pairs, number, commonsense_kind(self->sense, seen).means) ==
            known)
            vec_push(&room->things, seen);
    }
    return !self->with_types || read_type(list, self, row, cells.type, room);
}

bool room_list_read(room_list *self, const char *path, bool with_types, commonsense *sense,
                    error *err) {
    room_reader reader = {.with_types = with_types, .sense = sense, .err = err};
    table_shape shape = {.landmarks = room_landmarks};
    bool read = table_read(&reader.cells, path, shape, err) &&
                room_table_open(&reader.columns, &reader.cells, with_types, err);
    for (size_t i = 0; read && i < reader.cells.rows.count; i++)
        read = read_row(self, &reader, reader.cells.rows.items[i]);
    names_free(&reader.pairs);
    table_free(&reader.cells);
    return read;
}

void room_list_free(room_list *self) {
    vec_each (room, &self->rooms)
        vec_free(&room->things);
    vec_free(&self->rooms);
    names_free(&self->ids);
    arena_free(&self->memory);
}

void room_visit(rate_table *rates, uint32_t number, const listed_room *room) {
    kind type = rates_know_of(rates, commonsense_place(rates->sense, room->type));
    rates_set_visits(rates, number, (room_visits){type, 1, false});
    vec_each (thing, &room->things)
        rates_count(rates, type, *thing, 1, false);
}
