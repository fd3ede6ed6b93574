/* The rule language in an archive. Symbols go by their spelling, because their numbers differ
 * from process to process. */
#pragma once

#include "common/archive.h"
#include "common/logic/theory.h"

/* An atom is restored as part of the state's own bytes. */
void archive_constant(archive *self, constant *value);
