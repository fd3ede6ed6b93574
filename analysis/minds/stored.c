/* Opening stored minds, and querying them. */
#include "analysis/minds/stored_parts.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/minds/schema.h"
#include "common/base/text.h"
#include "common/storage/run_folder.h"

#define SQLITE_MAGIC "SQLite format 3"
#define GIVE_A_RUN "give the folder that `wits run` named"

static void report_damage(stored_minds *self, const char *cause) {
    if (!*self->damage.message)
        error_set(&self->damage, "%s", cause);
}

bool stored_minds_is_sound(const stored_minds *self, error *err) {
    return !*self->damage.message ||
           fail(err,
                "%s is damaged (%.300s); restore it from a copy, or repeat the run that wrote it",
                self->path, self->damage.message);
}

cursor cursor_open(stored_minds *from, const char *query, const char *agent, int64_t number) {
    uint32_t index = names_add(&from->queries, query);
    vec_extend(&from->prepared, (size_t)index + 1);
    sqlite3_stmt **statement = &from->prepared.items[index];
    if (!*statement && sqlite3_prepare_v2(from->file, query, -1, statement, NULL) != SQLITE_OK)
        report_damage(from, sqlite3_errmsg(from->file));
    sqlite3_reset(*statement);
    if (sqlite3_bind_parameter_count(*statement) >= 1)
        sqlite3_bind_text(*statement, 1, agent, -1, SQLITE_STATIC);
    if (sqlite3_bind_parameter_count(*statement) >= 2)
        sqlite3_bind_int64(*statement, 2, number);
    return (cursor){from, *statement};
}

bool cursor_next(const cursor *self) {
    if (*self->from->damage.message)
        return false;
    int status = sqlite3_step(self->statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        report_damage(self->from, sqlite3_errmsg(self->from->file));
    return status == SQLITE_ROW;
}

static void reject_cell(const cursor *self, int column, const char *wanted) {
    report_damage(self->from, arena_format(&self->from->memory, "a value of `%s` is not %s",
                                           sqlite3_column_name(self->statement, column), wanted));
}

char *cursor_text(const cursor *self, arena *memory, int column) {
    const char *text = (const char *)sqlite3_column_text(self->statement, column);
    size_t size = (size_t)sqlite3_column_bytes(self->statement, column);
    if (text_valid_length(text, size) == size)
        return arena_text_part(memory, text, size);
    reject_cell(self, column, "UTF-8 text");
    return arena_text(memory, "");
}

int64_t cursor_integer(const cursor *self, int column) {
    int type = sqlite3_column_type(self->statement, column);
    if (type != SQLITE_INTEGER && type != SQLITE_NULL)
        reject_cell(self, column, "a whole number");
    return sqlite3_column_int64(self->statement, column);
}

double cursor_real(const cursor *self, int column) {
    int type = sqlite3_column_type(self->statement, column);
    double value = sqlite3_column_double(self->statement, column);
    if (type == SQLITE_TEXT || type == SQLITE_BLOB || !isfinite(value))
        reject_cell(self, column, "a finite number");
    return value;
}

static bool map_file(stored_minds *self, const char *path, error *err) {
    struct stat status;
    bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    self->path = is_folder ? run_folder_file(&self->memory, path, MINDS_FILE)
                           : arena_text(&self->memory, path);
    int descriptor = open(self->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0 && is_folder && errno == ENOENT)
        return fail(err, "%s has no " MINDS_FILE "; give the folder of a run that has ended", path);
    if (descriptor < 0)
        return fail(err, "cannot open %s: %s; " GIVE_A_RUN, self->path, strerror(errno));
    bool has_room = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                    (size_t)status.st_size >= sizeof SQLITE_MAGIC;
    void *start =
        has_room ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0) : NULL;
    int cause = errno;
    close(descriptor);
    if (start == MAP_FAILED)
        return fail(err, "cannot read %s: %s", self->path, strerror(cause));
    self->bytes = (slice){start, start ? (size_t)status.st_size : 0};
    return (start && memcmp(start, SQLITE_MAGIC, sizeof SQLITE_MAGIC) == 0) ||
           fail(err, "%s is not a SQLite file, so it holds no minds; " GIVE_A_RUN, self->path);
}

/* From the mapping, so that what is read is what a new run keeps a copy of. */
static bool open_database(stored_minds *self, error *err) {
    enum { READ_VERSION_AT = 19, WRITE_AHEAD_LOG = 2 };
    if (self->bytes.size > READ_VERSION_AT && self->bytes.bytes[READ_VERSION_AT] == WRITE_AHEAD_LOG)
        return fail(err,
                    "%s is in WAL mode, which Wits never sets; if it holds minds, run "
                    "`PRAGMA journal_mode = DELETE` on it",
                    self->path);
    sqlite3_int64 size = (sqlite3_int64)self->bytes.size;
    if (sqlite3_open_v2(":memory:", &self->file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK ||
        sqlite3_deserialize(self->file, "main", (unsigned char *)self->bytes.bytes, size, size,
                            SQLITE_DESERIALIZE_READONLY) != SQLITE_OK)
        return fail(err, "cannot read %s: %s", self->path, sqlite3_errmsg(self->file));
    sqlite3_db_config(self->file, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(self->file, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    return true;
}

static int64_t read_number(stored_minds *self, const char *query) {
    cursor row = cursor_open(self, query, NULL, 0);
    return cursor_next(&row) ? cursor_integer(&row, 0) : 0;
}

static bool check_format(stored_minds *self, error *err) {
    int64_t application = read_number(self, "PRAGMA application_id");
    int64_t version = self->format = read_number(self, "PRAGMA user_version");
    if (!stored_minds_is_sound(self, err))
        return false;
    if (application != MINDS_APPLICATION_ID || version < 1)
        return fail(err, "%s is a database, but not one of minds from Wits; " GIVE_A_RUN,
                    self->path);
    if (version > MINDS_FORMAT_VERSION)
        return fail(err, "%s has minds format %d, and this Wits reads format %d; use a newer Wits",
                    self->path, (int)version, MINDS_FORMAT_VERSION);
    cursor verdict = cursor_open(self, "PRAGMA quick_check(1)", NULL, 0);
    const char *finding = cursor_next(&verdict) ? cursor_text(&verdict, &self->memory, 0) : "";
    if (!text_equal(finding, "ok"))
        report_damage(self, strrchr(finding, '\n') ? strrchr(finding, '\n') + 1 : finding);
    return stored_minds_is_sound(self, err);
}

static bool read_names(stored_minds *self, error *err) {
    cursor run = cursor_open(self, "SELECT name FROM run", NULL, 0);
    if (cursor_next(&run))
        self->run_name = cursor_text(&run, &self->memory, 0);
    else
        report_damage(self, "its table `run` is empty");
    for (cursor row = cursor_open(self, "SELECT agent FROM agents ORDER BY number, agent", NULL, 0);
         cursor_next(&row);)
        names_add(&self->agents, cursor_text(&row, &self->memory, 0));
    return stored_minds_is_sound(self, err);
}

stored_minds *stored_minds_open(const char *path, error *err) {
    stored_minds *self = memory_new(1, sizeof *self);
    if (map_file(self, path, err) && open_database(self, err) && check_format(self, err) &&
        read_names(self, err))
        return self;
    stored_minds_close(self);
    return NULL;
}

void stored_minds_close(stored_minds *self) {
    if (!self)
        return;
    vec_each (statement, &self->prepared)
        sqlite3_finalize(*statement);
    sqlite3_close(self->file);
    if (self->bytes.bytes)
        munmap((void *)self->bytes.bytes, self->bytes.size);
    vec_free(&self->prepared);
    names_free(&self->queries);
    names_free(&self->agents);
    arena_free(&self->memory);
    free(self);
}

const char *stored_minds_path(const stored_minds *self) {
    return self->path;
}

slice stored_minds_bytes(const stored_minds *self) {
    return self->bytes;
}

const names *stored_minds_agents(const stored_minds *self) {
    return &self->agents;
}
