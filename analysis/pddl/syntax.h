/* PDDL's text as a tree of words and lists. */
#pragma once

#include "common/base/arena.h"
#include "common/base/text.h"

enum { MAX_PDDL_DEPTH = 64 };

typedef struct pddl_node pddl_node;
struct pddl_node {
    const char *word; /* In lower case. NULL for a list. */
    pddl_node *items;
    uint32_t count;
    uint32_t line, column;
};

typedef struct {
    const char *path;
    error *err;
} pddl_source;

/* `out` is a list of all that the text holds. */
bool pddl_parse(const pddl_source *source, const char *text, arena *memory, pddl_node *out);

/* Explains a fault, after the file, line and column of a node. */
PRINTF_LIKE(3)
void pddl_blame(const pddl_source *source, const pddl_node *at, const char *format, ...);

#define pddl_refuse(source, at, ...) (pddl_blame(source, at, __VA_ARGS__), false)

static inline bool pddl_is(const pddl_node *self, const char *word) {
    return self->word && text_equal(self->word, word);
}

/* The word that a list starts with, or "". */
static inline const char *pddl_head(const pddl_node *self) {
    return self->count > 0 && self->items[0].word ? self->items[0].word : "";
}

/* A list without its first items. */
static inline pddl_node pddl_rest(const pddl_node *self, uint32_t skipped) {
    pddl_node rest = *self;
    rest.count -= MIN(skipped, self->count);
    rest.items = rest.count > 0 ? self->items + skipped : NULL;
    return rest;
}
