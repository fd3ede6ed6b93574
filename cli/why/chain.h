/* Follows causes, through messages too, into a tree of steps. */
#pragma once

#include "cli/why/diaries.h"
#include "cli/why/step.h"

/* Sets `is_cut` if a limit left some out. */
json_t *chain_follow(const names *agents, diaries *kept, witness asked, const diary_line *line,
                     bool *is_cut);
