#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <unistd.h>
#include <zstd.h>

#include "broker/journal/format.h"
#include "broker/journal/journal.h"
#include "common/base/files.h"

enum { FULL_BYTES = 1 << 20, COMPRESSION_LEVEL = 3 };

/* The records of one frame. */
typedef struct {
    buffer bytes;
    VEC(size_t) block_ends;
} draft;

struct journal_writer {
    int descriptor;
    char *path;
    draft filling;
    bool has_thread;
    pthread_t thread;
    /* The thread's, while there is one: */
    draft handed;
    buffer packed;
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
    memory_require(self->compressor);
    ZSTD_CCtx_setParameter(self->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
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

static size_t block_start(const draft *self) {
    return self->block_ends.count ? *vec_last(&self->block_ends) : 0;
}

bool journal_append(journal_writer *self, slice record, error *err) {
    buffer *bytes = &self->filling.bytes;
    uint32_t length = htole32((uint32_t)record.size);
    if (bytes->count - block_start(&self->filling) + sizeof length + record.size >
        MAX_BLOCK_BYTES) {
        bytes->count = block_start(&self->filling);
        return fail(err, "cannot write %s: one tick's records are more than %zu MiB", self->path,
                    MAX_BLOCK_BYTES / MIB);
    }
    buffer_add(bytes, &length, sizeof length);
    buffer_add(bytes, record.bytes, record.size);
    return true;
}

void journal_end_block(journal_writer *self) {
    if (self->filling.bytes.count > block_start(&self->filling))
        vec_push(&self->filling.block_ends, self->filling.bytes.count);
}

bool journal_is_full(const journal_writer *self) {
    return self->filling.bytes.count >= FULL_BYTES;
}

static bool pack_block(journal_writer *self, ZSTD_inBuffer *in, ZSTD_EndDirective ending) {
    size_t start = self->packed.count;
    size_t room = ZSTD_compressBound(in->size - in->pos);
    uint8_t *claimed = buffer_claim(&self->packed, sizeof(block_header) + room);
    ZSTD_outBuffer out = {claimed + sizeof(block_header), room, 0};
    if (ZSTD_compressStream2(self->compressor, &out, in, ending) != 0)
        return false;
    uint32_t length = htole32((uint32_t)out.pos);
    block_header header = {length, checksum_of(&length, sizeof length),
                           checksum_of(out.dst, out.pos)};
    memcpy(claimed, &header, sizeof header);
    self->packed.count = start + sizeof header + out.pos;
    return true;
}

static void *write_frame(void *writer) {
    journal_writer *self = writer;
    ZSTD_inBuffer in = {self->handed.bytes.items, 0, 0};
    vec_clear(&self->packed);
    ZSTD_CCtx_setPledgedSrcSize(self->compressor, self->handed.bytes.count);
    vec_each (end, &self->handed.block_ends) {
        in.size = *end;
        if (!pack_block(self, &in, *end == self->handed.bytes.count ? ZSTD_e_end : ZSTD_e_flush))
            self->fault = ENOMEM;
    }
    write_bytes(self, buffer_slice(&self->packed));
    return NULL;
}

static bool is_well(const journal_writer *self, error *err) {
    return !self->fault || fail(err, "cannot write %s: %s", self->path, strerror(self->fault));
}

static bool hand_over(journal_writer *self, bool in_background, error *err) {
    if (self->has_thread)
        pthread_join(self->thread, NULL);
    self->has_thread = false;
    if (self->fault || self->filling.bytes.count == 0)
        return is_well(self, err);
    journal_end_block(self);
    draft spare = self->handed;
    self->handed = self->filling;
    self->filling = spare;
    vec_clear(&self->filling.bytes);
    self->filling.block_ends.count = 0;
    self->has_thread = in_background && pthread_create(&self->thread, NULL, write_frame, self) == 0;
    if (self->has_thread)
        return true;
    write_frame(self);
    return is_well(self, err);
}

bool journal_hand_over(journal_writer *self, error *err) {
    return hand_over(self, true, err);
}

bool journal_flush(journal_writer *self, error *err) {
    return hand_over(self, false, err);
}

bool journal_sync(journal_writer *self, error *err) {
    if (journal_flush(self, err) && fdatasync(self->descriptor) != 0)
        self->fault = errno;
    return is_well(self, err);
}

uint64_t journal_size(const journal_writer *self) {
    return self->size;
}

bool journal_is_in_place(const journal_writer *self) {
    return file_is_at(self->descriptor, self->path);
}

bool journal_close(journal_writer *self, error *err) {
    if (!self)
        return true;
    journal_flush(self, err);
    if (close(self->descriptor) != 0 && !self->fault)
        self->fault = errno;
    bool written = is_well(self, err);
    ZSTD_freeCCtx(self->compressor);
    vec_free(&self->filling.bytes);
    vec_free(&self->filling.block_ends);
    vec_free(&self->handed.bytes);
    vec_free(&self->handed.block_ends);
    vec_free(&self->packed);
    free(self->path);
    free(self);
    return written;
}
