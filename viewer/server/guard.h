/* Who may ask. Any page in the user's browser can send requests to loopback, and so can every other
 * user of the machine. */
#pragma once

#include <stdbool.h>

#include "common/base/error.h"

enum { GUARD_KEY_BYTES = 16 };

typedef struct {
    char key[2 * GUARD_KEY_BYTES + 1];
} guard;

/* Draws a new key. */
bool guard_init(guard *self, error *err);

/* Returns what follows /KEY in the path, or NULL for a request that is refused. `host` and `origin`
 * are the headers, or NULL. */
const char *guard_admit(const guard *self, const char *path, const char *host, const char *origin,
                        error *err);

/* Names and values of what every answer carries, so that a browser keeps it from other origins. The
 * list ends in a NULL name. */
extern const char *const guard_headers[][2];
