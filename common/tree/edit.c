/* Changed copies of a tree, for includes and for --set. */
#include "common/names.h"
#include "common/text.h"
#include "common/tree/read.h"

enum { MAX_PATH_PARTS = 32 };

/* A shallow copy with room for `extra` more entries. */
static node *widened(arena *memory, const node *original, size_t extra) {
    node *copy = arena_copy(memory, original, sizeof *original);
    copy->values = arena_new(memory, original->count + extra, sizeof *copy->values);
    copy->keys = arena_new(memory, original->count + extra, sizeof *copy->keys);
    for (size_t i = 0; i < original->count; i++) {
        copy->values[i] = original->values[i];
        if (original->kind == NODE_MAP)
            copy->keys[i] = original->keys[i];
    }
    return copy;
}

const node *tree_merge(arena *memory, const node *base, const node *over) {
    if (base->kind != NODE_MAP)
        return over;
    if (over->kind != NODE_MAP)
        return node_is_empty(over) ? base : over;
    node *merged = widened(memory, base, over->count);
    merged->file = over->file;
    merged->line = over->line;
    merged->column = over->column;
    names keys = {0};
    for (size_t i = 0; i < base->count; i++)
        names_add(&keys, base->keys[i]->text);
    for (size_t i = 0; i < over->count; i++) {
        uint32_t index = names_add(&keys, over->keys[i]->text);
        merged->keys[index] = over->keys[i];
        merged->values[index] = index < base->count
                                    ? tree_merge(memory, base->values[index], over->values[i])
                                    : over->values[i];
    }
    merged->count = names_count(&keys);
    names_free(&keys);
    return merged;
}

const node *tree_with(arena *memory, const node *map, const char *key, const node *value) {
    node *copy = widened(memory, map, 1);
    copy->kind = NODE_MAP;
    size_t index = node_key_index(map, key);
    if (!value) {
        if (index == map->count)
            return map;
        copy->count--;
        for (; index < copy->count; index++) {
            copy->keys[index] = copy->keys[index + 1];
            copy->values[index] = copy->values[index + 1];
        }
        return copy;
    }
    if (index == map->count) {
        node name = {.text = arena_text(memory, key),
                     .file = value->file,
                     .line = value->line,
                     .column = value->column};
        copy->keys[copy->count++] = arena_copy(memory, &name, sizeof name);
    }
    copy->values[index] = value;
    return copy;
}

typedef struct {
    arena *memory;
    const char *parts[MAX_PATH_PARTS];
    size_t part_count;
    node origin; /* An empty node that stands for the setting in errors. */
    const node *value;
    error *err;
} change;

static const node *apply(change *self, const node *at, size_t depth);

static const node *apply_to_list(change *self, const node *list, size_t depth) {
    const char *part = self->parts[depth];
    size_t index = strtoul(part, NULL, 10);
    if (part[strspn(part, "0123456789")] != '\0' || index >= list->count) {
        node_explain(&self->origin, self->err,
                     "\"%s\" is not a position in this list of %zu; count from 0", part,
                     list->count);
        return NULL;
    }
    node *copy = widened(self->memory, list, 0);
    copy->values[index] = apply(self, list->values[index], depth + 1);
    return copy->values[index] ? copy : NULL;
}

static const node *apply(change *self, const node *at, size_t depth) {
    if (depth == self->part_count)
        return self->value;
    if (at->kind == NODE_LIST)
        return apply_to_list(self, at, depth);
    const char *part = self->parts[depth];
    if (at->kind == NODE_SCALAR && !node_is_empty(at)) {
        node_explain(&self->origin, self->err, "\"%s\" has no key \"%s\"; set the whole value",
                     at->text, part);
        return NULL;
    }
    size_t index = node_key_index(at, part);
    /* A slip in the middle of a path would otherwise make a new entry, such as a new agent. */
    suggestion hint = {.typed = part};
    for (size_t i = 0; index == at->count && depth + 1 < self->part_count && i < at->count; i++)
        suggestion_consider(&hint, at->keys[i]->text);
    if (hint.best) {
        node_explain(&self->origin, self->err, "there is no \"%s\" (did you mean \"%s\"?)", part,
                     hint.best);
        return NULL;
    }
    const node *inner = index < at->count
                            ? at->values[index]
                            : arena_copy(self->memory, &self->origin, sizeof self->origin);
    const node *value = apply(self, inner, depth + 1);
    return value ? tree_with(self->memory, at, part, value) : NULL;
}

/* A setting's tree is new, so its nodes may be changed: a line number would only mislead. */
static void forget_lines(const node *at) {
    ((node *)at)->line = 0;
    for (size_t i = 0; i < at->count; i++) {
        forget_lines(at->values[i]);
        if (at->kind == NODE_MAP)
            forget_lines(at->keys[i]);
    }
}

static bool read_setting(change *self, const char *setting) {
    const char *equals = strchr(setting, '=');
    if (text_valid_length(setting, strlen(setting)) < strlen(setting))
        return node_fail(&self->origin, self->err,
                         "this is not UTF-8 text; check the terminal's encoding");
    char *rest =
        text_composed(self->memory, arena_text_part(self->memory, setting,
                                                    equals ? (size_t)(equals - setting) : 0));
    for (char *part; (part = strtok_r(NULL, ".[]", &rest));) {
        if (self->part_count == MAX_PATH_PARTS)
            return node_fail(&self->origin, self->err, "a key has at most %d parts",
                             MAX_PATH_PARTS);
        self->parts[self->part_count++] = part;
    }
    if (!equals || self->part_count == 0)
        return node_fail(&self->origin, self->err, "write it as KEY=VALUE, such as ticks=100");
    slice text = text_slice(equals + 1);
    self->value = tree_parse(self->memory, self->origin.file, text, self->err);
    if (self->value)
        forget_lines(self->value);
    return self->value != NULL;
}

const node *tree_set(arena *memory, const node *root, const char *setting, error *err) {
    change self = {.memory = memory,
                   .origin = {.text = "", .file = arena_format(memory, "--set %s", setting)},
                   .err = err};
    return read_setting(&self, setting) ? apply(&self, root, 0) : NULL;
}
