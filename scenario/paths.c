/* Whatever depends on where a scenario's files lie is settled here, so that the resolved scenario
 * means the same from any folder. */
#include "common/base/files.h"
#include "common/base/limits.h"
#include "scenario/reader.h"

#define MAX_THEORY_FILE_BYTES (4 * MIB)
#define MAX_BYTES_OF_ALL_THEORIES (64 * MIB)

static const node *scalar_at(arena *memory, const char *text, const char *file, uint32_t line,
                             uint32_t column) {
    node scalar = {.quoted = true,
                   .text = arena_text(memory, text),
                   .file = file,
                   .line = line,
                   .column = column};
    return arena_copy(memory, &scalar, sizeof scalar);
}

/* `FILE` or `{file: FILE}` becomes `{rules: TEXT}`. Column 0 marks a whole file. */
static const node *inline_theory(arena *memory, const node *entry, size_t *inlined_bytes,
                                 error *err) {
    const node *file = entry->kind == NODE_SCALAR ? entry : node_get(entry, "file");
    if (!file || file->kind != NODE_SCALAR || node_get(entry, "rules"))
        return entry;
    if (strstr(file->text, ":-")) {
        node_explain(file, err,
                     "this names a file; to write the rules here, put them under `rules`, as in "
                     "`theory: {rules: ...}`");
        return NULL;
    }
    const char *path = file->line > 0 ? path_beside(memory, file->file, file->text) : file->text;
    buffer text = {0};
    error cause;
    bool read = file_read_text(path, MAX_THEORY_FILE_BYTES, &text, &cause);
    const node *rules = read ? scalar_at(memory, buffer_text(&text), path, 1, 0) : NULL;
    *inlined_bytes += text.count;
    vec_free(&text);
    if (!read) {
        node_explain(file, err, "%s; a path starts from the folder of this file", cause.message);
        return NULL;
    }
    if (*inlined_bytes > MAX_BYTES_OF_ALL_THEORIES) {
        node_explain(file, err,
                     "a scenario's theories have at most %zu MiB together; give agents that share "
                     "one a single entry, with `count`",
                     MAX_BYTES_OF_ALL_THEORIES / MIB);
        return NULL;
    }
    return tree_with(memory, tree_with(memory, entry, "file", NULL), "rules", rules);
}

static const node *inline_under(arena *memory, const node *map, const char *key,
                                size_t *inlined_bytes, error *err) {
    const node *entry = node_get(map, key);
    const node *inlined = entry ? inline_theory(memory, entry, inlined_bytes, err) : NULL;
    if (inlined == entry)
        return map;
    return inlined ? tree_with(memory, map, key, inlined) : NULL;
}

static node *with_own_values(arena *memory, const node *original) {
    node *copy = arena_copy(memory, original, sizeof *original);
    copy->values = arena_copy(memory, (const void *)original->values,
                              original->count * sizeof *original->values);
    return copy;
}

static const node *with_working_folder(arena *memory, const node *entry, error *err) {
    const node *given = node_get(entry, "run in");
    const node *source = given ? given : node_get(entry, "run");
    if (!source)
        return entry;
    const char *folder =
        path_beside(memory, source->line > 0 ? source->file : "", given ? given->text : ".");
    char *whole = realpath(folder, NULL);
    const node *path = whole && !text_holds_control(whole)
                           ? scalar_at(memory, whole, source->file, source->line, source->column)
                           : NULL;
    free(whole);
    if (!path)
        node_explain(source, err, "cannot use the folder %s; give another with `run in`", folder);
    return path ? tree_with(memory, entry, "run in", path) : NULL;
}

static const node *inline_for_agent(arena *memory, const node *agent, size_t *inlined_bytes,
                                    error *err) {
    agent = with_working_folder(memory, agent, err);
    if (!agent)
        return NULL;
    const node *tasks = node_get(agent, "tasks");
    if (tasks && tasks->kind == NODE_LIST) {
        node *copy = with_own_values(memory, tasks);
        for (size_t i = 0; i < copy->count; i++) {
            copy->values[i] = inline_under(memory, copy->values[i], "revise", inlined_bytes, err);
            if (!copy->values[i])
                return NULL;
        }
        tasks = copy;
    } else if (tasks) {
        tasks = inline_under(memory, tasks, "revise", inlined_bytes, err);
        if (!tasks)
            return NULL;
    }
    return inline_under(memory, tasks ? tree_with(memory, agent, "tasks", tasks) : agent, "theory",
                        inlined_bytes, err);
}

const node *resolve_paths(arena *memory, const node *root, error *err) {
    const node *world = node_get(root, "world");
    if (node_get(world, "run")) {
        world = with_working_folder(memory, world, err);
        if (!world)
            return NULL;
        root = tree_with(memory, root, "world", world);
    }
    const node *agents = node_get(root, "agents");
    if (!agents || agents->kind != NODE_MAP)
        return root;
    node *copy = with_own_values(memory, agents);
    size_t inlined_bytes = 0;
    for (size_t i = 0; i < copy->count; i++) {
        copy->values[i] = inline_for_agent(memory, copy->values[i], &inlined_bytes, err);
        if (!copy->values[i])
            return NULL;
    }
    return tree_with(memory, root, "agents", copy);
}
