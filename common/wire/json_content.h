/* A message's `json`. Languages order keys and spell numbers in their own ways, and none of that
 * may reach a result. */
#pragma once

#include "common/base/arena.h"

/* With keys sorted, no spaces, and whole numbers as integers. Empty if it is no JSON object. */
char *json_content_normalised(arena *memory, const char *text);
