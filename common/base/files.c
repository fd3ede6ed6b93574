#include "common/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <iconv.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/limits.h"
#include "common/base/text.h"

bool file_read(const char *path, size_t limit, buffer *out, error *err) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail(err, "cannot open %s: %s", path, strerror(errno));
    struct stat status = {0};
    fstat(descriptor, &status);
    size_t start = out->count;
    size_t step = MAX((size_t)status.st_size + 1, 64 * KIB);
    bool too_large = (size_t)status.st_size > limit;
    ssize_t got = 1;
    while (!too_large && (got > 0 || (got < 0 && errno == EINTR))) {
        if (out->capacity - out->count < 2)
            vec_reserve(out, out->count + step + 1);
        got = read(descriptor, out->items + out->count, out->capacity - out->count - 1);
        out->count += got > 0 ? (size_t)got : 0;
        too_large = out->count - start > limit;
    }
    int cause = errno;
    close(descriptor);
    if (too_large)
        return fail(err, "%s is larger than the limit of %zu MiB; shorten it, or check the path",
                    path, limit / MIB);
    return got == 0 || fail(err, "cannot read %s: %s", path, strerror(cause));
}

static bool convert_to_utf8(buffer *text) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return false;
    buffer converted = {0};
    char *from = (char *)text->items;
    size_t unread = text->count;
    size_t room = text->count * 2;
    char *to = (char *)buffer_claim(&converted, room);
    bool whole = iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
    iconv_close(converter);
    converted.count -= room;
    vec_free(text);
    *text = converted;
    return whole;
}

bool file_read_text(const char *path, size_t limit, buffer *out, error *err) {
    return file_read_mended_text(path, limit, NULL, out, err);
}

bool file_read_mended_text(const char *path, size_t limit, text_mender *mend, buffer *out,
                           error *err) {
    if (!file_read(path, limit, out, err))
        return false;
    bool converted = !text_has_utf16_mark(buffer_slice(out)) || convert_to_utf8(out);
    if (out->count >= 3 && memcmp(out->items, "\xef\xbb\xbf", 3) == 0) {
        out->count -= 3;
        memmove(out->items, out->items + 3, out->count);
    }
    size_t valid = text_valid_length(out->items, out->count);
    if (mend && valid < out->count) {
        mend(out);
        valid = text_valid_length(out->items, out->count);
    }
    if (converted && valid == out->count)
        return true;
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < valid; i++) {
        line += out->items[i] == '\n';
        column = out->items[i] == '\n' ? 1 : column + ((out->items[i] & 0xc0) != 0x80);
    }
    return fail(err, "%s:%zu:%zu: this is not UTF-8 text; save the file as UTF-8", path, line,
                column);
}

bool file_write_all(int descriptor, slice contents) {
    for (size_t done = 0; done < contents.size;) {
        ssize_t written = write(descriptor, contents.bytes + done, contents.size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool file_replace(const char *path, slice contents, error *err) {
    arena memory = {0};
    char *draft = arena_format(&memory, "%s.XXXXXX", path);
    int descriptor = mkostemp(draft, O_CLOEXEC);
    mode_t mask = umask(0);
    umask(mask);
    bool written = descriptor >= 0 && file_write_all(descriptor, contents) &&
                   fchmod(descriptor, 0666 & ~mask) == 0 && fdatasync(descriptor) == 0 &&
                   rename(draft, path) == 0;
    if (!written)
        error_set(err, "cannot write %s: %s", path, strerror(errno));
    if (descriptor >= 0) {
        close(descriptor);
        if (!written)
            unlink(draft);
    }
    arena_free(&memory);
    return written;
}

bool folder_make(const char *path, error *err) {
    if (mkdir(path, 0777) == 0 || errno == EEXIST)
        return true;
    if (errno == ENOENT && *path) {
        arena memory = {0};
        const char *parent = path_folder(&memory, path);
        bool made = !text_equal(parent, path) && folder_make(parent, err);
        arena_free(&memory);
        if (made && (mkdir(path, 0777) == 0 || errno == EEXIST))
            return true;
    }
    return fail(err, "cannot make the folder %s: %s", path, strerror(errno));
}

bool folder_make_private(const char *path, error *err) {
    struct stat status;
    if (mkdir(path, S_IRWXU) != 0 && !folder_make(path, err))
        return false;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return fail(err, "%s is no folder; choose another", path);
    /* Some file systems have no permissions to set. */
    return chmod(path, status.st_mode & (S_ISGID | S_IRWXU)) == 0 || status.st_uid == geteuid() ||
           fail(err, "%s is another user's, so it cannot be made private; choose a new folder",
                path);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *depth) {
    (void)status, (void)type, (void)depth;
    return remove(path);
}

void folder_remove(const char *path) {
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool file_is_at(int descriptor, const char *path) {
    struct stat held;
    struct stat named;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

char *path_folder(arena *memory, const char *path) {
    return arena_text(memory, dirname(arena_text(memory, path)));
}

bool path_is_descriptor(const char *path) {
    return strcmp(path, "/dev/stdin") == 0 || strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0;
}

char *path_beside(arena *memory, const char *from, const char *path) {
    if (path[0] == '/' || !strchr(from, '/') || path_is_descriptor(from))
        return arena_text(memory, path);
    return arena_format(memory, "%s/%s", path_folder(memory, from), path);
}

char *path_resolved(arena *memory, const char *path) {
    char *whole = realpath(path, NULL);
    char *copy = whole ? arena_text(memory, whole) : NULL;
    free(whole);
    return copy;
}

char *own_program(arena *memory) {
    char *path = path_resolved(memory, "/proc/self/exe");
    return path ? path : arena_text(memory, "");
}
