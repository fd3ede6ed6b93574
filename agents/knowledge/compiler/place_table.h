/* Reads a place table into a draft: knowledge that someone wrote in YAML, as docs/knowledge.md
 * describes it. */
#pragma once

#include "agents/knowledge/compiler/draft.h"
#include "common/yaml/tree.h"

/* Begins a source, which is called `name` unless the place table names itself. */
bool place_table_read(knowledge_draft *draft, const node *const *roots, size_t count,
                      const char *name, error *err);
