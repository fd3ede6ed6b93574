/* For libraries that are loaded only when they are needed. */
#pragma once

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

/* Sets the pointer at `function`. ISO C has no cast from an object's pointer to a function's. */
static inline bool dynamic_bind(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}
