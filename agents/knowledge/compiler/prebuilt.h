/* The wheel holds the default base already compiled, and WordNet's files for building others. No
 * other installation has them. */
#pragma once

#include "common/base/arena.h"

/* The whole path of such a file or folder, or NULL. */
const char *prebuilt_path(arena *memory, const char *name);
