#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>
#include <zstd.h>

#include "broker/journal/format.h"
#include "broker/journal/journal.h"
#include "common/wire/omission.h"

struct journal_reader {
    FILE *file;
    slice record; /* The last that was read. */
    char *path;
    bool header_is_cut;
    uint64_t block_offset, next_offset;
    buffer packed, block;
    size_t used; /* Of the block. */
    ZSTD_DCtx *decompressor;
    arena memory;
};

static bool read_file_header(journal_reader *self, error *err) {
    if (!self->file)
        return fail(err, "cannot open %s: %s", self->path, strerror(errno));
    const journal_header expected = {JOURNAL_MAGIC, htole32(JOURNAL_FORMAT_VERSION)};
    journal_header header = expected;
    self->header_is_cut = fread(&header, 1, sizeof header, self->file) < sizeof header;
    if (memcmp(header.magic, expected.magic, sizeof header.magic) != 0)
        return fail(err, "%s is not a Wits journal, or is damaged within its first %zu bytes",
                    self->path, sizeof header.magic);
    if (le32toh(header.version) < OLDEST_JOURNAL_READ ||
        le32toh(header.version) > JOURNAL_FORMAT_VERSION)
        return fail(err,
                    "%s has journal format %u at byte %zu, and this Wits reads up to %d; it is "
                    "damaged, or needs another Wits",
                    self->path, le32toh(header.version), sizeof header.magic,
                    JOURNAL_FORMAT_VERSION);
    self->next_offset = self->header_is_cut ? 0 : sizeof header;
    return true;
}

journal_reader *journal_open(const char *path, error *err) {
    journal_reader *self = memory_new(1, sizeof *self);
    self->path = memory_copy_text(path);
    self->file = fopen(path, "rbe");
    self->decompressor = ZSTD_createDCtx();
    memory_require(self->decompressor);
    if (read_file_header(self, err))
        return self;
    journal_reader_close(self);
    return NULL;
}

static journal_status report(const journal_reader *self, journal_status status, error *err) {
    error_set(err, "%s: the block at byte %" PRIu64 " is %s", self->path, self->block_offset,
              status == JOURNAL_CUT ? "cut short" : "damaged");
    return status;
}

/* A machine that dies can leave a file longer than what reached the disk, filled up with zeroes
 * from the start of a sector. `tail` is the end of what has been read. */
static journal_status report_mismatch(journal_reader *self, slice tail, error *err) {
    enum { LEAST_ZEROES = sizeof(block_header) };
    size_t zeroes = 0;
    while (zeroes < tail.size && tail.bytes[tail.size - zeroes - 1] == 0)
        zeroes++;
    int next = 0;
    for (; zeroes > 0 && (next = getc(self->file)) == 0; zeroes++)
        continue;
    return report(self, next == EOF && zeroes >= LEAST_ZEROES ? JOURNAL_CUT : JOURNAL_DAMAGED, err);
}

journal_status journal_skip_block(journal_reader *self, error *err) {
    self->block_offset = self->next_offset;
    vec_clear(&self->block);
    vec_clear(&self->packed);
    self->used = 0;
    block_header header;
    size_t got = fread(&header, 1, sizeof header, self->file);
    if (got == 0 && feof(self->file) && !self->header_is_cut)
        return JOURNAL_END;
    if (got < sizeof header)
        return report(self, ferror(self->file) ? JOURNAL_DAMAGED : JOURNAL_CUT, err);
    if (header.length_checksum != checksum_of(&header.length, sizeof header.length))
        return report_mismatch(self, (slice){(const uint8_t *)&header, sizeof header}, err);
    size_t length = le32toh(header.length);
    while (self->packed.count < length) { /* In steps, so that a false length claims no memory. */
        size_t step = MIN(length - self->packed.count, FRAME_CHUNK_BYTES);
        if (fread(buffer_claim(&self->packed, step), 1, step, self->file) < step)
            return report(self, ferror(self->file) ? JOURNAL_DAMAGED : JOURNAL_CUT, err);
    }
    if (header.checksum != checksum_of(self->packed.items, length))
        return report_mismatch(self, buffer_slice(&self->packed), err);
    self->next_offset += sizeof header + length;
    return JOURNAL_RECORD;
}

/* No later piece of a frame can start with the number that a frame starts with. */
bool journal_can_begin_here(const journal_reader *self) {
    uint32_t magic = htole32(ZSTD_MAGICNUMBER);
    return self->packed.count >= sizeof magic &&
           memcmp(self->packed.items, &magic, sizeof magic) == 0;
}

/* It grows with what really comes out, whatever size the frame claims. */
static bool unpack_block(journal_reader *self) {
    if (journal_can_begin_here(self)) /* The frame before may have been cut off. */
        ZSTD_DCtx_reset(self->decompressor, ZSTD_reset_session_only);
    ZSTD_inBuffer in = {self->packed.items, self->packed.count, 0};
    while (self->block.count <= MAX_BLOCK_BYTES) {
        vec_reserve(&self->block, self->block.count + ZSTD_DStreamOutSize());
        ZSTD_outBuffer out = {self->block.items, self->block.capacity, self->block.count};
        size_t rest = ZSTD_decompressStream(self->decompressor, &out, &in);
        self->block.count = out.pos;
        if (ZSTD_isError(rest))
            return false;
        if (in.pos == in.size && (rest == 0 || out.pos < out.size))
            return true;
    }
    return false;
}

journal_status journal_read(journal_reader *self, const Wits__Record **record, error *err) {
    while (self->used == self->block.count) {
        journal_status status = journal_skip_block(self, err);
        if (status != JOURNAL_RECORD)
            return status;
        if (!unpack_block(self))
            return report(self, JOURNAL_DAMAGED, err);
    }
    uint32_t length;
    size_t left = self->block.count - self->used;
    if (left < sizeof length)
        return report(self, JOURNAL_DAMAGED, err);
    memcpy(&length, self->block.items + self->used, sizeof length);
    slice bytes = {self->block.items + self->used + sizeof length, le32toh(length)};
    arena_reset(&self->memory);
    *record = bytes.size <= left - sizeof length ? wire_decode(&self->memory, record, bytes) : NULL;
    if (!*record)
        return report(self, JOURNAL_DAMAGED, err);
    if ((*record)->kind_case == WITS__RECORD__KIND_BATCH)
        batch_list_woken(&self->memory, (*record)->batch);
    self->used += sizeof length + bytes.size;
    self->record = bytes;
    return JOURNAL_RECORD;
}

slice journal_record_bytes(const journal_reader *self) {
    return self->record;
}

uint64_t journal_offset(const journal_reader *self) {
    return self->next_offset;
}

void journal_seek(journal_reader *self, uint64_t offset) {
    fseeko(self->file, (off_t)offset, SEEK_SET);
    self->next_offset = offset;
    self->block.count = self->used = 0;
}

bool journal_is_being_written(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool is_locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return is_locked;
}

void journal_reader_close(journal_reader *self) {
    if (!self)
        return;
    if (self->file)
        fclose(self->file);
    ZSTD_freeDCtx(self->decompressor);
    vec_free(&self->packed);
    vec_free(&self->block);
    arena_free(&self->memory);
    free(self->path);
    free(self);
}
