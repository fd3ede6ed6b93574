/* `include`: each file is laid over the files that it includes, and counts once. */
#include <errno.h>
#include <sys/stat.h>

#include "common/base/files.h"
#include "scenario/reader.h"

enum { MAX_INCLUDED_FILES = 1000, MAX_INCLUDE_DEPTH = 32 };

static const char *const accumulating[] = {"objects", "events", "rules", "expect"};

typedef struct {
    arena *memory;
    error *err;
    names seen;   /* Real paths. */
    id_list open; /* Those being read, outermost first. */
    tree_source *source;
    VEC(const node *) layers; /* Each file's own keys, after those of the files that it includes. */
    /* For each of those keys, the items of all files so far, and how many files had it. Joining
     * them file by file would copy the first ones a thousand times. */
    node lists[COUNT_OF(accumulating)];
    size_t sources[COUNT_OF(accumulating)];
} includer;

static void gather_lists(includer *self, const node *own) {
    for (size_t key = 0; key < COUNT_OF(accumulating); key++) {
        const node *items = node_get(own, accumulating[key]);
        if (!items)
            continue;
        node *list = &self->lists[key];
        *list = (node){
            NODE_LIST,           .text = "",          .values = list->values, .count = list->count,
            .file = items->file, .line = items->line, .column = items->column};
        for (size_t i = 0; i < node_item_count(items); i++)
            arena_append(self->memory, list->values, list->count, node_item(items, i));
        self->sources[key]++;
    }
}

static const node *with_gathered_lists(const includer *self, const node *root) {
    for (size_t key = 0; root && key < COUNT_OF(accumulating); key++)
        if (self->sources[key] > 1)
            root = tree_with(self->memory, root, accumulating[key],
                             arena_copy(self->memory, &self->lists[key], sizeof(node)));
    return root;
}

static uint32_t identify(includer *self, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return NONE;
    }
    char *real = realpath(path, NULL);
    uint32_t id = real ? names_add(&self->seen, real) : NONE;
    free(real);
    return id;
}

static bool load(includer *self, const char *path, uint32_t id);

static bool include_one(includer *self, const char *from, const node *name) {
    const char *relative = "";
    if (!node_text(name, &relative, self->err))
        return false;
    const char *path = path_beside(self->memory, from, relative);
    uint32_t known = names_count(&self->seen);
    uint32_t id = identify(self, path);
    if (id == NONE)
        return node_fail(name, self->err,
                         "cannot include %s: %s; a path starts from the folder of this file", path,
                         strerror(errno));
    if (id_list_has(&self->open, id))
        return node_fail(
            name, self->err,
            "including %s makes a cycle, as it leads back here; remove one of the includes", path);
    if (id < known)
        return true;
    if (id > MAX_INCLUDED_FILES || self->open.count > MAX_INCLUDE_DEPTH)
        return node_fail(name, self->err,
                         "a scenario includes at most %d files, %d deep; join some of them",
                         MAX_INCLUDED_FILES, MAX_INCLUDE_DEPTH);
    return load(self, path, id);
}

static bool load(includer *self, const char *path, uint32_t id) {
    const node *own = tree_load_part(self->memory, path, self->source, self->err);
    if (!own || !node_check_map(own, "a scenario", self->err))
        return false;
    const node *includes = node_get(own, "include");
    vec_push(&self->open, id);
    for (size_t i = 0; i < node_item_count(includes); i++)
        if (!include_one(self, path, node_item(includes, i)))
            return false;
    self->open.count--;
    gather_lists(self, own);
    vec_push(&self->layers, tree_with(self->memory, own, "include", NULL));
    return true;
}

const node *load_with_includes(arena *memory, const char *path, tree_source *source, error *err) {
    includer self = {memory, err, .source = source};
    const node *root = NULL;
    if (load(&self, path, identify(&self, path)))
        root = with_gathered_lists(&self,
                                   tree_merge_all(memory, self.layers.items, self.layers.count));
    names_free(&self.seen);
    vec_free(&self.open);
    vec_free(&self.layers);
    return root;
}
