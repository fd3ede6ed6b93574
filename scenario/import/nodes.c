#include "common/base/text.h"
#include "scenario/import/import.h"

node *new_node(arena *memory, node_kind kind, const node *at) {
    node made = {kind, .text = "", .file = at->file, .line = at->line, .column = at->column};
    return arena_copy(memory, &made, sizeof made);
}

const node *new_text(arena *memory, const char *text, const node *at) {
    node *made = new_node(memory, NODE_SCALAR, at);
    made->text = text;
    made->quoted = node_is_empty(made) || text_equal(text, "<<");
    return made;
}

void node_put(arena *memory, node *map, const char *key, const node *value) {
    size_t count = map->count;
    arena_append(memory, map->keys, count, new_text(memory, key, value));
    arena_append(memory, map->values, map->count, value);
}

node *node_branch(arena *memory, node *map, const char *key, node_kind kind) {
    size_t index = node_key_index(map, key);
    if (index == map->count)
        node_put(memory, map, key, new_node(memory, kind, map));
    return (node *)map->values[index];
}
