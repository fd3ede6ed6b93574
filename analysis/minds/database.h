/* Writes a new database with the tables of schema.h, in one transaction. It takes the place of any
 * older one only once it is whole. The first failure is kept for database_finish to tell. */
#pragma once

#include "analysis/minds/schema.h"
#include "common/base/arena.h"

typedef struct {
    enum { CELL_NULL, CELL_TEXT, CELL_INTEGER, CELL_REAL } kind;
    union {
        const char *text;
        int64_t integer;
        double real;
    };
} cell;

#define NULL_CELL ((cell){.kind = CELL_NULL})
#define INTEGER(value) ((cell){CELL_INTEGER, .integer = (int64_t)(value)})
#define REAL(value) ((cell){CELL_REAL, .real = (value)})
#define TEXT(value) ((cell){CELL_TEXT, .text = (value)})

static inline cell text_or_null(const char *text) {
    return *text ? TEXT(text) : NULL_CELL;
}

typedef struct database database;

NEVER_NULL database *database_begin(const char *path);

/* Takes a cell for each column. A row whose key is there already is left out. */
void database_insert(database *self, minds_table table, const cell *cells, size_t count);
#define database_add(self, table, ...) \
    database_insert(self, table, (cell[]){__VA_ARGS__}, COUNT_OF(((cell[]){__VA_ARGS__})))

bool database_has_failed(const database *self);

/* Frees the database either way. */
bool database_finish(database *self, error *err);
