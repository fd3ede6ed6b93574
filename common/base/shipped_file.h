/* A file that the build has put into the program. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path, *text;
} shipped_file;
