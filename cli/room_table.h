/* The table of rooms that `wits import rooms` and `wits kb classify` both read. */
#pragma once

#include "cli/table.h"

extern const char *const room_landmarks[];

/* A column that must be there, by the first of these names that it has. */
bool room_table_column(table *rooms, const char *const *titles, uint32_t *out, error *err);
