/* A trace: one JSON object a line, with a step's number and its sensations by stream. */
#pragma once

#include "agents/minds/concepts/experience.h"

bool trace_read(const char *path, experience *out, error *err);
