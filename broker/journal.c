#include "broker/journal.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

#include "common/files.h"
#include "common/limits.h"

#define MAGIC "WITSJRNL"
enum { FORMAT_VERSION = 1, FLUSH_BYTES = 256 * 1024 };

/* Numbers in both headers are little-endian. */
typedef struct {
    char magic[sizeof MAGIC - 1];
    uint32_t version;
} file_header;

/* The length has a checksum of its own, so that damage to it is not mistaken for a cut. */
typedef struct {
    uint32_t length, length_checksum, checksum;
} record_header;

static uint32_t checksum_of(const void *bytes, size_t size) {
    return htole32((uint32_t)crc32_z(0, bytes, size));
}

struct journal_writer {
    int descriptor;
    char *path;
    buffer waiting;
};

journal_writer *journal_create(const char *path, error *err) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        error_set(err, "cannot create %s: %s", path, strerror(errno));
        return NULL;
    }
    journal_writer *self = memory_new(1, sizeof *self);
    *self = (journal_writer){descriptor, .path = memory_copy_text(path)};
    buffer_add(&self->waiting, &(file_header){MAGIC, htole32(FORMAT_VERSION)}, sizeof(file_header));
    return self;
}

bool journal_flush(journal_writer *self, error *err) {
    bool written = file_write_all(self->descriptor, buffer_slice(&self->waiting));
    self->waiting.count = 0;
    return written || fail(err, "cannot write %s: %s", self->path, strerror(errno));
}

bool journal_append(journal_writer *self, slice record, error *err) {
    uint32_t length = htole32((uint32_t)record.size);
    record_header header = {length, checksum_of(&length, sizeof length),
                            checksum_of(record.bytes, record.size)};
    buffer_add(&self->waiting, &header, sizeof header);
    buffer_add(&self->waiting, record.bytes, record.size);
    return self->waiting.count < FLUSH_BYTES || journal_flush(self, err);
}

bool journal_close(journal_writer *self, error *err) {
    if (!self)
        return true;
    bool written = journal_flush(self, err);
    if (close(self->descriptor) != 0 && written)
        written = fail(err, "cannot write %s: %s", self->path, strerror(errno));
    vec_free(&self->waiting);
    free(self->path);
    free(self);
    return written;
}

struct journal_reader {
    FILE *file;
    char *path;
    size_t offset;
    buffer record;
    arena memory;
};

static bool read_file_header(journal_reader *self, error *err) {
    if (!self->file)
        return fail(err, "cannot open %s: %s", self->path, strerror(errno));
    file_header header;
    if (fread(&header, sizeof header, 1, self->file) != 1 ||
        memcmp(header.magic, MAGIC, sizeof header.magic) != 0)
        return fail(err, "%s is not a Wits journal", self->path);
    if (le32toh(header.version) != FORMAT_VERSION)
        return fail(err,
                    "%s has journal format %u, and this Wits reads format %d; use a newer Wits",
                    self->path, le32toh(header.version), FORMAT_VERSION);
    self->offset = sizeof header;
    return true;
}

journal_reader *journal_open(const char *path, error *err) {
    journal_reader *self = memory_new(1, sizeof *self);
    self->path = memory_copy_text(path);
    self->file = fopen(path, "rbe");
    if (read_file_header(self, err))
        return self;
    journal_reader_close(self);
    return NULL;
}

static journal_status report(const journal_reader *self, journal_status status, error *err) {
    error_set(err, "%s: the record at byte %zu is %s", self->path, self->offset,
              status == JOURNAL_CUT ? "cut short" : "damaged");
    return status;
}

journal_status journal_read(journal_reader *self, const Wits__Record **record, error *err) {
    record_header header;
    size_t got = fread(&header, 1, sizeof header, self->file);
    if (got == 0 && feof(self->file))
        return JOURNAL_END;
    if (got < sizeof header)
        return report(self, JOURNAL_CUT, err);
    if (header.length_checksum != checksum_of(&header.length, sizeof header.length))
        return report(self, JOURNAL_DAMAGED, err);
    size_t length = le32toh(header.length);
    self->record.count = 0;
    while (self->record.count < length) { /* In steps, so that a false length claims no memory. */
        size_t step = MIN(length - self->record.count, FRAME_CHUNK_BYTES);
        if (fread(buffer_claim(&self->record, step), 1, step, self->file) < step)
            return report(self, JOURNAL_CUT, err);
    }
    if (header.checksum != checksum_of(self->record.items, length))
        return report(self, JOURNAL_DAMAGED, err);
    arena_reset(&self->memory);
    *record = wire_decode(&self->memory, record, buffer_slice(&self->record));
    if (!*record)
        return report(self, JOURNAL_DAMAGED, err);
    self->offset += sizeof header + length;
    return JOURNAL_RECORD;
}

void journal_reader_close(journal_reader *self) {
    if (!self)
        return;
    if (self->file)
        fclose(self->file);
    vec_free(&self->record);
    arena_free(&self->memory);
    free(self->path);
    free(self);
}
