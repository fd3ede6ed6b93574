/* Reads a minds.sqlite, which may be damaged, edited by hand, or something else altogether. */
#pragma once

#include "common/base/names.h"
#include "common/wire/wire.h"

typedef struct stored_minds stored_minds;

/* `path` is a run's folder, or the file itself. */
stored_minds *stored_minds_open(const char *path, error *err);
/* NULL is harmless. */
void stored_minds_close(stored_minds *self);

const char *stored_minds_path(const stored_minds *self);
/* The whole file as it was opened, even if it has been replaced since. */
slice stored_minds_bytes(const stored_minds *self);
/* By number in their run. */
const names *stored_minds_agents(const stored_minds *self);

/* An agent's general knowledge, without `absent_places`. NULL on failure. */
Wits__Heritage *stored_minds_heritage(stored_minds *self, arena *memory, const char *agent,
                                      error *err);
