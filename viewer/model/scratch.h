/* A temporary database, which holds a viewer's index of a journal on disk and goes when it is
 * closed. After a failure it does nothing more, and scratch_fault tells why. */
#pragma once

#include <sqlite3.h>

#include "common/base/buffer.h"

typedef struct {
    sqlite3 *file;
    VEC(sqlite3_stmt *) statements;
    error failure;
} scratch;

void scratch_open(scratch *self);
void scratch_close(scratch *self);

/* NULL while all is well. */
const char *scratch_fault(const scratch *self);

void scratch_execute(scratch *self, const char *text);
/* It lasts as long as the database. */
sqlite3_stmt *scratch_prepare(scratch *self, const char *text);

/* Starts the statement anew, with these for its first parameters. */
void scratch_bind_list(sqlite3_stmt *statement, const uint64_t *numbers, size_t count);
#define scratch_bind(statement, ...) \
    scratch_bind_list(statement, (uint64_t[]){__VA_ARGS__}, COUNT_OF(((uint64_t[]){__VA_ARGS__})))
/* Borrows the bytes, for its last parameter. */
void scratch_bind_bytes(sqlite3_stmt *statement, slice bytes);

/* Returns whether there is a row. */
bool scratch_step(scratch *self, sqlite3_stmt *statement);

static inline uint64_t scratch_number(sqlite3_stmt *row, int column) {
    return (uint64_t)sqlite3_column_int64(row, column);
}
slice scratch_bytes(sqlite3_stmt *row, int column);
