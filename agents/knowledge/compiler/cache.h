/* Finds the commonsense base, and compiles the default one on first use. */
#pragma once

#include "agents/knowledge/commonsense.h"
#include "common/base/arena.h"

typedef struct {
    char *path;
    bool is_default;
    knowledge_base *base;
    commonsense *sense; /* Without a scenario's additions. */
} open_knowledge;

/* Opens `path`; or if that is NULL, $WITS_KNOWLEDGE; or else the default, from the wheel or the
 * cache. */
bool knowledge_load(open_knowledge *self, const char *path, error *err);
/* The same, but leaves nothing open unless it has this hash. */
bool knowledge_load_matching(open_knowledge *self, const char *path, const char *hash);
void knowledge_unload(open_knowledge *self);

char *knowledge_hash(const open_knowledge *self, arena *memory);

/* Gives a run's or a sweep's folder a base of its own, which no rebuilding or deleting touches.
 * Returns the whole path. */
const char *knowledge_keep(const open_knowledge *self, const char *folder, arena *memory,
                           error *err);

/* Where a base of this name is, or may be, cached. */
const char *knowledge_cache_path(arena *memory, const char *file, error *err);
