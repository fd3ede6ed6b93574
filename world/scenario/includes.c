/* `include`: each file is laid over the files that it includes, and counts once. */
#include <errno.h>
#include <sys/stat.h>

#include "common/files.h"
#include "world/scenario/reader.h"

enum { MAX_INCLUDED_FILES = 1000, MAX_INCLUDE_DEPTH = 32 };

typedef struct {
    arena *memory;
    error *err;
    names seen;   /* Real paths. */
    id_list open; /* Those being read, outermost first. */
} includer;

static const node *joined_lists(arena *memory, const node *first, const node *second) {
    node *joined = arena_copy(memory, second, sizeof *second);
    *joined = (node){NODE_LIST, .text = "", .file = second->file, .line = second->line,
                     .column = second->column};
    for (size_t i = 0; i < node_item_count(first); i++)
        arena_append(memory, joined->values, joined->count, node_item(first, i));
    for (size_t i = 0; i < node_item_count(second); i++)
        arena_append(memory, joined->values, joined->count, node_item(second, i));
    return joined;
}

static const node *laid_over(arena *memory, const node *base, const node *over) {
    static const char *const accumulating[] = {"objects", "events", "rules", "expect"};
    if (!base)
        return over;
    const node *merged = tree_merge(memory, base, over);
    for (size_t i = 0; i < COUNT_OF(accumulating); i++) {
        const node *earlier = node_get(base, accumulating[i]);
        const node *later = node_get(over, accumulating[i]);
        if (earlier)
            merged = tree_with(memory, merged, accumulating[i],
                               later ? joined_lists(memory, earlier, later) : earlier);
    }
    return merged;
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

static const node *load(includer *self, const char *path, uint32_t id);

static bool include_one(includer *self, const char *from, const node *name, const node **gathered) {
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
    const node *included = load(self, path, id);
    if (included)
        *gathered = laid_over(self->memory, *gathered, included);
    return included != NULL;
}

static const node *load(includer *self, const char *path, uint32_t id) {
    const node *own = tree_load(self->memory, path, self->err);
    if (!own || !node_check_map(own, "a scenario", self->err))
        return NULL;
    const node *includes = node_get(own, "include");
    const node *gathered = NULL;
    vec_push(&self->open, id);
    for (size_t i = 0; i < node_item_count(includes); i++)
        if (!include_one(self, path, node_item(includes, i), &gathered))
            return NULL;
    self->open.count--;
    return laid_over(self->memory, gathered, tree_with(self->memory, own, "include", NULL));
}

const node *load_with_includes(arena *memory, const char *path, error *err) {
    includer self = {memory, .err = err};
    const node *root = load(&self, path, identify(&self, path));
    names_free(&self.seen);
    vec_free(&self.open);
    return root;
}
