#include "common/net/handshake.h"

#include <errno.h>
#include <stdio.h>
#include <zmq.h>

#include "common/base/clock.h"
#include "common/net/link.h"

/* One broken handshake may be the network's doing, and ZeroMQ tries again. */
enum { MOST_BROKEN_HANDSHAKES = 3, POLL_MS = 200 };

void *handshake_watch(void *context, void *socket, error *err) {
    char address[64];
    snprintf(address, sizeof address, "inproc://monitor-%p", socket);
    int events = ZMQ_EVENT_HANDSHAKE_SUCCEEDED | ZMQ_EVENT_HANDSHAKE_FAILED_AUTH |
                 ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL | ZMQ_EVENT_DISCONNECTED;
    void *monitor =
        zmq_socket_monitor(socket, address, events) == 0 ? zmq_socket(context, ZMQ_PAIR) : NULL;
    if (monitor && zmq_connect(monitor, address) == 0)
        return monitor;
    error_set(err, "cannot make a socket: %s", zmq_strerror(errno));
    handshake_unwatch(socket, monitor);
    return NULL;
}

void handshake_unwatch(void *socket, void *monitor) {
    zmq_socket_monitor(socket, NULL, 0);
    if (monitor)
        zmq_close(monitor);
}

/* 0 if there is none yet. */
static uint16_t next_event(void *monitor) {
    uint16_t event = 0;
    char address;
    if (zmq_poll(&(zmq_pollitem_t){monitor, .events = ZMQ_POLLIN}, 1, POLL_MS) > 0 &&
        zmq_recv(monitor, &event, sizeof event, ZMQ_DONTWAIT) >= 0)
        zmq_recv(monitor, &address, sizeof address, ZMQ_DONTWAIT);
    return event;
}

bool handshake_await(void *monitor, const char *endpoint, bool has_key, double seconds,
                     error *err) {
    unsigned broken = 0;
    for (double give_up_at = clock_seconds() + seconds; clock_seconds() < give_up_at;) {
        uint16_t event = next_event(monitor);
        if (event == ZMQ_EVENT_HANDSHAKE_SUCCEEDED)
            return true;
        if (event == ZMQ_EVENT_HANDSHAKE_FAILED_AUTH && has_key)
            return fail(err,
                        "the broker at %s does not allow our key; have the public key of "
                        "%s added to its list",
                        endpoint, ENV_KEY_FILE);
        broken += event == ZMQ_EVENT_DISCONNECTED;
        if (!event || (event == ZMQ_EVENT_DISCONNECTED && broken < MOST_BROKEN_HANDSHAKES))
            continue;
        return fail(err, "the broker at %s broke off the handshake; %s", endpoint,
                    has_key
                        ? "probably " ENV_BROKER_KEY " is not its public key, or it uses no keys"
                        : "it probably wants a key, so set " ENV_KEY_FILE " and " ENV_BROKER_KEY);
    }
    return fail(err,
                "no broker answered at %s within %g s; check the address, that the run has "
                "started, and that no firewall is in the way",
                endpoint, seconds);
}
