#include "viewer/model/scratch.h"

static void check(scratch *self, int status) {
    if (status != SQLITE_OK && status != SQLITE_DONE && status != SQLITE_ROW &&
        !scratch_fault(self))
        error_set(&self->failure,
                  "cannot keep the viewer's index: %s; set TMPDIR to a folder with more room",
                  sqlite3_errstr(status));
}

void scratch_open(scratch *self) {
    *self = (scratch){0};
    check(self,
          sqlite3_open_v2("", &self->file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL));
    /* Nothing is ever committed: pages leave the cache, of 64 MiB, only when it is full. */
    scratch_execute(self, "PRAGMA journal_mode = OFF; PRAGMA cache_size = -65536; BEGIN");
}

void scratch_close(scratch *self) {
    vec_each (statement, &self->statements)
        sqlite3_finalize(*statement);
    vec_free(&self->statements);
    sqlite3_close(self->file);
}

const char *scratch_fault(const scratch *self) {
    return *self->failure.message ? self->failure.message : NULL;
}

void scratch_execute(scratch *self, const char *text) {
    check(self, sqlite3_exec(self->file, text, NULL, NULL, NULL));
}

sqlite3_stmt *scratch_prepare(scratch *self, const char *text) {
    sqlite3_stmt *statement = NULL;
    check(self, sqlite3_prepare_v2(self->file, text, -1, &statement, NULL));
    vec_push(&self->statements, statement);
    return statement;
}

void scratch_bind_list(sqlite3_stmt *statement, const uint64_t *numbers, size_t count) {
    sqlite3_reset(statement);
    for (size_t i = 0; i < count; i++)
        sqlite3_bind_int64(statement, (int)i + 1, (int64_t)MIN(numbers[i], INT64_MAX));
}

void scratch_bind_bytes(sqlite3_stmt *statement, slice bytes) {
    sqlite3_bind_blob64(statement, sqlite3_bind_parameter_count(statement), bytes.bytes, bytes.size,
                        SQLITE_STATIC);
}

bool scratch_step(scratch *self, sqlite3_stmt *statement) {
    int status = scratch_fault(self) ? SQLITE_DONE : sqlite3_step(statement);
    check(self, status);
    return status == SQLITE_ROW;
}

slice scratch_bytes(sqlite3_stmt *row, int column) {
    const uint8_t *bytes = sqlite3_column_blob(row, column);
    return (slice){bytes, (size_t)sqlite3_column_bytes(row, column)};
}
