/* Files that the build puts into the program, which then works from any folder. */
#pragma once

#include "common/base/shipped_file.h"

extern const shipped_file shipped_starters[];
extern const size_t shipped_starters_count;
