#include "agents/knowledge/compiler/cache.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "agents/knowledge/compiler/compile.h"
#include "agents/knowledge/compiler/prebuilt.h"
#include "agents/knowledge/compiler/shipped.h"
#include "agents/knowledge/compiler/wordnet.h"
#include "common/base/files.h"
#include "common/base/output.h"
#include "common/net/link.h"
#include "common/storage/run_folder.h"
#include "common/wire/digest.h"

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static char *wordnet_path(arena *memory, size_t file) {
    return arena_format(memory, "%s/%s", usual_wordnet_folder(), wordnet_file_names[file]);
}

/* The name changes with the recipe and the sources, so a stale cache is never opened. */
static char *cache_file_name(arena *memory, error *err) {
    buffer values = {0};
    digest_add_number(&values, KNOWLEDGE_FORMAT_VERSION);
    digest_add_number(&values, KNOWLEDGE_RECIPE_VERSION);
    for (size_t i = 0; i < shipped_knowledge_count; i++)
        digest_add_text(&values, shipped_knowledge[i].text);
    for (size_t file = 0; file < WORDNET_FILES; file++) {
        struct stat status;
        if (stat(wordnet_path(memory, file), &status) != 0) {
            error_set(err,
                      "cannot find WordNet: %s: %s; install the package wordnet-base, or set "
                      "WNSEARCHDIR to its folder",
                      wordnet_path(memory, file), strerror(errno));
            vec_free(&values);
            return NULL;
        }
        digest_add_number(&values, (uint64_t)status.st_size);
        digest_add_number(&values, (uint64_t)status.st_mtime);
    }
    digest fingerprint = {0};
    digest_extend(&fingerprint, &values);
    digest_add_hex(&values, fingerprint.bytes, sizeof fingerprint.bytes / 2);
    char *name = arena_format(memory, "default-%s.kb", buffer_text(&values));
    vec_free(&values);
    return name;
}

/* The user's cache; or, for an account without a home, a folder of its own under /tmp. */
static char *cache_folder(arena *memory, const char *file, error *err) {
    char *folder = setting("XDG_CACHE_HOME")
                       ? arena_format(memory, "%s/wits", setting("XDG_CACHE_HOME"))
                   : setting("HOME") ? arena_format(memory, "%s/.cache/wits", setting("HOME"))
                                     : NULL;
    if (folder && folder_make(folder, &(error){{0}}) &&
        (access(folder, W_OK | X_OK) == 0 ||
         access(arena_format(memory, "%s/%s", folder, file), R_OK) == 0))
        return folder;
    folder = arena_format(memory, "/tmp/wits-cache-%u", geteuid());
    mkdir(folder, S_IRWXU);
    struct stat status;
    if (lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid())
        return folder;
    error_set(err, "there is nowhere to keep the compiled common sense; set XDG_CACHE_HOME to a "
                   "folder that you can write to");
    return NULL;
}

const char *knowledge_cache_path(arena *memory, const char *file, error *err) {
    const char *folder = cache_folder(memory, file, err);
    return folder ? arena_format(memory, "%s/%s", folder, file) : NULL;
}

static bool compile_default(const char *path, error *err) {
    if (isatty(STDERR_FILENO))
        print_line(stderr, "Compiling common sense, once, into %s", path);
    knowledge_recipe recipe = {usual_wordnet_folder(), .with_table = true, .is_quiet = true};
    return knowledge_compile(&recipe, path, err);
}

static const char *open_default(open_knowledge *self, arena *memory, error *err) {
    const char *prebuilt = setting("WNSEARCHDIR") ? NULL : prebuilt_path(memory, "default.kb");
    self->base = prebuilt ? knowledge_open(prebuilt, &(error){{0}}) : NULL;
    if (self->base)
        return prebuilt;
    const char *file = cache_file_name(memory, err);
    const char *path = file ? knowledge_cache_path(memory, file, err) : NULL;
    if (!path)
        return NULL;
    self->base = knowledge_open(path, &(error){{0}});
    if (!self->base && compile_default(path, err))
        self->base = knowledge_open(path, err);
    return path;
}

bool knowledge_load(open_knowledge *self, const char *path, error *err) {
    *self = (open_knowledge){0};
    arena memory = {0};
    path = path ? path : setting(ENV_KNOWLEDGE);
    self->is_default = !path;
    if (path)
        self->base = knowledge_open(path, err);
    else
        path = open_default(self, &memory, err);
    if (self->base) {
        self->path = realpath(path, NULL); /* Agents may run in another folder. */
        self->sense = commonsense_new(self->base);
    }
    arena_free(&memory);
    return self->base != NULL;
}

void knowledge_unload(open_knowledge *self) {
    commonsense_destroy(self->sense);
    knowledge_close(self->base);
    free(self->path);
    *self = (open_knowledge){0};
}

char *knowledge_hash(const open_knowledge *self, arena *memory) {
    return digest_in_hex(memory, knowledge_bytes(self->base));
}

bool knowledge_load_matching(open_knowledge *self, const char *path, const char *hash) {
    arena memory = {0};
    bool matches = knowledge_load(self, path, &(error){{0}}) &&
                   strcmp(knowledge_hash(self, &memory), hash) == 0;
    if (!matches)
        knowledge_unload(self);
    arena_free(&memory);
    return matches;
}

static bool is_kept_at(const open_knowledge *self, const char *path) {
    knowledge_base *kept = knowledge_open(path, &(error){{0}});
    bool is_same = kept && slice_equal(knowledge_bytes(kept), knowledge_bytes(self->base));
    knowledge_close(kept);
    return is_same;
}

/* Nothing writes into the cached base or a sweep's, so another name is as good as a copy. Users may
 * write into their own. */
static bool link_to(const open_knowledge *self, const char *folder, const char *path,
                    arena *memory) {
    const char *in_sweep = "../../" KNOWLEDGE_FILE;
    const char *above = path_resolved(memory, arena_format(memory, "%s/%s", folder, in_sweep));
    if (above && strcmp(above, self->path) == 0 &&
        access(arena_format(memory, "%s/../../" SWEEP_FILE, folder), F_OK) == 0)
        return link(self->path, path) == 0 || symlink(in_sweep, path) == 0;
    return self->is_default && link(self->path, path) == 0;
}

const char *knowledge_keep(const open_knowledge *self, const char *folder, arena *memory,
                           error *err) {
    const char *whole = path_resolved(memory, folder);
    const char *path = arena_format(memory, "%s/" KNOWLEDGE_FILE, whole ? whole : folder);
    if (is_kept_at(self, path))
        return path;
    unlink(path);
    bool is_kept = (link_to(self, folder, path, memory) && is_kept_at(self, path)) ||
                   file_replace(path, knowledge_bytes(self->base), err);
    return is_kept ? path : NULL;
}
