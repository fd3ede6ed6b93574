/* A table of what stands in rooms, with a row for each room and type of object. */
#pragma once

#include "agents/minds/places/rates.h"

typedef struct {
    const char *type; /* As written, or NULL. */
    id_list things;   /* Kinds, one for each meaning. */
} listed_room;

/* All zeroes is an empty list. */
typedef struct {
    names ids; /* In order of first appearance. */
    VEC(listed_room) rooms;
    arena memory;
} room_list;

/* Unless `with_types`, the rooms' types are not even read. Free the list whether or not this
 * succeeds. */
bool room_list_read(room_list *self, const char *path, bool with_types, commonsense *sense,
                    error *err);
void room_list_free(room_list *self);

/* Counts a visit to a room of known type. Each call needs a `number` of its own, from 0. */
void room_visit(rate_table *rates, uint32_t number, const listed_room *room);
