/* `--minds`: what the agents of a run bring from an earlier one. */
#pragma once

#include "analysis/minds/stored.h"
#include "scenario/scenario.h"

/* Sets the plan's `heritages` from a run's folder or its minds.sqlite, and says on stderr who got
 * what. Refuses minds in which no name matches. Pass the result to heritage_keep, and then to
 * stored_minds_close. */
stored_minds *heritage_load(scenario_spec *scenario, const char *path, error *err);

/* Copies the minds into the new run's folder. With NULL it does nothing. */
bool heritage_keep(const stored_minds *minds, const char *folder, error *err);

/* Sets the plan's `heritages` again from a run's own copy, if it has one, and prints nothing. */
bool heritage_reload(scenario_spec *scenario, const char *folder, error *err);
/* Like heritage_load, but it tells nobody, and keeps nothing open. */
bool heritage_load_quietly(scenario_spec *scenario, const char *path, error *err);
/* The same for a fork of that run, which keeps the minds too. Without any, it leaves `minds` alone.
 */
bool heritage_pass_on(scenario_spec *scenario, const char *folder, stored_minds **minds,
                      error *err);
