/* The words by which something in a decision log can be asked about. */
#pragma once

#include "analysis/story/notes.h"
#include "analysis/why/decision_log.h"

topic topic_of(const decision_log *book, const decision_log_line *line, arena *memory);
