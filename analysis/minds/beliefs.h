/* What an agent believes, as JSON and in words. docs/runs.md describes the JSON. */
#pragma once

#include "analysis/minds/ledger.h"
#include "analysis/story/story.h"

/* The caller owns the result. */
json_t *beliefs_to_json(const char *agent, const belief_list *beliefs);
/* The same, with the `note_id` of each belief and the `evidence` for each rate. */
json_t *beliefs_to_traced_json(const char *agent, const belief_list *beliefs);

void beliefs_print(json_t *beliefs);
