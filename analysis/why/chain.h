/* Follows causes, through messages and changes of the world too, into a tree of steps. */
#pragma once

#include <jansson.h>

#include "analysis/why/change_log.h"
#include "analysis/why/decision_pages.h"

/* All that an answer can draw on. */
typedef struct {
    decision_pages *decisions;
    change_log world;
} testimony;

/* Each sets `is_cut` if a limit left some out. */
json_t *chain_follow_line(testimony *heard, witness asked, const decision_log_line *line,
                          bool *is_cut);
json_t *chain_follow_change(testimony *heard, uint32_t change, bool *is_cut);
