/* A run's run.json: what it was made with, which a replay or a resumed run must have again. */
#pragma once

#include <jansson.h>

#include "cli/loading/loading.h"

#define MANIFEST_FILE "run.json"

bool manifest_write(const char *folder, const loaded_scenario *loaded, uint64_t per_process,
                    error *err);

/* The versions, and the hash of the knowledge base. The caller owns the result. */
json_t *manifest_versions(const loaded_scenario *loaded);

/* Loads a run's scenario with the command's settings, and the knowledge base that it used. Fails if
 * they, or this Wits, would give another result. Call scenario_unload in any case. */
bool manifest_load_run(const char *folder, const text_list *settings, loaded_scenario *loaded,
                       uint64_t *per_process, error *err);
