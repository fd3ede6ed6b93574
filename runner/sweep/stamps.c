/* A stamp says what a file was like when a sweep began, so that the sweep never pools the runs of
 * two different programs. A file other than code may be an output, and counts only if no run has
 * written to it. */
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/output.h"
#include "common/base/text.h"
#include "common/wire/digest.h"
#include "runner/loading/program_files.h"
#include "runner/sweep/sweep.h"

/* Empty if the file cannot be read. */
static const char *hash_file(arena *memory, const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return "";
    size_t size = (size_t)MAX(lseek(file, 0, SEEK_END), 0);
    void *bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : NULL;
    close(file);
    if (bytes == MAP_FAILED)
        return "";
    const char *hash = digest_in_hex(memory, (slice){bytes, size});
    if (bytes)
        munmap(bytes, size);
    return hash;
}

static json_int_t time_of_change(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return (json_int_t)status.st_mtim.tv_sec * 1000000 + status.st_mtim.tv_nsec / 1000;
}

json_t *sweep_stamp_files(const sweep *self) {
    arena memory = {0};
    json_t *stamps = json_array();
    vec_each (entry, &self->files.entries) {
        const char *path = entry->text;
        bool is_minds = self->minds && entry == self->files.entries.items;
        json_array_append_new(stamps,
                              json_pack("{ss sb sI ss}", "path", path, "code",
                                        is_minds || program_file_is_code(path), "modified",
                                        time_of_change(path), "hash", hash_file(&memory, path)));
    }
    arena_free(&memory);
    return stamps;
}

static bool is_code(const json_t *stamp) {
    return json_is_true(json_object_get(stamp, "code"));
}

static bool was_written_to(const json_t *stamp) {
    return time_of_change(json_text(stamp, "path")) !=
           json_integer_value(json_object_get(stamp, "modified"));
}

static bool has_changed(const json_t *stamp) {
    arena memory = {0};
    bool changed =
        !text_equal(hash_file(&memory, json_text(stamp, "path")), json_text(stamp, "hash"));
    arena_free(&memory);
    return changed;
}

const char *stamps_find_changed_code(const json_t *stamps) {
    for (size_t i = 0; i < json_array_size(stamps); i++) {
        const json_t *stamp = json_array_get(stamps, i);
        if (is_code(stamp) && was_written_to(stamp) && has_changed(stamp))
            return json_text(stamp, "path");
    }
    return NULL;
}

const char *stamps_find_changed_input(const json_t *stamps, const names *outputs) {
    for (size_t i = 0; i < json_array_size(stamps); i++) {
        const json_t *stamp = json_array_get(stamps, i);
        const char *path = json_text(stamp, "path");
        bool counts =
            is_code(stamp) || (names_find(outputs, path) == NONE && access(path, F_OK) == 0);
        if (counts && has_changed(stamp))
            return path;
    }
    return NULL;
}

json_t *stamps_list_written(const json_t *stamps) {
    json_t *written = json_array();
    for (size_t i = 0; i < json_array_size(stamps); i++) {
        const json_t *stamp = json_array_get(stamps, i);
        if (!is_code(stamp) && was_written_to(stamp))
            json_array_append(written, json_object_get(stamp, "path"));
    }
    return written;
}
