/* What common sense expects in a type of place. */
#pragma once

#include <jansson.h>

#include "agents/knowledge/commonsense.h"

typedef struct {
    commonsense *sense; /* NULL if the scenario or its knowledge base cannot be had. */
    json_t *known;      /* By type of place, as far as they have been asked for. */
} priors;

/* The chance of each class of thing that it lists there, or NULL. It is borrowed. */
json_t *priors_in(priors *self, const char *place_type);
