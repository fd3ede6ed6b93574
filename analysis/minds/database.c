#include "analysis/minds/database.h"

#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/buffer.h"

/* Running a statement costs far more than a row in it does. */
enum { ROWS_AT_ONCE = 32 };

typedef struct {
    size_t width;
    VEC(cell) waiting;
    arena texts;
    sqlite3_stmt *insert_many;
} table_writer;

struct database {
    sqlite3 *file;
    const char *path, *draft;
    table_writer tables[MINDS_TABLES];
    error failure;            /* Empty while all is well. */
    sighandler_t on_oversize; /* As it was before. */
    arena memory;
};

bool database_has_failed(const database *self) {
    return *self->failure.message != '\0';
}

static void give_up(database *self, const char *cause) {
    if (!database_has_failed(self))
        error_set(&self->failure,
                  "cannot write %s: %s; make room or allow writing there. The journal still holds "
                  "these minds, and `wits mind` reads it",
                  self->path, cause);
}

static void check(database *self, int status) {
    if (status == SQLITE_OK || status == SQLITE_DONE)
        return;
    int cause = sqlite3_system_errno(self->file);
    if (status == SQLITE_FULL)
        give_up(self, "the disk is full");
    else if ((status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && cause != 0)
        give_up(self, strerror(cause));
    else
        give_up(self, sqlite3_errmsg(self->file));
}

static void execute(database *self, const char *statements) {
    if (!database_has_failed(self))
        check(self, sqlite3_exec(self->file, statements, NULL, NULL, NULL));
}

/* A draft that fails is thrown away, so it needs no rollback journal. */
static void create_tables(database *self) {
    execute(self, arena_format(&self->memory,
                               "PRAGMA journal_mode = OFF; PRAGMA locking_mode = EXCLUSIVE; BEGIN;"
                               "PRAGMA application_id = %d; PRAGMA user_version = %d",
                               MINDS_APPLICATION_ID, MINDS_FORMAT_VERSION));
    for (size_t table = 0; table < MINDS_TABLES; table++) {
        const table_shape *shape = &minds_tables[table];
        execute(self,
                arena_format(&self->memory, "CREATE TABLE %s (%s, PRIMARY KEY (%s)) WITHOUT ROWID",
                             shape->name, shape->columns, shape->key));
        self->tables[table].width = 1;
        for (const char *letter = shape->columns; *letter; letter++)
            self->tables[table].width += *letter == ',';
    }
}

database *database_begin(const char *path) {
    database *self = memory_new(1, sizeof *self);
    self->path = arena_text(&self->memory, path);
    /* SQLite would take a name that starts with "file:" for a URI. */
    self->draft = arena_format(&self->memory, "%s%s.draft", *path == '/' ? "" : "./", path);
    self->on_oversize = signal(SIGXFSZ, SIG_IGN); /* So that a limit on files is an error. */
    unlink(self->draft);
    check(self,
          sqlite3_open_v2(self->draft, &self->file,
                          SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL));
    create_tables(self);
    return self;
}

static sqlite3_stmt *prepare_insert(database *self, minds_table table, size_t rows) {
    buffer text = {0};
    buffer_format(&text, "INSERT OR IGNORE INTO %s VALUES ", minds_tables[table].name);
    for (size_t row = 0; row < rows; row++) {
        buffer_add_text(&text, row ? ",(?" : "(?");
        for (size_t column = 1; column < self->tables[table].width; column++)
            buffer_add_text(&text, ",?");
        buffer_add_text(&text, ")");
    }
    sqlite3_stmt *statement = NULL;
    check(self, sqlite3_prepare_v2(self->file, buffer_text(&text), -1, &statement, NULL));
    vec_free(&text);
    return statement;
}

static int bind_cell(sqlite3_stmt *statement, int position, const cell *value) {
    switch (value->kind) {
    case CELL_TEXT:
        return sqlite3_bind_text(statement, position, value->text, -1, SQLITE_STATIC);
    case CELL_INTEGER:
        return sqlite3_bind_int64(statement, position, value->integer);
    case CELL_REAL:
        return sqlite3_bind_double(statement, position, value->real);
    default:
        return sqlite3_bind_null(statement, position);
    }
}

static void flush(database *self, table_writer *table, sqlite3_stmt *statement) {
    for (size_t i = 0; i < table->waiting.count && !database_has_failed(self); i++)
        check(self, bind_cell(statement, (int)i + 1, &table->waiting.items[i]));
    if (!database_has_failed(self))
        check(self, sqlite3_step(statement));
    sqlite3_reset(statement);
    table->waiting.count = 0;
    arena_reset(&table->texts);
}

void database_insert(database *self, minds_table table, const cell *cells, size_t count) {
    table_writer *writer = &self->tables[table];
    assert(count == writer->width);
    if (database_has_failed(self))
        return;
    for (size_t i = 0; i < count; i++)
        vec_push(&writer->waiting, cells[i].kind == CELL_TEXT
                                       ? TEXT(arena_text(&writer->texts, cells[i].text))
                                       : cells[i]);
    if (writer->waiting.count < ROWS_AT_ONCE * count)
        return;
    if (!writer->insert_many)
        writer->insert_many = prepare_insert(self, table, ROWS_AT_ONCE);
    flush(self, writer, writer->insert_many);
}

static void finish_table(database *self, minds_table table) {
    table_writer *writer = &self->tables[table];
    if (writer->waiting.count > 0 && !database_has_failed(self)) {
        sqlite3_stmt *rest = prepare_insert(self, table, writer->waiting.count / writer->width);
        flush(self, writer, rest);
        sqlite3_finalize(rest);
    }
    sqlite3_finalize(writer->insert_many);
    vec_free(&writer->waiting);
    arena_free(&writer->texts);
}

bool database_finish(database *self, error *err) {
    for (minds_table table = 0; table < MINDS_TABLES; table++)
        finish_table(self, table);
    execute(self, "COMMIT");
    sqlite3_close(self->file);
    signal(SIGXFSZ, self->on_oversize);
    if (!database_has_failed(self) && rename(self->draft, self->path) != 0)
        give_up(self, strerror(errno));
    bool written = !database_has_failed(self);
    if (!written) {
        unlink(self->draft);
        *err = self->failure;
    }
    arena_free(&self->memory);
    free(self);
    return written;
}
