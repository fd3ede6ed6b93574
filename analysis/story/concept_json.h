/* The concepts found in an experience, as JSON. docs/concepts.md describes it. */
#pragma once

#include <jansson.h>

#include "agents/minds/concepts/concepts.h"

/* The caller owns the result. */
json_t *concept_report_to_json(const concept_report *report, const concept_settings *settings,
                               const experience *lived);
