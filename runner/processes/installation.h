/* Where the files that come with Wits are: under the prefix that it is installed in, or else in the
 * checkout and the folder that it was built in. */
#pragma once

#include "common/base/arena.h"

typedef struct {
    bool is_installed;
    const char *data;      /* Holds configs/, schemas/ and agents/, as a checkout does. */
    const char *libraries; /* Holds the shared libraries. */
} installation;

installation installation_find(arena *memory);

/* Fails if the data is not there, as when the program was copied alone. */
bool installation_check(const installation *self, arena *memory, error *err);

/* The checkout that the program was built from. */
extern const char shipped_source_folder[];
