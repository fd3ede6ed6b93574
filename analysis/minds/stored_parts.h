/* What the files that read stored minds share. */
#pragma once

#include <sqlite3.h>

#include "analysis/minds/stored.h"

struct stored_minds {
    const char *path, *run_name;
    slice bytes;
    sqlite3 *file;
    int64_t format;
    names agents;
    names queries;
    VEC(sqlite3_stmt *) prepared; /* Numbered like `queries`. */
    error damage;                 /* Empty while all is well. */
    arena memory;
};

/* The rows of one query. After any failure there are none, and `damage` says why. */
typedef struct {
    stored_minds *from;
    sqlite3_stmt *statement;
} cursor;

/* Binds `agent` to ?1 and `number` to ?2, where the query has them. Read it to its end. */
cursor cursor_open(stored_minds *from, const char *query, const char *agent, int64_t number);
bool cursor_next(const cursor *self);

/* A NULL is empty, or 0. */
char *cursor_text(const cursor *self, arena *memory, int column);
int64_t cursor_integer(const cursor *self, int column);
double cursor_real(const cursor *self, int column);

/* Explains any damage met so far. */
bool stored_minds_is_sound(const stored_minds *self, error *err);
