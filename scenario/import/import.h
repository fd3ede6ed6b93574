/* Tables turned into parts of scenarios. Each node of a result points back at its cell, so that
 * the scenario reader's complaints name the table's lines. */
#pragma once

#include "scenario/tables/rooms.h"

const node *import_objects(table *from, error *err);
const node *import_rooms(table *from, error *err);
extern const char *const object_landmarks[];

/* nodes.c: nodes that stand where `at` does. */
node *new_node(arena *memory, node_kind kind, const node *at);
/* Quoted only if it would otherwise read as nothing, or as a merge. */
const node *new_text(arena *memory, const char *text, const node *at);
void node_put(arena *memory, node *map, const char *key, const node *value);
/* The map or list under that key, which is added if it is missing. */
node *node_branch(arena *memory, node *map, const char *key, node_kind kind);
