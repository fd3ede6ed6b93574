/* What common sense expects in a type of place. */
#pragma once

#include <jansson.h>

#include "agents/minds/knowledge/commonsense.h"

/* The chance of each class of thing that it lists there. The caller owns the result. */
json_t *priors_to_json(commonsense *sense, const char *place_type);
