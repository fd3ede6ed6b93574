/* A fork's scenario: that of the run that it starts from, with one more entry under `changes`. */
#pragma once

#include "runner/loading/manifest.h"

/* Each setting is KEY=VALUE. The scenario borrows from `memory`. Call scenario_unload in any case.
 */
bool fork_load(const char *folder, uint64_t tick, const text_list *settings, arena *memory,
               loaded_scenario *loaded, manifest *stored, error *err);
