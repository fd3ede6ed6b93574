/* A TCP port that leads to an ipc socket, for clients whose ZeroMQ has no ipc. Any user could reach
 * a port that ZeroMQ listened on, and be read before we learned who it was. So this accepts the
 * connections itself, and carries the bytes of only those that this user has made. */
#pragma once

#include "common/base/error.h"

typedef struct loopback loopback;

/* It works in a thread of its own. */
loopback *loopback_open(const char *ipc_endpoint, error *err);

const char *loopback_endpoint(const loopback *self);

/* Close the ipc socket first. Its last frames are then given a moment to arrive. */
void loopback_close(loopback *self);
