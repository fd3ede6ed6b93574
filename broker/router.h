/* The broker's ROUTER socket, set up so that it neither drops silently nor blocks on one peer. */
#pragma once

#include "broker/broker.h"

typedef struct router router;

/* Only ipc, and TCP within the loopback range, will do. */
bool router_check_endpoint(const char *endpoint, error *err);

router *router_open(const char *endpoint, error *err);
const char *router_endpoint(const router *self);

/* Waits a short while for a message. The event borrows the router's memory until the next call. */
bool router_receive(router *self, broker_event *event);

/* Watches the connection that the last message came on, for router_take_disconnection. */
void router_watch_sender(router *self);

/* A watched connection that has been gone for at least `grace_seconds`. */
bool router_take_disconnection(router *self, double grace_seconds, slice *address);

/* A peer that is gone, or that has stopped reading, misses the frame and then its deadline. */
void router_send(router *self, slice address, slice frame);

void router_close(router *self);
