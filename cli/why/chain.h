/* Follows a note's causes, through messages too, into a tree of steps. */
#pragma once

#include "cli/story/story.h"
#include "cli/why/diaries.h"

/* Where answers come from. */
typedef struct {
    const names *agents;
    diaries *kept;
    arena *memory; /* For one question. */
} sources;

/* One step, without its causes. */
json_t *chain_step(const sources *from, uint32_t agent, const diary_line *line);

/* With them. `is_cut` is set if some were left out. */
json_t *chain_follow(const sources *from, uint32_t agent, const diary_line *line, bool *is_cut);
