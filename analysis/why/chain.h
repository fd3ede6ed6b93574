/* Follows causes, through messages too, into a tree of steps. */
#pragma once

#include "analysis/why/decision_pages.h"
#include "analysis/why/step.h"

/* Sets `is_cut` if a limit left some out. */
json_t *chain_follow(const names *agents, decision_pages *kept, witness asked,
                     const decision_log_line *line, bool *is_cut);
