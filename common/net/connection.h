/* What ZeroMQ leaves to its user about a connection: IPv6, dead hosts, and who the peer is. */
#pragma once

#include <sys/types.h>

#include "common/base/memory.h"

/* Call it before the socket binds to the endpoint, or connects to it. */
void connection_choose_family(void *socket, const char *endpoint);

/* Makes later connections break once the other host has been silent for this long. Its kernel
 * answers for it, so a peer that is only slow, or stopped in a debugger, is safe. */
void connection_notice_dead_hosts(void *socket, double seconds);

typedef enum { PEER_UNKNOWN, PEER_THIS_USER, PEER_OTHER_USER } peer_user;

/* The sockets that are known to lead to this user. All zeroes is an empty list. */
typedef VEC(ino_t) known_sockets;

/* Who is at the other end of a connection. Unknown if it has closed, or leads to another host. */
peer_user connection_peer_user(int descriptor, known_sockets *known);
