/* The world's process: the shell that connects the core to a broker. */
#pragma once

#include "common/logic/taxonomy.h"
#include "common/net/link.h"
#include "scenario/scenario.h"

/* Plays the world of `plan` until the broker ends the run. If `restoring`, it starts from the
 * snapshot that the broker sends first. */
bool world_serve(broker_link *link, scenario_spec *scenario, taxonomy common_sense, bool restoring,
                 error *err);
