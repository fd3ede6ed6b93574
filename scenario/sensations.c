/* Sets of sensations, written as `{STREAM: TOKEN}` or `{STREAM: [TOKEN, TOKEN]}`. */
#include "scenario/reader.h"

enum { MAX_DIFFERENT_SENSATIONS = 10000, MAX_IN_A_SET = 128, MAX_IN_ALL_SETS = 20000000 };

static bool add_sensation(reader *self, const node *stream, const node *token, sensation_set *out) {
    Wits__Sensation named = WITS__SENSATION__INIT;
    arena_reset(&self->scratch);
    if (!node_folded(&self->scratch, stream, (const char **)&named.stream, self->err) ||
        !node_folded(&self->scratch, token, (const char **)&named.token, self->err))
        return false;
    uint32_t id = names_add(&self->sensations,
                            arena_format(&self->scratch, "%s\n%s", named.stream, named.token));
    if (id == MAX_DIFFERENT_SENSATIONS)
        return node_fail(token, self->err,
                         "a scenario has at most %d different sensations; put measurements into "
                         "classes, such as \"warm\"",
                         MAX_DIFFERENT_SENSATIONS);
    if (id == self->out->sensations.count)
        vec_push(&self->out->sensations,
                 (sensation_spec){wire_copy(self->memory, &named.base), .source = token});
    if (out->count == MAX_IN_A_SET)
        return node_fail(token, self->err, "at most %d sensations go together here; remove some",
                         MAX_IN_A_SET);
    if (++self->sensations_listed > MAX_IN_ALL_SETS)
        return node_fail(
            token, self->err,
            "a scenario lists at most %d sensations in all; let more objects share a type",
            MAX_IN_ALL_SETS);
    if (!id_list_has(&(id_list){out->items, (uint32_t)out->count, 0}, id))
        arena_append(self->memory, out->items, out->count, id);
    return true;
}

bool read_sensations(reader *self, const node *streams, sensation_set *out) {
    *out = (sensation_set){0};
    if (streams && streams->kind != NODE_MAP && !node_is_empty(streams))
        return node_fail(streams, self->err,
                         "sensations need their streams; write them as {STREAM: TOKEN} or {STREAM: "
                         "[TOKEN, TOKEN]}");
    for (size_t i = 0; streams && i < streams->count; i++) {
        const node *tokens = streams->values[i];
        if (node_is_empty(tokens) && *tokens->text)
            continue;
        if (node_is_empty(tokens))
            return node_fail(
                streams->keys[i], self->err,
                "the stream \"%.80s\" has no token; put several tokens in [ ], or write ~ for none",
                streams->keys[i]->text);
        for (size_t k = 0; k < node_item_count(tokens); k++)
            if (!add_sensation(self, streams->keys[i], node_item(tokens, k), out))
                return false;
    }
    memory_sort(out->items, out->count, sizeof *out->items, compare_ids);
    return true;
}

bool read_given_sensations(reader *self, const node *streams, sensation_set *out) {
    if (!read_sensations(self, streams, out))
        return false;
    vec_each (id, out)
        self->out->sensations.items[*id].is_given = true;
    return true;
}

bool read_told_sensations(reader *self, const node *streams, Wits__Sensation ***out,
                          size_t *count) {
    sensation_set set;
    if (!read_sensations(self, streams, &set))
        return false;
    /* Sorted by name, since the scenario's order would tell of its other entries. */
    vec_each (id, &set)
        arena_append(self->memory, *out, *count, self->out->sensations.items[*id].wire);
    memory_sort((void *)*out, *count, sizeof **out, compare_wire_sensations);
    return true;
}
