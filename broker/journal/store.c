#include "broker/journal/store.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "broker/journal/journal.h"
#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/wire/digest.h"

#define LEAST_SNAPSHOT_GAP_SECONDS 0.04
/* The time between snapshots, as a multiple of the time that the last one took. */
#define SNAPSHOT_THRIFT 40
#define DURABLE_GAP_SECONDS 10.0

/* The latest may not have reached the disk when a machine dies. The durable one has. */
typedef enum { LATEST, DURABLE, UNFINISHED, SNAPSHOT_FILES } snapshot_file;
static const char *const snapshot_names[] = {"latest", "durable", "unfinished"};

struct store {
    const Wits__Plan *plan;
    journal_writer *journal;
    error fault;
    bool owes_sync, has_ending;
    journal_reader *reader;

    arena memory;
    const char *paths[SNAPSHOT_FILES];
    arena seal_memory;
    Wits__Seal *seal; /* Of the snapshot `sealed`. NULL if there is none. */
    snapshot_file sealed;
    struct stat sealed_as;
    journal_writer *snapshot; /* NULL unless one is under way. */
    uint64_t journal_start;
    double began_at, gap, due_at, durable_at;
    double sync_at;
    bool has_unsynced_records;
};

/* The seal is the last record, so it vouches for the whole file. */
static Wits__Seal *read_seal(const char *path, arena *memory) {
    error ignored;
    journal_reader *reader = journal_open(path, &ignored);
    Wits__Seal *seal = NULL;
    for (const Wits__Record *next;
         reader && !seal && journal_read(reader, &next, &ignored) == JOURNAL_RECORD;)
        if (next->kind_case == WITS__RECORD__KIND_SEAL)
            seal = wire_copy(memory, &next->seal->base);
    journal_reader_close(reader);
    return seal;
}

static char *journal_mark(const store *self, const Wits__Seal *seal, arena *memory) {
    enum { BYTES = 12 }; /* No offset is smaller. */
    uint8_t bytes[2 * BYTES] = {0};
    int journal = open(self->plan->journal_path, O_RDONLY | O_CLOEXEC);
    bool is_read =
        pread(journal, bytes, BYTES, (off_t)(seal->journal_start - BYTES)) == BYTES &&
        pread(journal, bytes + BYTES, BYTES, (off_t)(seal->journal_end - BYTES)) == BYTES;
    if (journal >= 0)
        close(journal);
    return digest_in_hex(memory, (slice){bytes, is_read ? sizeof bytes : 0});
}

static void adopt_seal(store *self, Wits__Seal *seal, snapshot_file file) {
    self->seal = stat(self->paths[file], &self->sealed_as) == 0 ? seal : NULL;
    self->sealed = file;
}

/* One that is damaged, ahead of the journal or of another, is only a lost short cut. */
static void choose_snapshot(store *self) {
    for (snapshot_file file = LATEST; file <= DURABLE && !self->seal; file++) {
        Wits__Seal *seal =
            self->plan->resume_at ? read_seal(self->paths[file], &self->seal_memory) : NULL;
        if (seal && seal->journal_end <= self->plan->resume_at &&
            strcmp(seal->journal_mark, journal_mark(self, seal, &self->memory)) == 0)
            adopt_seal(self, seal, file);
        else
            unlink(self->paths[file]);
    }
}

store *store_open(const Wits__Plan *plan, error *err) {
    store *self = memory_new(1, sizeof *self);
    self->plan = plan;
    self->durable_at = self->sync_at = clock_seconds() + DURABLE_GAP_SECONDS;
    for (snapshot_file file = LATEST; file < SNAPSHOT_FILES; file++)
        self->paths[file] =
            arena_format(&self->memory, "%s/%s", plan->snapshot_folder, snapshot_names[file]);
    choose_snapshot(self);
    self->journal = plan->resume_at ? journal_reopen(plan->journal_path, plan->resume_at, err)
                                    : journal_create(plan->journal_path, err);
    if (self->journal)
        return self;
    store_close(self, err);
    return NULL;
}

const char *store_fault(const store *self) {
    return *self->fault.message ? self->fault.message : NULL;
}

/* If the folder was deleted, its paths may be another run's by now, and must be left alone. */
static bool owns_folder(store *self) {
    if (self->journal && journal_is_in_place(self->journal))
        return true;
    if (!store_fault(self))
        error_set(&self->fault, "%s was deleted or moved while the run went on",
                  self->plan->journal_path);
    return false;
}

static void drop_snapshot(store *self) {
    journal_close(self->snapshot, &(error){{0}});
    self->snapshot = NULL;
    if (self->journal && owns_folder(self))
        unlink(self->paths[UNFINISHED]);
}

static void add_to_snapshot(store *self, slice record) {
    error ignored;
    if (self->snapshot &&
        !(journal_append(self->snapshot, record, &ignored) &&
          (!journal_is_full(self->snapshot) || journal_hand_over(self->snapshot, &ignored))))
        drop_snapshot(self);
}

static void begin_snapshot(store *self, slice checkpoint) {
    drop_snapshot(self);
    self->began_at = clock_seconds();
    self->due_at = self->began_at + self->gap; /* Should this one come to nothing. */
    error ignored;
    if (store_fault(self) || !journal_flush(self->journal, &self->fault) ||
        !folder_make(self->plan->snapshot_folder, &ignored))
        return;
    self->journal_start = journal_size(self->journal);
    self->snapshot = journal_create(self->paths[UNFINISHED], &ignored);
    add_to_snapshot(self, checkpoint);
}

static bool put_in_place(store *self, snapshot_file file) {
    error ignored;
    bool written = file == DURABLE ? journal_sync(self->journal, &self->fault) &&
                                         journal_sync(self->snapshot, &ignored)
                                   : journal_flush(self->snapshot, &ignored);
    if (!written || !owns_folder(self))
        return false;
    /* File systems write a file out at once if it is renamed over another. */
    unlink(self->paths[LATEST]);
    if (self->sealed == LATEST)
        self->seal = NULL;
    return rename(self->paths[UNFINISHED], self->paths[file]) == 0;
}

static void seal_snapshot(store *self, slice record) {
    if (!self->snapshot || !journal_flush(self->journal, &self->fault))
        return;
    arena memory = {0};
    Wits__Record *sealing = wire_decode(&memory, record, record);
    sealing->seal->journal_start = self->journal_start;
    sealing->seal->journal_end = journal_size(self->journal);
    sealing->seal->journal_mark = journal_mark(self, sealing->seal, &memory);
    buffer encoded = {0};
    wire_encode(&encoded, &sealing->base);
    add_to_snapshot(self, buffer_slice(&encoded));
    double now = clock_seconds();
    snapshot_file file = now >= self->durable_at ? DURABLE : LATEST;
    if (self->snapshot && put_in_place(self, file)) {
        arena_reset(&self->seal_memory);
        adopt_seal(self, wire_copy(&self->seal_memory, &sealing->seal->base), file);
    }
    drop_snapshot(self);
    if (file == DURABLE)
        self->durable_at =
            now + MAX(DURABLE_GAP_SECONDS, SNAPSHOT_THRIFT * (clock_seconds() - now));
    self->gap = MAX(LEAST_SNAPSHOT_GAP_SECONDS, SNAPSHOT_THRIFT * (now - self->began_at));
    self->due_at = now + self->gap;
    vec_free(&encoded);
    arena_free(&memory);
}

void store_excuse_delay(store *self, double seconds) {
    self->began_at += seconds;
}

bool store_wants_snapshot(const store *self) {
    return !self->plan->without_snapshots && self->plan->snapshot_ticks == 0 &&
           clock_seconds() >= self->due_at;
}

static void add_to_journal(store *self, output_kind kind, slice record) {
    if (kind == OUTPUT_ENDING && !self->has_ending)
        journal_end_block(self->journal);
    self->has_ending |= kind == OUTPUT_ENDING;
    self->owes_sync |= kind == OUTPUT_REPLY;
    self->has_unsynced_records = true;
    if (journal_append(self->journal, record, &self->fault) && kind == OUTPUT_ROUND)
        journal_end_block(self->journal);
}

void store_take(store *self, output_kind kind, slice record) {
    if (store_fault(self))
        return;
    if (kind == OUTPUT_CHECKPOINT)
        begin_snapshot(self, record);
    else if (kind == OUTPUT_SNAPSHOT)
        add_to_snapshot(self, record);
    else if (kind == OUTPUT_SEAL)
        seal_snapshot(self, record);
    else
        add_to_journal(self, kind, record);
}

static void sync_journal(store *self) {
    journal_sync(self->journal, &self->fault);
    self->has_unsynced_records = false;
    self->sync_at = clock_seconds() + DURABLE_GAP_SECONDS;
}

void store_flush(store *self) {
    if (store_fault(self) || !owns_folder(self))
        return;
    if (self->has_unsynced_records && clock_seconds() >= self->sync_at)
        sync_journal(self);
    else
        journal_hand_over(self->journal, &self->fault);
}

void store_end_event(store *self) {
    if (self->owes_sync && !store_fault(self))
        sync_journal(self);
    else if (journal_is_full(self->journal))
        store_flush(self);
    self->owes_sync = false;
}

/* Someone may have deleted or changed the file since. */
static const Wits__Seal *last_seal(void *context) {
    const store *self = context;
    struct stat now;
    bool is_untouched = self->seal && stat(self->paths[self->sealed], &now) == 0 &&
                        now.st_size == self->sealed_as.st_size &&
                        memcmp(&now.st_mtim, &self->sealed_as.st_mtim, sizeof now.st_mtim) == 0;
    return is_untouched ? self->seal : NULL;
}

static bool open_reader(store *self, const char *path, error *err) {
    journal_reader_close(self->reader);
    self->reader = journal_open(path, err);
    if (!owns_folder(self))
        return fail(err, "%s", store_fault(self));
    return self->reader != NULL;
}

static bool open_snapshot(void *context, error *err) {
    store *self = context;
    return open_reader(self, self->paths[self->sealed], err);
}

static bool open_journal(void *context, uint64_t offset, error *err) {
    store *self = context;
    if (!journal_flush(self->journal, err) || !open_reader(self, self->plan->journal_path, err))
        return false;
    if (offset > 0)
        journal_seek(self->reader, offset);
    return true;
}

static const Wits__Record *read_record(void *context, error *err) {
    const Wits__Record *record;
    return journal_read(((store *)context)->reader, &record, err) == JOURNAL_RECORD ? record : NULL;
}

static bool draw_secret(void *context, uint8_t *bytes, size_t size) {
    (void)context;
    return getentropy(bytes, size) == 0;
}

broker_store store_for_core(store *self) {
    return (broker_store){self, last_seal, open_snapshot, open_journal, read_record, draw_secret};
}

bool store_close(store *self, error *err) {
    drop_snapshot(self);
    if (self->journal && !store_fault(self))
        sync_journal(self); /* Or a result could outlive the journal that it tells of. */
    if (self->has_ending && !store_fault(self) && last_seal(self) && self->sealed == LATEST)
        unlink(self->paths[DURABLE]); /* It stood in for the latest only while the run went on. */
    bool is_whole = journal_close(self->journal, err) && !store_fault(self);
    if (store_fault(self))
        *err = self->fault;
    journal_reader_close(self->reader);
    arena_free(&self->seal_memory);
    arena_free(&self->memory);
    free(self);
    return is_whole;
}
