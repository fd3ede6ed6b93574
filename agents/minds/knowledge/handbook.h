/* Reads a handbook into a draft: knowledge that someone wrote in YAML, as docs/knowledge.md
 * describes it. */
#pragma once

#include "agents/minds/knowledge/draft.h"
#include "common/tree/tree.h"

/* Begins a source, which is called `name` unless the handbook names itself. */
bool handbook_read(knowledge_draft *draft, const node *root, const char *name, error *err);
