/* A scenario that is ready to run: with its settings applied, and with common sense. */
#pragma once

#include "agents/knowledge/compiler/cache.h"
#include "scenario/scenario.h"

typedef struct {
    const char *path;
    text_list settings;         /* Each is KEY=VALUE, as for --set. */
    const char *knowledge_path; /* NULL for the default base. */
} scenario_request;

typedef struct {
    scenario_spec *scenario;
    open_knowledge knowledge; /* With the scenario's types. */
    scenario_spec *parent;    /* Of a fork, or NULL. The knowledge has its types from that. */
} loaded_scenario;

/* Loads the scenario and its common sense. Call
 * scenario_unload whether or not it succeeds. */
bool scenario_load_requested(loaded_scenario *self, const scenario_request *request, error *err);
void scenario_unload(loaded_scenario *self);

/* That each of its programs can be run. */
bool scenario_check_programs(const loaded_scenario *self, error *err);
/* The last step of loading, for a scenario that comes from elsewhere. */
bool scenario_define_types(loaded_scenario *self, error *err);

/* That its command, if it has one, names something that can be run. */
bool check_program(arena *memory, const program_spec *spec, error *err);
/* The file that would be run from that folder, or NULL. */
const char *find_program(arena *memory, const char *name, const char *folder);
