/* A misspelt word would make a query false for ever. But a mind knows only what has reached it, so
 * it refuses a word only where it knows the one that was surely meant. */
#pragma once

#include "agents/builtin/mind.h"

/* `known` is its memory, as facts. */
bool check_for_slips(const mind *self, const facts *known, const rule *query, error *err);
