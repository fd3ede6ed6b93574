/* A YAML document as a tree that remembers where each node was written. Scalars stay text until
 * a reader asks for the type that it expects, so `no` can be a name. Aliases share nodes, so a
 * tree is never changed in place. */
#pragma once

#include <jansson.h>

#include "common/arena.h"
#include "common/buffer.h"

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAP } node_kind;

typedef struct node node;
struct node {
    node_kind kind;
    bool quoted;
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

/* Files that make up one document share the limits of one file. Start from zeroes. */
typedef struct {
    size_t bytes, aliased_weight;
} tree_tally;
const node *tree_load_part(arena *memory, const char *path, tree_tally *so_far, error *err);

/* `over` laid on `base`: maps merge key by key, and anything else is replaced. */
const node *tree_merge(arena *memory, const node *base, const node *over);

/* A copy of a map in which `key` has this value, or is gone if that is NULL. */
const node *tree_with(arena *memory, const node *map, const char *key, const node *value);

/* Applies a setting such as `a.b.0.c=value`. The value is YAML. */
const node *tree_set(arena *memory, const node *root, const char *setting, error *err);

void tree_write_yaml(buffer *out, const node *root);

/* Unquoted numbers, true, false and null get their JSON types. The caller owns the result. */
json_t *tree_to_json(const node *root);
/* For a map or a list. */
char *tree_to_json_text(arena *memory, const node *root);

/* Explains a fault as `file:line:column: ...`. */
PRINTF_LIKE(3) void node_explain(const node *at, error *err, const char *format, ...);
#define node_fail(at, err, ...) (node_explain(at, err, __VA_ARGS__), false)
