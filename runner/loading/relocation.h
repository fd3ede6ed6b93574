/* A run's scenario names its programs' folders by their whole paths. If the run has been copied or
 * moved together with its programs, it must use those that came along. */
#pragma once

#include "scenario/scenario.h"

/* `was` and `is` are whole paths of the run's folder. Consumes the scenario, and returns it or
 * another. */
scenario_spec *relocate_programs(scenario_spec *scenario, const char *was, const char *is,
                                 error *err);
