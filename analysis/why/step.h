/* One step of an answer, as JSON with its words, and as yet without causes. */
#pragma once

#include "analysis/story/story.h"
#include "analysis/why/change_log.h"
#include "analysis/why/decision_log.h"

json_t *step_for_line(witness who, const decision_log_line *line);

json_t *step_for_message(witness who, const decision_log_line *line, const Wits__Message *message,
                         bool is_excerpt);

json_t *step_for_change(const change_log *world, uint32_t change);

/* For a cause that is not in the journal. */
json_t *step_for_missing(witness who, uint64_t tick, const char *words);
