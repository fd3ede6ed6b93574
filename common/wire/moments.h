/* The percepts of several ticks as one, for an agent that has been thinking. */
#pragma once

#include "common/wire/wire.h"

/* The net change. It leaves out the outcomes of ticks before `stale_before`, as an action has been
 * begun since. What was seen in a place that has been left again is left out too, unless the agent
 * of that name carries it. */
Wits__Percept *moments_merged(arena *memory, Wits__Moment *const *moments, size_t count,
                              uint64_t stale_before, const char *name);
