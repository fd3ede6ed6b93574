/* A user's table, as a spreadsheet saves it: cells parted by commas, semicolons, tabs or bars,
 * perhaps under a title, perhaps with empty rows and totals. Cells are nodes, so errors can point
 * at them. */
#pragma once

#include "common/yaml/read.h"

/* Each row is a list node of cells; a cell's `column` is its number. Cells
 * have no spaces around them. All zeroes is an empty table. */
typedef struct {
    const node *header; /* Its names are in the spelling of text_folded, and all differ. */
    VEC(const node *) rows;
    bool is_header_guessed; /* It holds no landmark. */
    char separator;
    arena memory;
} table;

typedef struct {
    /* Names of which the header is likely to hold one. Ends in NULL. */
    const char *const *landmarks;
    /* For a table without a header: its columns' names, with commas between. Otherwise NULL. */
    const char *columns;
} table_shape;

/* Borrows the path. Free the table whether or not this succeeds. */
bool table_read(table *self, const char *path, table_shape shape, error *err);
void table_free(table *self);

/* The first that is not empty. No row is blank. */
const node *table_first_cell(const node *row);

/* Prints a note on stderr, which goes on from "the row X". */
void table_tell_of_row(const node *row, const char *what);

/* The first of these names that is a column's, or NONE. The list ends in NULL. */
uint32_t table_column(const table *self, const char *const *wanted);

/* NULL if the cell is empty, or the column is NONE. */
const node *table_cell(const node *row, uint32_t column);

/* The cell with a point for its decimal comma, if it is such a number. Otherwise the cell itself.
 * Unless semicolons part the table, 1,500 could be either, and stays as it is. */
const node *table_number(table *self, const node *cell);

/* Whether the cell is like 1.200 or 1,200, which each mean one thing here and another there. */
bool table_may_mark_thousands(const node *cell);
