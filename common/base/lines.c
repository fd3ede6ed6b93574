#include "common/base/lines.h"

#include <errno.h>
#include <iconv.h>
#include <sys/stat.h>
#include <zlib.h>

#include "common/base/limits.h"
#include "common/base/text.h"

#define CHUNK_BYTES (256 * KIB)
#define MAX_LINE_BYTES (16 * MIB)

struct line_reader {
    const char *path;
    gzFile file;
    off_t size;
    bool has_begun, has_ended, is_wide;
    iconv_t converter;
    buffer raw;  /* Read, but not yet converted. */
    buffer text; /* Lines are taken from `taken` on. */
    size_t taken, number;
    error fault;
};

line_reader *lines_open(const char *path, error *err) {
    struct stat status = {0};
    gzFile file = stat(path, &status) == 0 ? gzopen(path, "rbe") : NULL;
    if (!file) {
        error_set(err, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    gzbuffer(file, CHUNK_BYTES / 2);
    line_reader *self = memory_new(1, sizeof *self);
    self->path = path;
    self->file = file;
    self->size = status.st_size;
    return self;
}

static bool stop_at(line_reader *self, const char *cause) {
    return fail(&self->fault, "%s:%zu: %s", self->path, self->number + 1, cause);
}

static bool convert(line_reader *self) {
    char *from = (char *)self->raw.items;
    size_t room = 2 * self->raw.count;
    char *to = (char *)buffer_claim(&self->text, room);
    bool sound = iconv(self->converter, &from, &self->raw.count, &to, &room) != (size_t)-1 ||
                 (errno == EINVAL && !self->has_ended);
    self->text.count -= room;
    memmove(self->raw.items, from, self->raw.count);
    return sound || stop_at(self, "this is not UTF-8 text; save the file as UTF-8");
}

static bool read_chunk(line_reader *self) {
    int got = gzread(self->file, buffer_claim(&self->raw, CHUNK_BYTES), CHUNK_BYTES);
    int cause = errno;
    int status;
    gzerror(self->file, &status);
    self->raw.count -= CHUNK_BYTES - (size_t)MAX(got, 0);
    self->has_ended = got <= 0;
    if (status == Z_ERRNO)
        return fail(&self->fault, "cannot read %s: %s", self->path, strerror(cause));
    return got > 0 || status == Z_OK ||
           stop_at(self, status == Z_BUF_ERROR ? "the compressed file is cut off; get it again"
                                               : "the compressed file is damaged; get it again");
}

static bool refill(line_reader *self) {
    self->text.count -= self->taken;
    if (self->taken > 0)
        memmove(self->text.items, self->text.items + self->taken, self->text.count);
    self->taken = 0;
    if (!read_chunk(self))
        return false;
    if (!self->has_begun && text_has_utf16_mark(buffer_slice(&self->raw))) {
        self->converter = iconv_open("UTF-8", "UTF-16");
        self->is_wide = (intptr_t)self->converter != -1;
    }
    self->has_begun = true;
    if (self->is_wide)
        return convert(self);
    buffer_add(&self->text, self->raw.items, self->raw.count);
    self->raw.count = 0;
    return true;
}

/* A CR at the very end of what has been read may be the first half of a CRLF. */
static char *find_line(line_reader *self, size_t *length) {
    for (*length = 0;;) {
        char *line = (char *)buffer_text(&self->text) + self->taken;
        size_t left = self->text.count - self->taken;
        *length += strcspn(line + *length, "\r\n");
        if (*length > MAX_LINE_BYTES) {
            stop_at(self, "a line has at most 16 MiB; check that this is the right file");
            return NULL;
        }
        if (self->has_ended || *length + (line[*length] == '\r') < left)
            return left > 0 ? line : NULL;
        if (!refill(self))
            return NULL;
    }
}

char *lines_next(line_reader *self) {
    static const char mark[] = "\xef\xbb\xbf";
    size_t length;
    char *line = *self->fault.message ? NULL : find_line(self, &length);
    if (!line)
        return NULL;
    bool is_last = self->taken + length == self->text.count;
    if (text_valid_length(line, length) < length || (!is_last && !line[length])) {
        stop_at(self, "this is not UTF-8 text; save the file as UTF-8");
        return NULL;
    }
    self->taken += length + !is_last + (line[length] == '\r' && line[length + 1] == '\n');
    line[length] = '\0';
    bool is_marked = self->number++ == 0 && strncmp(line, mark, strlen(mark)) == 0;
    return is_marked ? line + strlen(mark) : line;
}

size_t lines_number(const line_reader *self) {
    return self->number;
}

double lines_progress(const line_reader *self) {
    return self->size > 0 ? (double)gzoffset(self->file) / (double)self->size : 0;
}

bool lines_close(line_reader *self, error *err) {
    bool sound = !*self->fault.message;
    if (!sound)
        *err = self->fault;
    if (self->is_wide)
        iconv_close(self->converter);
    gzclose(self->file);
    vec_free(&self->raw);
    vec_free(&self->text);
    free(self);
    return sound;
}
