/* "An oak is a tree", as seen by code that does not care who knows it. All zeroes knows nothing.
 */
#pragma once

#include "common/base/memory.h"

typedef struct {
    void *context;
    bool (*is_a)(void *context, const char *type, const char *category);
    /* Appends the names of the classes above a type, nearest first. They live as long as `context`.
     */
    void (*list_classes)(void *context, const char *type, text_list *out);
} taxonomy;
