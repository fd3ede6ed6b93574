/* Builds the tree from libyaml's events. Its own loader is quadratic in nesting, keeps duplicate
 * keys and knows no merge keys. */
#include <inttypes.h>
#include <yaml.h>

#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/names.h"
#include "common/base/text.h"
#include "common/yaml/core_schema.h"
#include "common/yaml/tree.h"

#define MAX_FILE_BYTES (64 * MIB)
enum { MAX_DEPTH = 64, MAX_ALIASED_WEIGHT = 2000000, TEXT_BYTES_PER_WEIGHT = 16 };

typedef struct {
    const node *target; /* NULL until it is complete. */
    size_t weight;      /* Roughly, the nodes that it stands for. */
    unsigned height;
} anchor;

typedef struct {
    yaml_parser_t yaml;
    yaml_event_t event;
    arena *memory;
    const char *file;
    slice text;
    names anchor_names;
    VEC(anchor) anchors;
    size_t weight, aliased_weight;
    unsigned deepest;
    tree_source *source;
    const char *path[MAX_DEPTH + 1]; /* The keys that lead to the node at hand. */
    error *err;
} parser;

void node_explain(const node *at, error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(err, format, arguments);
    va_end(arguments);
    if (at->line)
        error_prefix(err, "%s:%u:%u: ", at->file, at->line, at->column);
    else
        error_prefix(err, "%s: ", at->file);
}

static node located(const parser *self, yaml_mark_t mark) {
    return (node){.text = "",
                  .file = self->file,
                  .line = (uint32_t)mark.line + 1,
                  .column = (uint32_t)mark.column + 1};
}

/* libyaml's errors about tabs do not always say so. Finds one where this line's text should start.
 */
static bool find_leading_tab(const parser *self, node *at) {
    size_t offset = 0;
    for (uint32_t line = 1; line < at->line && offset < self->text.size; offset++)
        line += self->text.bytes[offset] == '\n';
    for (uint32_t column = 1; offset < self->text.size; offset++, column++) {
        uint8_t letter = self->text.bytes[offset];
        if (letter == '\t') {
            at->column = column;
            return true;
        }
        if (letter != ' ' && letter != '-')
            break;
    }
    return false;
}

/* One that is pasted from a page looks like a space, and libyaml takes it for a letter. */
static void mention_unbroken_space(parser *self) {
    const uint8_t *found = memmem(self->text.bytes, self->text.size, "\xc2\xa0", 2);
    size_t line = 1;
    for (const uint8_t *letter = self->text.bytes; found && letter < found; letter++)
        line += *letter == '\n';
    if (found)
        error_append(self->err, "; line %zu has a no-break space, so retype its spaces", line);
}

static bool explain_syntax(parser *self) {
    memory_require(self->yaml.problem); /* It has words for every other fault. */
    node at = located(self, self->yaml.problem_mark);
    if (self->yaml.error == YAML_READER_ERROR) { /* These come with an offset only. */
        for (size_t i = 0; i < self->yaml.problem_offset && i < self->text.size; i++) {
            at.line += self->text.bytes[i] == '\n';
            at.column = self->text.bytes[i] == '\n' ? 1 : at.column + 1;
        }
        return node_fail(&at, self->err, "%s; remove this character", self->yaml.problem);
    }
    if (find_leading_tab(self, &at))
        return node_fail(&at, self->err, "a tab cannot indent YAML; use spaces");
    node_explain(&at, self->err, "%s", self->yaml.problem);
    if (self->yaml.context)
        error_append(self->err, " %s that starts at line %zu, column %zu", self->yaml.context,
                     self->yaml.context_mark.line + 1, self->yaml.context_mark.column + 1);
    mention_unbroken_space(self);
    error_append(self->err,
                 "; check the indentation, brackets and quotes, and quote text that holds \": \"");
    return false;
}

static bool advance(parser *self) {
    yaml_event_delete(&self->event);
    return yaml_parser_parse(&self->yaml, &self->event) || explain_syntax(self);
}

static bool parse_node(parser *self, unsigned depth, const node **out);

static bool parse_alias(parser *self, const node *at, unsigned depth, const node **out) {
    const char *name = (const char *)self->event.data.alias.anchor;
    uint32_t id = names_find(&self->anchor_names, name);
    if (id == NONE)
        return node_fail(at, self->err, "no anchor &%s comes before this alias; define it above",
                         name);
    const anchor *found = &self->anchors.items[id];
    if (!found->target)
        return node_fail(at, self->err, "the alias *%s lies inside its own anchor; move it out",
                         name);
    self->weight += found->weight;
    self->aliased_weight += found->weight;
    self->deepest = MAX(self->deepest, depth + found->height);
    if (self->aliased_weight > MAX_ALIASED_WEIGHT)
        return node_fail(at, self->err,
                         "aliases expand to more than %d values; use `count` to make copies",
                         MAX_ALIASED_WEIGHT);
    if (self->deepest > MAX_DEPTH)
        return node_fail(at, self->err, "this alias nests values more than %d deep; flatten them",
                         MAX_DEPTH);
    *out = found->target;
    return true;
}

/* The tree keeps no tags, so the scalar is spelled in a way that has the tag's type anyway. */
static bool spell_as_tagged(parser *self, node *scalar, const char *tag) {
    core_scalar read = core_schema_read(scalar->text);
    buffer spelling = {0};
    if (text_equal(tag, YAML_FLOAT_TAG) && read.type == CORE_INTEGER)
        text_add_decimal(&spelling, read.decimal);
    else if (text_equal(tag, YAML_INT_TAG) && read.type == CORE_INTEGER && read.is_exact)
        buffer_format(&spelling, "%" PRId64, read.integer);
    else if (text_equal(tag, YAML_NULL_TAG) && read.type == CORE_NULL)
        buffer_add_text(&spelling, "~");
    else if ((text_equal(tag, YAML_FLOAT_TAG) && read.type == CORE_DECIMAL) ||
             (text_equal(tag, YAML_BOOL_TAG) && read.type == CORE_BOOLEAN))
        return true;
    else
        return node_fail(scalar, self->err, "\"%.80s\" is no !!%s; correct it, or remove the tag",
                         scalar->text, strrchr(tag, ':') + 1);
    scalar->text = arena_text(self->memory, buffer_text(&spelling));
    vec_free(&spelling);
    return true;
}

static bool parse_scalar(parser *self, node *scalar) {
    const char *text = (const char *)self->event.data.scalar.value;
    if (text_valid_length(text, self->event.data.scalar.length) != self->event.data.scalar.length)
        return node_fail(scalar, self->err, "text cannot hold a NUL character; remove it");
    scalar->text = text_composed(self->memory, text);
    self->weight += self->event.data.scalar.length / TEXT_BYTES_PER_WEIGHT;
    const char *tag = (const char *)self->event.data.scalar.tag;
    bool is_typed = tag && !text_is_among(tag, WORDS(YAML_STR_TAG, "!"));
    scalar->quoted = tag ? !is_typed : self->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    return !is_typed || spell_as_tagged(self, scalar, tag);
}

static bool parse_list(parser *self, node *list, unsigned depth) {
    list->kind = NODE_LIST;
    while (advance(self)) {
        if (self->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        const node *item;
        if (self->source->settings.count > 0)
            self->path[depth] = arena_format(self->memory, "%zu", list->count);
        if (!parse_node(self, depth + 1, &item))
            return false;
        arena_append(self->memory, list->values, list->count, item);
    }
    return false;
}

static void add_entry(parser *self, node *map, const node *key, const node *value) {
    map->keys = arena_grown(self->memory, (void *)map->keys, map->count, sizeof *map->keys);
    map->keys[map->count] = key;
    arena_append(self->memory, map->values, map->count, value);
}

/* A map's own keys win over merged ones, and earlier merged maps over later ones. */
static bool merge_into(parser *self, node *map, names *seen, const node *merged) {
    size_t count = merged->kind == NODE_LIST ? merged->count : 1;
    for (size_t i = 0; i < count; i++) {
        const node *source = merged->kind == NODE_LIST ? merged->values[i] : merged;
        if (source->kind != NODE_MAP)
            return node_fail(source, self->err,
                             "`<<` merges maps only; give it a map or a list of maps");
        for (size_t k = 0; k < source->count; k++)
            if (names_add(seen, source->keys[k]->text) == map->count)
                add_entry(self, map, source->keys[k], source->values[k]);
    }
    return true;
}

/* Moves the entries from `first` on to where their `<<` stood, since order can have a meaning. */
static void move_back(node *map, size_t first, size_t position) {
    const node **columns[] = {map->keys, map->values};
    for (size_t i = 0; first < map->count && i < COUNT_OF(columns); i++) {
        const node **before = memory_new(map->count, sizeof *before);
        memcpy((void *)before, (const void *)columns[i], map->count * sizeof *before);
        size_t span = map->count - position;
        for (size_t k = 0; k < span; k++)
            columns[i][position + k] = before[position + (first - position + k) % span];
        free((void *)before);
    }
}

static bool parse_entries(parser *self, node *map, names *seen, unsigned depth) {
    const node *merged = NULL;
    size_t merged_at = 0;
    while (advance(self)) {
        if (self->event.type == YAML_MAPPING_END_EVENT) {
            size_t own = map->count;
            bool sound = !merged || merge_into(self, map, seen, merged);
            move_back(map, own, merged_at);
            return sound;
        }
        const node *key;
        const node *value;
        self->path[depth] = "";
        if (!parse_node(self, depth + 1, &key))
            return false;
        self->path[depth] = key->text;
        if (!advance(self) || !parse_node(self, depth + 1, &value))
            return false;
        if (key->kind != NODE_SCALAR)
            return node_fail(key, self->err, "a key must be plain text; write it as `name: value`");
        if (!key->quoted && text_equal(key->text, "<<")) {
            if (merged)
                return node_fail(key, self->err,
                                 "duplicate key \"<<\"; write `<<: [*first, *second]`");
            merged = value;
            merged_at = map->count;
            continue;
        }
        uint32_t index = names_add(seen, key->text);
        if (index < map->count)
            return node_fail(key, self->err,
                             "duplicate key \"%s\", first given on line %u; remove or rename one",
                             key->text, map->keys[index]->line);
        add_entry(self, map, key, value);
    }
    return false;
}

static bool parse_content(parser *self, node *content, unsigned depth) {
    if (self->event.type == YAML_SCALAR_EVENT)
        return parse_scalar(self, content);
    if (self->event.type == YAML_SEQUENCE_START_EVENT)
        return parse_list(self, content, depth);
    content->kind = NODE_MAP;
    names seen = {0};
    bool parsed = parse_entries(self, content, &seen, depth);
    names_free(&seen);
    return parsed;
}

static bool fits_tag(const parser *self, const char *tag) {
    if (self->event.type == YAML_SCALAR_EVENT)
        return text_is_among(tag, WORDS("!", YAML_STR_TAG, YAML_INT_TAG, YAML_FLOAT_TAG,
                                        YAML_BOOL_TAG, YAML_NULL_TAG));
    bool is_list = self->event.type == YAML_SEQUENCE_START_EVENT;
    return text_is_among(tag, WORDS("!", is_list ? YAML_SEQ_TAG : YAML_MAP_TAG));
}

static bool parse_node(parser *self, unsigned depth, const node **out) {
    node at = located(self, self->event.start_mark);
    if (self->event.type == YAML_ALIAS_EVENT)
        return parse_alias(self, &at, depth, out);
    if (depth > MAX_DEPTH)
        return node_fail(&at, self->err, "values are nested more than %d deep; flatten them",
                         MAX_DEPTH);
    /* Scalars, lists and maps all keep their anchor and tag in the same place. */
    const char *name = (const char *)self->event.data.scalar.anchor;
    const char *tag = (const char *)self->event.data.scalar.tag;
    if (tag && !fits_tag(self, tag))
        return node_fail(&at, self->err, "the tag %s means nothing here; remove it", tag);
    uint32_t id = name ? names_add(&self->anchor_names, name) : NONE;
    if (name) {
        vec_extend(&self->anchors, (size_t)id + 1);
        self->anchors.items[id].target = NULL;
    }
    size_t weight_before = self->weight++;
    unsigned deepest_before = self->deepest;
    self->deepest = depth;
    node *content = arena_copy(self->memory, &at, sizeof at);
    if (!parse_content(self, content, depth))
        return false;
    *out = content;
    for (size_t i = 0; id != NONE && *out && i < self->source->settings.count; i++)
        *out = tree_set_anchored(self->memory, *out, self->path, depth,
                                 &self->source->settings.items[i], self->err);
    if (id != NONE)
        self->anchors.items[id] =
            (anchor){*out, self->weight - weight_before, self->deepest - depth};
    self->deepest = MAX(self->deepest, deepest_before);
    return *out != NULL;
}

static bool parse_stream(parser *self, const node **root) {
    node start = located(self, (yaml_mark_t){0});
    *root = arena_copy(self->memory, &start, sizeof start);
    bool found = false;
    while (advance(self)) {
        if (self->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (self->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const node *document;
        if (!advance(self) || !parse_node(self, 0, &document))
            return false;
        if (document->kind == NODE_SCALAR && !document->quoted && !*document->text)
            continue;
        if (found)
            return node_fail(document, self->err,
                             "a second document starts here; remove the `---` above it");
        *root = document;
        found = true;
    }
    return false;
}

static const node *parse_part(arena *memory, const char *file, slice text, tree_source *source,
                              error *err) {
    parser self = {.memory = memory,
                   .file = file,
                   .text = text,
                   .aliased_weight = source->aliased_weight,
                   .source = source,
                   .err = err};
    memory_require(yaml_parser_initialize(&self.yaml));
    yaml_parser_set_input_string(&self.yaml, text.size ? text.bytes : (const uint8_t *)"",
                                 text.size);
    const node *root;
    bool parsed = parse_stream(&self, &root);
    yaml_event_delete(&self.event);
    yaml_parser_delete(&self.yaml);
    names_free(&self.anchor_names);
    vec_free(&self.anchors);
    source->aliased_weight = self.aliased_weight;
    return parsed ? root : NULL;
}

const node *tree_parse(arena *memory, const char *file, slice text, error *err) {
    return parse_part(memory, file, text, &(tree_source){0}, err);
}

const node *tree_load_part(arena *memory, const char *path, tree_source *source, error *err) {
    buffer text = {0};
    const node *root = NULL;
    bool read = file_read_text(path, MAX_FILE_BYTES, &text, err);
    source->bytes += text.count;
    if (read && source->bytes > MAX_FILE_BYTES)
        error_set(err,
                  "%s: with this one, the files have more than %zu MiB together; use `count` to "
                  "make copies",
                  path, MAX_FILE_BYTES / MIB);
    else if (read)
        root = parse_part(memory, arena_text(memory, path), buffer_slice(&text), source, err);
    vec_free(&text);
    return root;
}

const node *tree_load(arena *memory, const char *path, error *err) {
    return tree_load_part(memory, path, &(tree_source){0}, err);
}
