/* A run's run.json: what it was made with, which a replay or a resumed run must have again. */
#pragma once

#include <jansson.h>

#include "runner/loading/loading.h"

#define MANIFEST_FILE "run.json"

bool manifest_write(const char *folder, const loaded_scenario *loaded, uint64_t per_process,
                    error *err);

/* Of the story alone. */
const char *manifest_scenario_hash(const scenario_spec *scenario, arena *memory);

/* The versions, and the hash of the knowledge base. The caller owns the result. */
json_t *manifest_versions(const loaded_scenario *loaded);

typedef struct {
    uint64_t per_process;
    bool is_older; /* Of an earlier simulation version, which this Wits may or may not repeat. */
    char wits_version[32];
} manifest;

/* Loads a run's scenario with the command's settings, and the knowledge base that it used. Fails if
 * they would give another result. Call scenario_unload in any case. */
bool manifest_load_run(const char *folder, const text_list *settings, loaded_scenario *loaded,
                       manifest *out, error *err);

/* Whether it can differ in a fork from the very start, as it alters no tick. */
bool setting_is_beside_the_story(const tree_setting *setting);

void play_by_earlier_rules(scenario_spec *scenario, uint32_t version);

/* For a run that is older, and does not come out as recorded: adds why, and what to do. */
void manifest_blame_version(const manifest *self, error *err);
