/* The broker's process: the shell that gives the core its socket, clock and journal. */
#pragma once

#include "common/base/error.h"
#include "common/base/memory.h"

/* Takes a plan from the launcher on `channel`, and serves that run to its end. Returns false only
 * if it could not tell the launcher how the run ended. */
bool broker_serve(int channel, error *err);
