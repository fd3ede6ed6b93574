/* From sources to a base's file. */
#pragma once

#include "agents/knowledge/compiler/recognise.h"

/* Rises when the same sources would give another base, so that caches are rebuilt. */
enum { KNOWLEDGE_RECIPE_VERSION = 4 };

typedef struct {
    const char *wordnet_folder; /* NULL leaves it out. */
    bool with_table;            /* The project's own. */
    VEC(source_file) files;     /* Of other formats than WordNet's. */
    bool is_quiet;
} knowledge_recipe;

/* $WNSEARCHDIR, or else the wheel's, or else Debian's. */
const char *usual_wordnet_folder(void);

/* Whatever is at `path` stays whole unless this succeeds. */
bool knowledge_compile(const knowledge_recipe *recipe, const char *path, error *err);
