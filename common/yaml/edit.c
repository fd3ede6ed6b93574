/* Changed copies of a tree, for includes and for --set. */
#include "common/base/names.h"
#include "common/base/text.h"
#include "common/yaml/read.h"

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

typedef VEC(const node *) node_list;

/* The first must be a map, and the rest maps or empty. */
static const node *merge_maps(arena *memory, const node *const *layers, size_t count) {
    node *merged = arena_copy(memory, layers[0], sizeof *merged);
    names keys = {0};
    node_list latest_keys = {0};
    VEC(node_list) values = {0}; /* By key. */
    for (const node *const *layer = layers; layer < layers + count; layer++) {
        if ((*layer)->kind == NODE_MAP)
            *merged = **layer;
        for (size_t i = 0; i < (*layer)->count; i++) {
            size_t index = names_add(&keys, (*layer)->keys[i]->text);
            vec_extend(&latest_keys, index + 1);
            vec_extend(&values, index + 1);
            latest_keys.items[index] = (*layer)->keys[i];
            vec_push(&values.items[index], (*layer)->values[i]);
        }
    }
    merged->count = values.count;
    merged->keys = arena_new(memory, values.count, sizeof *merged->keys);
    merged->values = arena_new(memory, values.count, sizeof *merged->values);
    for (size_t i = 0; i < values.count; i++) {
        merged->keys[i] = latest_keys.items[i];
        merged->values[i] = tree_merge_all(memory, values.items[i].items, values.items[i].count);
        vec_free(&values.items[i]);
    }
    vec_free(&values);
    vec_free(&latest_keys);
    names_free(&keys);
    return merged;
}

const node *tree_merge_all(arena *memory, const node *const *layers, size_t count) {
    size_t first = 0; /* The last that replaces all before it. */
    for (size_t i = 1; i < count; i++)
        if (layers[first]->kind != NODE_MAP ||
            (layers[i]->kind != NODE_MAP && !node_is_empty(layers[i])))
            first = i;
    return first == count - 1 ? layers[first] : merge_maps(memory, layers + first, count - first);
}

const node *tree_merge(arena *memory, const node *base, const node *over) {
    return tree_merge_all(memory, (const node *[]){base, over}, 2);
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
    const tree_setting *setting;
    error *err;
} change;

static const node *apply(change *self, const node *at, size_t depth);

static const node *apply_to_list(change *self, const node *list, size_t depth) {
    const char *part = self->setting->parts[depth];
    size_t index = strtoul(part, NULL, 10);
    if (part[strspn(part, "0123456789")] != '\0' || index >= list->count) {
        node_explain(&self->setting->origin, self->err,
                     "\"%s\" is not a position in this list of %zu; count from 0", part,
                     list->count);
        return NULL;
    }
    node *copy = widened(self->memory, list, 0);
    copy->values[index] = apply(self, list->values[index], depth + 1);
    return copy->values[index] ? copy : NULL;
}

static const node *apply(change *self, const node *at, size_t depth) {
    if (depth == self->setting->part_count)
        return self->setting->value;
    if (at->kind == NODE_LIST)
        return apply_to_list(self, at, depth);
    const char *part = self->setting->parts[depth];
    if (at->kind == NODE_SCALAR && !node_is_empty(at)) {
        node_explain(&self->setting->origin, self->err,
                     "\"%s\" has no key \"%s\"; set the whole value", at->text, part);
        return NULL;
    }
    size_t index = node_key_index(at, part);
    /* A slip in the middle of a path would otherwise make a new entry, such as a new agent. */
    suggestion hint = {.typed = part};
    for (size_t i = 0; index == at->count && depth + 1 < self->setting->part_count && i < at->count;
         i++)
        suggestion_consider(&hint, at->keys[i]->text);
    if (hint.best) {
        node_explain(&self->setting->origin, self->err, "there is no \"%s\" (did you mean \"%s\"?)",
                     part, hint.best);
        return NULL;
    }
    const node *inner = index < at->count ? at->values[index]
                                          : arena_copy(self->memory, &self->setting->origin,
                                                       sizeof self->setting->origin);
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

bool tree_setting_read(tree_setting *self, arena *memory, const char *text, error *err) {
    *self = (tree_setting){.origin = {.text = "", .file = arena_format(memory, "--set %s", text)}};
    const char *equals = strchr(text, '=');
    if (text_valid_length(text, strlen(text)) < strlen(text))
        return node_fail(&self->origin, err,
                         "this is not UTF-8 text; check the terminal's encoding");
    char *rest =
        text_composed(memory, arena_text_part(memory, text, equals ? (size_t)(equals - text) : 0));
    for (char *part; (part = strtok_r(NULL, ".[]", &rest));) {
        if (self->part_count == MAX_SETTING_PARTS)
            return node_fail(&self->origin, err, "a key has at most %d parts", MAX_SETTING_PARTS);
        self->parts[self->part_count++] = part;
    }
    if (!equals || self->part_count == 0)
        return node_fail(&self->origin, err, "write it as KEY=VALUE, such as ticks=100");
    self->value = tree_parse(memory, self->origin.file, text_slice(equals + 1), err);
    if (self->value)
        forget_lines(self->value);
    return self->value != NULL;
}

const node *tree_set(arena *memory, const node *root, const tree_setting *setting, error *err) {
    return apply(&(change){memory, setting, err}, root, 0);
}

const node *tree_set_anchored(arena *memory, const node *value, const char *const *path,
                              size_t depth, tree_setting *setting, error *err) {
    for (size_t i = 0; i < MIN(depth, setting->part_count); i++)
        if (!node_keys_match(path[i], setting->parts[i]))
            return value;
    if (depth > setting->part_count) {
        node_explain(&setting->origin, err,
                     "this would replace the anchor on line %u; set the values one by one",
                     value->line);
        return NULL;
    }
    setting->has_reached_anchor = true;
    return apply(&(change){memory, setting, err}, value, depth);
}

const char *tree_find_difference(arena *memory, const node *left, const node *right) {
    if (left->kind != right->kind || !text_equal(left->text, right->text) ||
        left->quoted != right->quoted)
        return "";
    for (size_t i = 0; i < MAX(left->count, right->count); i++) {
        const node *longer = left->count > right->count ? left : right;
        const char *key =
            left->kind == NODE_MAP ? longer->keys[i]->text : arena_format(memory, "%zu", i);
        if (i >= MIN(left->count, right->count) ||
            (left->kind == NODE_MAP && !text_equal(left->keys[i]->text, right->keys[i]->text)))
            return key;
        const char *inner = tree_find_difference(memory, left->values[i], right->values[i]);
        if (inner)
            return arena_format(memory, "%s%s%s", key, *inner ? "." : "", inner);
    }
    return NULL;
}

node *tree_with_own_values(arena *memory, const node *original) {
    node *copy = arena_copy(memory, original, sizeof *original);
    copy->values = arena_copy(memory, (const void *)original->values,
                              original->count * sizeof *original->values);
    return copy;
}
