/* A scenario as the commands take it: with the command line's settings, and with common sense. */
#pragma once

#include "cli/command.h"
#include "cli/kb/cache.h"
#include "world/scenario/scenario.h"

#define SCENARIO_OPTIONS \
    {"seed", "N", "Use this seed."}, {"ticks", "N", "Run at most this many ticks."}, \
        {"kb", "FILE", "Use this commonsense base."}, { \
        "set", "KEY=VALUE", "Change a value, as in agents.NAME.count=5. May be repeated." \
    }

typedef struct {
    scenario *plan;
    open_knowledge knowledge; /* With the scenario's types. */
} loaded_scenario;

/* Loads the first operand, and checks all that can be checked without starting anything. Call
 * scenario_unload whether or not it succeeds. */
bool scenario_load_given(loaded_scenario *self, const arguments *given, error *err);
void scenario_unload(loaded_scenario *self);

/* Two steps of that, for a scenario that comes from elsewhere. */
bool scenario_check_programs(const loaded_scenario *self, error *err);
bool scenario_define_types(loaded_scenario *self, error *err);

/* That its command, if it has one, names something that can be run. */
bool check_program(arena *memory, const program_spec *spec, error *err);
/* The file that would be run from that folder, or NULL. */
const char *find_program(arena *memory, const char *name, const char *folder);
