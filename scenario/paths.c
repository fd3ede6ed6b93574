/* Whatever depends on where a scenario's files lie is settled here, so that the resolved scenario
 * means the same from any folder. */
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/logic/tokens.h"
#include "scenario/reader.h"

#define MAX_THEORY_FILE_BYTES (4 * MIB)
#define MAX_BYTES_OF_ALL_THEORIES (64 * MIB)

#define MAX_EDGE_FILE_BYTES (32 * MIB)

typedef struct {
    arena *memory;
    const node *parameters;
    size_t theory_bytes;
    error *err;
} resolver;

/* What a value stands for, which may be NULL. */
static const node *settled(const resolver *self, const node *value) {
    return value && value->kind == NODE_SCALAR
               ? parameters_apply(self->memory, self->parameters, value)
               : value;
}

static const node *scalar_at(arena *memory, const char *text, const char *file, uint32_t line,
                             uint32_t column) {
    node scalar = {.quoted = true,
                   .text = arena_text(memory, text),
                   .file = file,
                   .line = line,
                   .column = column};
    return arena_copy(memory, &scalar, sizeof scalar);
}

/* The file's text as a value, in which column 0 marks a whole file. NULL on failure. */
static const node *file_as_value(const resolver *self, const node *file, size_t limit,
                                 text_mender *mend) {
    const char *path =
        file->line > 0 ? path_beside(self->memory, file->file, file->text) : file->text;
    buffer text = {0};
    error cause;
    const node *value = file_read_mended_text(path, limit, mend, &text, &cause)
                            ? scalar_at(self->memory, buffer_text(&text), path, 1, 0)
                            : NULL;
    vec_free(&text);
    if (!value)
        node_explain(file, self->err, "%s; a path starts from the folder of this file",
                     cause.message);
    return value;
}

/* `FILE` or `{file: FILE}` becomes `{rules: TEXT}`. */
static const node *inline_theory(resolver *self, const node *entry) {
    const node *file = settled(self, entry->kind == NODE_SCALAR ? entry : node_get(entry, "file"));
    if (!file || file->kind != NODE_SCALAR || node_is_empty(file) || node_get(entry, "rules"))
        return entry;
    if (strstr(file->text, ":-")) {
        node_explain(file, self->err,
                     "this names a file; to write the rules here, put them under `rules`, as in "
                     "`theory: {rules: ...}`");
        return NULL;
    }
    const node *rules = file_as_value(self, file, MAX_THEORY_FILE_BYTES, tokens_mend_comments);
    if (!rules)
        return NULL;
    self->theory_bytes += strlen(rules->text);
    if (self->theory_bytes > MAX_BYTES_OF_ALL_THEORIES) {
        node_explain(file, self->err,
                     "a scenario's theories have at most %zu MiB together; give agents that share "
                     "one a single entry, with `count`",
                     MAX_BYTES_OF_ALL_THEORIES / MIB);
        return NULL;
    }
    return tree_with(self->memory, tree_with(self->memory, entry, "file", NULL), "rules", rules);
}

typedef const node *entry_resolver(resolver *self, const node *entry);

/* These two give NULL on failure, and leave alone what needs no change. */
static const node *resolve_under(resolver *self, const node *map, const char *key,
                                 entry_resolver *resolve) {
    const node *entry = settled(self, node_get(map, key));
    const node *resolved = entry ? resolve(self, entry) : NULL;
    if (resolved == entry)
        return map;
    return resolved ? tree_with(self->memory, map, key, resolved) : NULL;
}

static const node *resolve_each(resolver *self, const node *all, entry_resolver *resolve) {
    node *copy = NULL;
    for (size_t i = 0; i < all->count; i++) {
        const node *entry = settled(self, all->values[i]);
        const node *resolved = resolve(self, entry);
        if (!resolved)
            return NULL;
        copy = copy || resolved == entry ? copy : tree_with_own_values(self->memory, all);
        if (resolved != entry)
            copy->values[i] = resolved;
    }
    return copy ? copy : all;
}

static const node *with_working_folder(resolver *self, const node *entry) {
    const node *given = settled(self, node_get(entry, "run in"));
    const node *source = given ? given : settled(self, node_get(entry, "run"));
    if (!source)
        return entry;
    const char *folder =
        path_beside(self->memory, source->line > 0 ? source->file : "", given ? given->text : ".");
    char *whole = realpath(folder, NULL);
    /* A stored run must open after its programs have moved. Starting one checks its folder. */
    if (!whole && given && *given->text == '/')
        return entry;
    const node *path =
        whole && !text_holds_control(whole)
            ? scalar_at(self->memory, whole, source->file, source->line, source->column)
            : NULL;
    free(whole);
    if (!path)
        node_explain(source, self->err, "cannot use the folder %s; give another with `run in`",
                     folder);
    return path ? tree_with(self->memory, entry, "run in", path) : NULL;
}

static const node *resolve_task(resolver *self, const node *task) {
    return resolve_under(self, task, "revise", inline_theory);
}

static const node *resolve_tasks(resolver *self, const node *tasks) {
    return tasks->kind == NODE_LIST ? resolve_each(self, tasks, resolve_task)
                                    : resolve_task(self, tasks);
}

static const node *resolve_agent(resolver *self, const node *agent) {
    agent = with_working_folder(self, agent);
    agent = agent ? resolve_under(self, agent, "tasks", resolve_tasks) : NULL;
    return agent ? resolve_under(self, agent, "theory", inline_theory) : NULL;
}

static const node *resolve_agents(resolver *self, const node *agents) {
    return agents->kind == NODE_MAP ? resolve_each(self, agents, resolve_agent) : agents;
}

/* `from: FILE` becomes `edges: TEXT`. */
static const node *resolve_network(resolver *self, const node *entry) {
    const node *file = settled(self, node_get(entry, "from"));
    if (!file || file->kind != NODE_SCALAR || node_get(entry, "edges"))
        return entry;
    const node *edges = file_as_value(self, file, MAX_EDGE_FILE_BYTES, NULL);
    return edges ? tree_with(self->memory, tree_with(self->memory, entry, "from", NULL), "edges",
                             edges)
                 : NULL;
}

static const node *resolve_networks(resolver *self, const node *ties) {
    return ties->kind == NODE_MAP ? resolve_each(self, ties, resolve_network) : ties;
}

static const node *resolve_world(resolver *self, const node *world) {
    return node_get(world, "run") ? with_working_folder(self, world) : world;
}

const node *resolve_paths(arena *memory, const node *root, error *err) {
    resolver self = {memory, parameters_of(memory, root), .err = err};
    root = resolve_under(&self, root, "world", resolve_world);
    root = root ? resolve_under(&self, root, "agents", resolve_agents) : NULL;
    return root ? resolve_under(&self, root, "ties", resolve_networks) : NULL;
}
