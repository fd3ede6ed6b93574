/* A worker: it runs its share of a run's agents, and needs nothing from the broker's disk. */
#pragma once

#include "runner/worker/uplink.h"

/* Returns whether the run ended well. */
bool worker_serve(const uplink_options *options, error *err);
