#include "fuzz.h"

#include <dirent.h>
#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#ifdef WITS_FUZZ
#include <sanitizer/common_interface_defs.h>
#endif

#include "common/base/files.h"
#include "common/base/limits.h"
#include "runner/processes/installation.h"

arena fuzz_memory;
static char *folder;
static open_knowledge knowledge;

void fuzz_require(bool kept, const char *promise, const char *detail) {
    if (kept)
        return;
    const char *report = arena_format(&fuzz_memory, "This does not hold: %s\n%s", promise, detail);
#ifdef WITS_FUZZ /* stderr is closed, to silence the commands' warnings. */
    __sanitizer_report_error_summary(report);
#else
    fprintf(stderr, "%s\n", report);
#endif
    abort();
}

void fuzz_require_sound(const ProtobufCMessageDescriptor *type, slice bytes) {
    error err = {{0}};
    fuzz_require(wire_check(type, bytes, &err), "what Wits sends is sound", err.message);
}

slice fuzz_encode(const ProtobufCMessage *message) {
    uint8_t *bytes = arena_take(&fuzz_memory, protobuf_c_message_get_packed_size(message));
    return (slice){bytes, protobuf_c_message_pack(message, bytes)};
}

char *fuzz_text(slice input) {
    return arena_text_part(&fuzz_memory, (const char *)input.bytes, input.size);
}

slice fuzz_next_part(slice *rest) {
    const uint8_t *end = rest->size ? memchr(rest->bytes, '\f', rest->size) : NULL;
    slice part = {rest->bytes, end ? (size_t)(end - rest->bytes) : rest->size};
    *rest = end ? (slice){end + 1, rest->size - part.size - 1} : (slice){0};
    return part;
}

static void remove_folder(void) {
    fuzz_tidy_up();
    rmdir(folder);
}

const char *fuzz_folder(void) {
    if (!folder) {
        const char *parent = getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp";
        folder = memory_copy_text(arena_format(&fuzz_memory, "%s/wits-fuzz-XXXXXX", parent));
        fuzz_require(mkdtemp(folder) != NULL, "a temporary folder can be made", parent);
        atexit(remove_folder);
    }
    return folder;
}

const char *fuzz_path(const char *name) {
    return arena_format(&fuzz_memory, "%s/%s", fuzz_folder(), name);
}

const char *fuzz_write(const char *name, slice contents) {
    const char *path = fuzz_path(name);
    error err = {{0}};
    fuzz_require(file_replace(path, contents, &err), "a file can be written", err.message);
    return path;
}

void fuzz_tidy_up(void) {
    DIR *listing = folder ? opendir(folder) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        unlinkat(dirfd(listing), entry->d_name, 0);
    if (listing)
        closedir(listing);
    arena_free(&fuzz_memory);
}

exit_status fuzz_command(const command *called, const char *const *words) {
    text_list line = {0};
    vec_push(&line, called->name);
    for (; *words; words++)
        vec_push(&line, *words);
    vec_push(&line, NULL);
    arguments given;
    error err = {{0}};
    fuzz_require(arguments_parse(&given, called, (int)line.count - 1, (char **)line.items, &err),
                 "the command line is right", err.message);
    exit_status status = called->run(&given, &err);
    fuzz_require(status != STATUS_BAD_INPUT || *err.message, "bad input is explained",
                 called->name);
    arguments_free(&given);
    vec_free(&line);
    return status;
}

const open_knowledge *fuzz_knowledge(void) {
    error err = {{0}};
    fuzz_require(knowledge.base || knowledge_load(&knowledge, NULL, &err),
                 "the default base can be loaded", err.message);
    return &knowledge;
}

void fuzz_each_file(const char *pattern, void (*visit)(const char *path)) {
    /* The folder's own name must not be read as a pattern. */
    buffer whole = {0};
    for (const char *letter = shipped_source_folder; *letter; letter++)
        buffer_format(&whole, "%s%c", strchr("*?[\\", *letter) ? "\\" : "", *letter);
    buffer_format(&whole, "/%s", pattern);
    glob_t found = {0};
    glob(buffer_text(&whole), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        visit(found.gl_pathv[i]);
    globfree(&found);
    vec_free(&whole);
}

void fuzz_sow_file(const char *path) {
    buffer contents = {0};
    error err = {{0}};
    fuzz_require(file_read(path, MIB, &contents, &err), "a seed can be read", err.message);
    fuzz_sow(buffer_slice(&contents));
    vec_free(&contents);
}
