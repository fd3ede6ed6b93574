/* The files of configs/knowledge, which the build puts into the program. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path, *text;
} shipped_file;

extern const shipped_file shipped_knowledge[];
extern const size_t shipped_knowledge_count;
