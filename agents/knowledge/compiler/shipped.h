/* The default table of places, which the build puts into the program. */
#pragma once

#include "common/base/shipped_file.h"

extern const shipped_file shipped_knowledge[];
extern const size_t shipped_knowledge_count;
