/* The broker's ROUTER socket, set up so that it neither drops silently nor blocks on one peer. */
#pragma once

#include "broker/core/broker.h"
#include "common/net/connection.h"

typedef struct router router;

/* For each client of the loopback address. Any other takes one. */
enum { DESCRIPTORS_BY_TCP = 3 };

/* Whether a broker could listen there now. Unless it is to be encrypted, only ipc and TCP within
 * the loopback range will do. */
bool router_try_endpoint(const char *endpoint, bool is_encrypted, error *err);

router *router_open(const char *endpoint, error *err);
/* Listens there as well, with CURVE if it has a key. Borrows the network. */
bool router_join_network(router *self, const Wits__Network *network, error *err);
/* The last that it began to listen on, with its port. */
const char *router_endpoint(const router *self);
/* A TCP address that only this user can use, of a router that was opened on ipc. The first call
 * opens it. */
const char *router_loopback(router *self, error *err);

/* For zmq_poll. */
void *router_socket(const router *self);

/* Waits a short while for a message, if asked to. The event borrows the router's memory until the
 * next call. */
bool router_receive(router *self, bool wait, broker_event *event);

/* Lets in those who wait with a listed key, and tells of one who was turned away, if any. */
bool router_take_stranger(router *self, error *why);

/* Whose process sent the last message. */
peer_user router_sender_user(router *self);

/* Watches the connection that the last message came on, for router_take_disconnection. */
void router_watch_sender(router *self);

/* A watched connection that has been gone for a while. A death closes a connection too, and the
 * parent's account of that is better, so it gets a lead. */
bool router_take_disconnection(router *self, slice *address);
/* Lengthens that lead, where every peer has such a parent. An interpreter that has failed closes
 * its socket, and may then take seconds to unload its libraries. */
void router_await_deaths(router *self);

/* Frames wait for a slow peer. Returns false if so many wait that this one is lost, and the caller
 * must then count the peer as disconnected. One that is gone is told of in its own time. */
bool router_send(router *self, slice address, slice frame);

void router_close(router *self);
