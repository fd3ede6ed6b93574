/* A YAML document as a tree that remembers where each node was written. Scalars stay text until
 * a reader asks for the type that it expects, so `no` can be a name. Aliases share nodes, so a
 * tree is never changed in place. */
#pragma once

#include <jansson.h>

#include "common/base/arena.h"
#include "common/base/buffer.h"

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAP } node_kind;

typedef struct node node;
struct node {
    node_kind kind;
    bool quoted;         /* Or otherwise marked as text. */
    bool is_substitute;  /* It stands where something else was written. */
    const char *text;    /* A scalar's; otherwise empty. */
    const node **values; /* A list's or a map's. */
    const node **keys;   /* A map's: scalars, without repeats. */
    size_t count;
    const char *file;
    uint32_t line, column; /* From 1; 0 for a value from the command line. */
};

/* An empty document gives an empty scalar. `file` must outlive the tree. */
const node *tree_parse(arena *memory, const char *file, slice text, error *err);
const node *tree_load(arena *memory, const char *path, error *err);

enum { MAX_SETTING_PARTS = 32 };

/* Such as `a.b.0.c=value`. The value is YAML. */
typedef struct {
    const char *parts[MAX_SETTING_PARTS];
    size_t part_count;
    node origin; /* An empty node that stands for the setting in errors. */
    const node *value;
    bool has_reached_anchor;
} tree_setting;

bool tree_setting_read(tree_setting *self, arena *memory, const char *text, error *err);

/* What the files that make up one document share. Start from zeroes. */
typedef struct {
    size_t bytes, aliased_weight; /* Together they have the limits of one file. */
    /* These change anchored values as those are read, and so reach every alias. */
    VEC(tree_setting) settings;
} tree_source;
const node *tree_load_part(arena *memory, const char *path, tree_source *source, error *err);

/* `over` laid on `base`: maps merge key by key, and anything else is replaced. */
const node *tree_merge(arena *memory, const node *base, const node *over);
/* Each laid on those before it, at a cost that follows their size together. */
const node *tree_merge_all(arena *memory, const node *const *layers, size_t count);

/* A copy of a map in which `key` has this value, or is gone if that is NULL. */
const node *tree_with(arena *memory, const node *map, const char *key, const node *value);

/* A copy of a list or a map, whose values the caller may replace. */
node *tree_with_own_values(arena *memory, const node *original);
const node *tree_set(arena *memory, const node *root, const tree_setting *setting, error *err);
/* What the setting makes of the anchored value that these keys lead to. */
const node *tree_set_anchored(arena *memory, const node *value, const char *const *path,
                              size_t depth, tree_setting *setting, error *err);

/* The keys that lead to the first difference, with dots between; or NULL if there is none. */
const char *tree_find_difference(arena *memory, const node *left, const node *right);

void tree_write_yaml(buffer *out, const node *root);

/* Under a scenario's own keys, 007 and Null can be names. Elsewhere they are a number and null. */
typedef enum { CORE_SCHEMA, KEEP_LABELS } scalar_typing;

/* The caller owns the result. */
json_t *tree_to_json(const node *root, scalar_typing typing);
/* Refuses the numbers that would become text. */
bool tree_check_json(const node *root, error *err);
/* For a map or a list. */
char *tree_to_json_text(arena *memory, const node *root, scalar_typing typing);

/* Explains a fault as `file:line:column: ...`. */
PRINTF_LIKE(3) void node_explain(const node *at, error *err, const char *format, ...);
#define node_fail(at, err, ...) (node_explain(at, err, __VA_ARGS__), false)
