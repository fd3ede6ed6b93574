/* ZeroMQ retries or gives up on a connection in silence. This finds out which, and why. */
#pragma once

#include <stdbool.h>

#include "common/base/error.h"

/* Call it before connecting. Returns a socket that gets the news of `socket`'s connection. */
void *handshake_watch(void *context, void *socket, error *err);
void handshake_unwatch(void *socket, void *monitor);

/* Waits until the broker has accepted the connection, or names the likely reason why it has not.
 * After that, any news on the monitor means that the connection was lost. */
bool handshake_await(void *monitor, const char *endpoint, bool has_key, double seconds, error *err);
