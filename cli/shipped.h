/* Files that the build puts into the program, which then works from any folder. */
#pragma once

#include "common/shipped_file.h"

extern const shipped_file shipped_knowledge[], shipped_starters[];
extern const size_t shipped_knowledge_count, shipped_starters_count;

/* The checkout that the program was built from. See cli/installation.h. */
extern const char shipped_source_folder[];
