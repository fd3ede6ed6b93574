/* A large run leaves its minds in the journal, until someone asks for minds.sqlite. */
#pragma once

#include "common/base/error.h"
#include <stdbool.h>

/* Beyond this, the file is most of a run's disk and of the launcher's time and memory. */
enum { MOST_MINDS_STORED_UNASKED = 10000 };

/* Writes the file anew, for a run that is not going on. */
bool minds_store(const char *folder, error *err);
/* The same if `path` is the folder of a run that has ended without the file. It may be NULL. */
bool minds_store_if_wanting(const char *path, error *err);
