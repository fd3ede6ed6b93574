/* An entry under `types` is also meant for objects whose type is its plural or its singular. */
#pragma once

#include "agents/knowledge/base.h"
#include "common/yaml/tree.h"

/* Returns the scenario with an entry of its own for each such spelling. Since that is what a run
 * stores, the world needs no grammar. `base` is a knowledge_base. */
const node *spread_type_defaults(arena *memory, const node *root, const void *base);
