#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <unistd.h>
#include <zstd.h>

#include "broker/journal.h"
#include "broker/journal_format.h"
#include "common/files.h"

enum { FULL_BLOCK_BYTES = 1 << 20, COMPRESSION_LEVEL = 1 };

struct journal_writer {
    int descriptor;
    char *path;
    buffer filling;
    bool has_thread;
    pthread_t thread;
    /* The thread's, while there is one: */
    buffer ended, packed;
    ZSTD_CCtx *compressor;
    uint64_t size;
    int fault; /* An errno. Nothing is written after one, so the file has no gap. */
};

static journal_writer *take_file(const char *path, int flags, error *err) {
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | flags, 0666);
    if (descriptor < 0) {
        error_set(err, "cannot write %s: %s", path, strerror(errno));
        return NULL;
    }
    flock(descriptor, LOCK_EX); /* Others only test it. */
    journal_writer *self = memory_new(1, sizeof *self);
    *self = (journal_writer){descriptor, memory_copy_text(path), .compressor = ZSTD_createCCtx()};
    return self;
}

static void write_bytes(journal_writer *self, slice bytes) {
    if (!self->fault && !file_write_all(self->descriptor, bytes))
        self->fault = errno;
    self->size += bytes.size;
}

journal_writer *journal_create(const char *path, error *err) {
    journal_writer *self = take_file(path, O_CREAT | O_EXCL, err);
    journal_header header = {JOURNAL_MAGIC, htole32(JOURNAL_FORMAT_VERSION)};
    if (self)
        write_bytes(self, (slice){(const uint8_t *)&header, sizeof header});
    return self;
}

journal_writer *journal_reopen(const char *path, uint64_t offset, error *err) {
    journal_writer *self = take_file(path, 0, err);
    if (self && ftruncate(self->descriptor, (off_t)offset) != 0)
        self->fault = errno;
    if (self)
        self->size = offset;
    return self;
}

bool journal_append(journal_writer *self, slice record, error *err) {
    uint32_t length = htole32((uint32_t)record.size);
    if (self->filling.count + sizeof length + record.size > MAX_BLOCK_BYTES) {
        self->filling.count = 0;
        return fail(err, "cannot write %s: one tick's records are more than %zu MiB", self->path,
                    MAX_BLOCK_BYTES / MIB);
    }
    buffer_add(&self->filling, &length, sizeof length);
    buffer_add(&self->filling, record.bytes, record.size);
    return true;
}

bool journal_block_is_full(const journal_writer *self) {
    return self->filling.count >= FULL_BLOCK_BYTES;
}

static void *write_block(void *writer) {
    journal_writer *self = writer;
    size_t room = ZSTD_compressBound(self->ended.count);
    self->packed.count = 0;
    uint8_t *frame =
        buffer_claim(&self->packed, sizeof(block_header) + room) + sizeof(block_header);
    size_t size = ZSTD_compressCCtx(self->compressor, frame, room, self->ended.items,
                                    self->ended.count, COMPRESSION_LEVEL);
    if (ZSTD_isError(size)) {
        self->fault = ENOMEM;
        return NULL;
    }
    uint32_t length = htole32((uint32_t)size);
    block_header header = {length, checksum_of(&length, sizeof length), checksum_of(frame, size)};
    memcpy(self->packed.items, &header, sizeof header);
    write_bytes(self, (slice){self->packed.items, sizeof header + size});
    return NULL;
}

static bool is_well(const journal_writer *self, error *err) {
    return !self->fault || fail(err, "cannot write %s: %s", self->path, strerror(self->fault));
}

static bool end_block(journal_writer *self, bool in_background, error *err) {
    if (self->has_thread)
        pthread_join(self->thread, NULL);
    self->has_thread = false;
    if (self->fault || self->filling.count == 0)
        return is_well(self, err);
    buffer spare = self->ended;
    self->ended = self->filling;
    self->filling = spare;
    self->filling.count = 0;
    self->has_thread = in_background && pthread_create(&self->thread, NULL, write_block, self) == 0;
    if (self->has_thread)
        return true;
    write_block(self);
    return is_well(self, err);
}

bool journal_end_block(journal_writer *self, error *err) {
    return end_block(self, true, err);
}

bool journal_flush(journal_writer *self, error *err) {
    return end_block(self, false, err);
}

bool journal_sync(journal_writer *self, error *err) {
    if (journal_flush(self, err) && fdatasync(self->descriptor) != 0)
        self->fault = errno;
    return is_well(self, err);
}

uint64_t journal_size(const journal_writer *self) {
    return self->size;
}

bool journal_close(journal_writer *self, error *err) {
    if (!self)
        return true;
    journal_flush(self, err);
    if (close(self->descriptor) != 0 && !self->fault)
        self->fault = errno;
    bool written = is_well(self, err);
    ZSTD_freeCCtx(self->compressor);
    vec_free(&self->filling);
    vec_free(&self->ended);
    vec_free(&self->packed);
    free(self->path);
    free(self);
    return written;
}
