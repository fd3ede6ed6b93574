/* What an agent believes, folded from its notes. docs/runs.md describes the JSON. */
#pragma once

#include "cli/story/story.h"

/* The caller owns the result. */
json_t *beliefs_new(const char *agent);
void beliefs_add_note(json_t *beliefs, const story_entry *entry);
void beliefs_print(json_t *beliefs);
