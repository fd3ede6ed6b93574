#include "broker/sockets/router.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <zmq.h>

#include "broker/sockets/gate.h"
#include "broker/sockets/loopback.h"
#include "common/base/clock.h"
#include "common/base/limits.h"

#define DISCONNECTION_GRACE_SECONDS 0.5
#define SECONDS_TO_EXIT 3.0
enum { RECEIVE_TIMEOUT_MS = 50, LINGER_MS = 500, BACKLOG = 4096 };
/* With the hard limit on a frame, this bounds the memory that one peer can fill. Each time half as
 * many have been read, ZeroMQ wakes its thread to say so, so a lower mark costs speed. */
enum { QUEUED_FRAMES_PER_PEER = 16 };
/* More than a turn each for the most agents that a run can have. */
enum { MAX_UNREAD_FRAMES = 1 << 21 };
#define DEAD_HOST_SECONDS 30.0

typedef struct {
    slice address;
    double since;
} disconnection;

struct router {
    void *context, *socket, *monitor;
    char endpoint[256];
    const char *own_endpoint; /* The first. */
    loopback *port;
    zmq_msg_t address, frame;
    /* ZeroMQ tells of a lost connection by its descriptor only. */
    VEC(slice) address_by_descriptor;
    VEC(disconnection) disconnections;
    size_t reported;
    bool awaits_deaths;
    id_list closed; /* Descriptors whose last messages may still be in the queue. */
    known_sockets own_sockets;
    gate keys;
    size_t failed_handshakes, abandoned_handshakes;
    arena memory;
};

static bool is_loopback(const char *endpoint) {
    char host[INET6_ADDRSTRLEN] = "";
    char colon = '\0';
    struct in_addr v4;
    struct in6_addr v6;
    if (sscanf(endpoint, "tcp://[%45[0-9a-fA-F:]]%c", host, &colon) == 2)
        return colon == ':' && inet_pton(AF_INET6, host, &v6) == 1 && IN6_IS_ADDR_LOOPBACK(&v6);
    return sscanf(endpoint, "tcp://%15[0-9.]%c", host, &colon) == 2 && colon == ':' &&
           inet_pton(AF_INET, host, &v4) == 1 && ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET;
}

static bool check_endpoint(const char *endpoint, bool is_encrypted, error *err) {
    struct stat status;
    if (strncmp(endpoint, "ipc://", strlen("ipc://")) == 0) {
        /* ZeroMQ would replace the file, or take over another broker's clients. */
        return lstat(endpoint + strlen("ipc://"), &status) != 0 ||
               fail(err, "cannot listen on %s: that file exists; choose another path", endpoint);
    }
    if (strncmp(endpoint, "tcp://", strlen("tcp://")) != 0)
        return fail(err, "cannot listen on %s; write tcp://ADDRESS:PORT or ipc://PATH", endpoint);
    if (is_encrypted || is_loopback(endpoint))
        return true;
    return fail(err,
                "cannot listen on %s: without keys, the connection is not encrypted; give --key "
                "and --allow, or use tcp://127.0.0.1:PORT",
                endpoint);
}

static bool explain_bind(const char *endpoint, error *err) {
    return fail(err, "cannot listen on %s: %s; %s", endpoint, zmq_strerror(errno),
                errno == EADDRINUSE ? "choose another port"
                                    : "give an address of this host, or *, and a port");
}

bool router_try_endpoint(const char *endpoint, bool is_encrypted, error *err) {
    if (!check_endpoint(endpoint, is_encrypted, err))
        return false;
    if (strncmp(endpoint, "tcp://", strlen("tcp://")) != 0)
        return true;
    void *context = zmq_ctx_new();
    /* A router would greet a client who came early, and tell it that there are no keys. */
    void *socket = zmq_socket(context, ZMQ_STREAM);
    connection_choose_family(socket, endpoint);
    bool is_free = zmq_bind(socket, endpoint) == 0 || explain_bind(endpoint, err);
    zmq_close(socket);
    zmq_ctx_term(context);
    return is_free;
}

static void set_option(void *socket, int option, int value) {
    zmq_setsockopt(socket, option, &value, sizeof value);
}

static bool bind_to(router *self, const char *endpoint, error *err) {
    connection_choose_family(self->socket, endpoint);
    if (zmq_bind(self->socket, endpoint) != 0)
        return explain_bind(endpoint, err);
    zmq_getsockopt(self->socket, ZMQ_LAST_ENDPOINT, self->endpoint,
                   &(size_t){sizeof self->endpoint});
    return true;
}

static bool start_listening(router *self, const char *endpoint, error *err) {
    self->context = zmq_ctx_new();
    self->socket = self->context ? zmq_socket(self->context, ZMQ_ROUTER) : NULL;
    self->monitor = self->socket ? zmq_socket(self->context, ZMQ_PAIR) : NULL;
    if (!self->monitor)
        return fail(err, "cannot make a socket: %s", zmq_strerror(errno));
    set_option(self->socket, ZMQ_ROUTER_MANDATORY, 1);
    set_option(self->socket, ZMQ_RCVTIMEO, RECEIVE_TIMEOUT_MS);
    set_option(self->socket, ZMQ_RCVHWM, QUEUED_FRAMES_PER_PEER);
    set_option(self->socket, ZMQ_SNDHWM, MAX_UNREAD_FRAMES);
    connection_notice_dead_hosts(self->socket, DEAD_HOST_SECONDS);
    set_option(self->socket, ZMQ_LINGER, LINGER_MS);
    set_option(self->socket, ZMQ_BACKLOG, BACKLOG);
    zmq_setsockopt(self->socket, ZMQ_MAXMSGSIZE, &(int64_t){FRAME_HARD_LIMIT_BYTES},
                   sizeof(int64_t));
    set_option(self->monitor, ZMQ_RCVHWM, 0); /* A full monitor would block ZeroMQ's own thread. */
    zmq_socket_monitor(self->socket, "inproc://monitor",
                       ZMQ_EVENT_DISCONNECTED | ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL |
                           ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL);
    zmq_connect(self->monitor, "inproc://monitor");
    return bind_to(self, endpoint, err);
}

router *router_open(const char *endpoint, error *err) {
    router *self = memory_new(1, sizeof *self);
    self->own_endpoint = arena_text(&self->memory, endpoint);
    zmq_msg_init(&self->address);
    zmq_msg_init(&self->frame);
    if (check_endpoint(endpoint, false, err) && start_listening(self, endpoint, err))
        return self;
    router_close(self);
    return NULL;
}

/* A listener takes the options that the socket has when it binds. */
bool router_join_network(router *self, const Wits__Network *network, error *err) {
    bool is_encrypted = network->secret_key.len > 0;
    return check_endpoint(network->endpoint, is_encrypted, err) &&
           (!is_encrypted || gate_open(&self->keys, self->context, self->socket, network, err)) &&
           bind_to(self, network->endpoint, err);
}

const char *router_loopback(router *self, error *err) {
    if (!self->port)
        self->port = loopback_open(self->own_endpoint, err);
    return self->port ? loopback_endpoint(self->port) : NULL;
}

void *router_socket(const router *self) {
    return self->socket;
}

const char *router_endpoint(const router *self) {
    return self->endpoint;
}

static slice contents(zmq_msg_t *message) {
    return (slice){zmq_msg_data(message), zmq_msg_size(message)};
}

bool router_receive(router *self, bool wait, broker_event *event) {
    if (self->closed.count > 0 &&
        zmq_poll(&(zmq_pollitem_t){self->socket, .events = ZMQ_POLLIN}, 1, 0) == 0)
        self->closed.count = 0;
    if (zmq_msg_recv(&self->address, self->socket, wait ? 0 : ZMQ_DONTWAIT) < 0)
        return false;
    size_t frames = 0;
    for (bool more = true; more;) {
        if (zmq_msg_recv(&self->frame, self->socket, 0) >= 0) {
            frames++;
            more = zmq_msg_more(&self->frame);
        } else if (errno != EINTR) {
            return false;
        }
    }
    *event = (broker_event){frames == 1 ? BROKER_FRAME : BROKER_MANY_FRAMES,
                            contents(&self->address), .frame = contents(&self->frame)};
    if (self->keys.socket)
        event->pass = gate_pass_of(&self->keys, zmq_msg_gets(&self->frame, "User-Id"));
    return true;
}

static void read_monitor(router *self) {
    /* The event's number, then the descriptor. */
    uint8_t notice[sizeof(uint16_t) + sizeof(uint32_t)];
    while (zmq_recv(self->monitor, notice, sizeof notice, ZMQ_DONTWAIT) >= 0) {
        uint16_t kind;
        uint32_t descriptor;
        memcpy(&kind, notice, sizeof kind);
        memcpy(&descriptor, notice + sizeof(uint16_t), sizeof descriptor);
        char transport[sizeof "tcp"] = "";
        zmq_recv(self->monitor, transport, strlen("tcp"), ZMQ_DONTWAIT);
        self->failed_handshakes += kind == ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL;
        /* A client without a key may see the mismatch first, and hang up. Over ipc, it is rather
         * one of our own that died. */
        self->abandoned_handshakes += kind == ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL &&
                                      self->keys.socket && strcmp(transport, "tcp") == 0;
        if (kind == ZMQ_EVENT_DISCONNECTED)
            vec_push(&self->closed, descriptor);
        slice *address =
            kind == ZMQ_EVENT_DISCONNECTED && descriptor < self->address_by_descriptor.count
                ? &self->address_by_descriptor.items[descriptor]
                : NULL;
        if (address && address->bytes) {
            vec_push(&self->disconnections, (disconnection){*address, clock_seconds()});
            *address = (slice){0};
        }
    }
}

bool router_take_stranger(router *self, error *why) {
    if (gate_turn_away(&self->keys, why))
        return true;
    if (self->abandoned_handshakes > 0) {
        self->abandoned_handshakes--;
        error_set(why, "it hung up during the handshake, probably as it has no key");
        return true;
    }
    if (self->failed_handshakes == 0)
        return false;
    self->failed_handshakes--;
    error_set(why, "its handshake failed, as %s",
              self->keys.socket ? "it has no key, or the wrong public key for this broker"
                                : "it came with a key, and this broker has none");
    return true;
}

peer_user router_sender_user(router *self) {
    int descriptor = zmq_msg_get(&self->frame, ZMQ_SRCFD);
    peer_user user = connection_peer_user(descriptor, &self->own_sockets);
    read_monitor(self); /* The descriptor may be another connection's by now. */
    return id_list_has(&self->closed, (uint32_t)descriptor) ? PEER_UNKNOWN : user;
}

void router_watch_sender(router *self) {
    read_monitor(self); /* The descriptor may have been another connection's a moment ago. */
    int descriptor = zmq_msg_get(&self->frame, ZMQ_SRCFD);
    if (descriptor < 0)
        return;
    slice address = contents(&self->address);
    address.bytes = arena_copy(&self->memory, address.bytes, address.size);
    /* A client that names its own address has the same one after a restart. */
    for (size_t i = self->reported; i < self->disconnections.count; i++)
        if (slice_equal(self->disconnections.items[i].address, address))
            self->disconnections.items[i].address = (slice){0};
    vec_extend(&self->address_by_descriptor, (size_t)descriptor + 1);
    self->address_by_descriptor.items[descriptor] = address;
}

void router_await_deaths(router *self) {
    self->awaits_deaths = true;
}

bool router_take_disconnection(router *self, slice *address) {
    read_monitor(self);
    if (self->reported == self->disconnections.count)
        return false;
    const disconnection *oldest = &self->disconnections.items[self->reported];
    if (clock_seconds() - oldest->since <
        (self->awaits_deaths ? SECONDS_TO_EXIT : DISCONNECTION_GRACE_SECONDS))
        return false;
    *address = oldest->address;
    self->reported++;
    return true;
}

static bool send_part(router *self, slice part, int flags) {
    while (zmq_send(self->socket, part.bytes, part.size, flags | ZMQ_DONTWAIT) < 0)
        if (errno != EINTR)
            return false;
    return true;
}

bool router_send(router *self, slice address, slice frame) {
    return (send_part(self, address, ZMQ_SNDMORE) && send_part(self, frame, 0)) ||
           errno == EHOSTUNREACH;
}

void router_close(router *self) {
    if (!self)
        return;
    zmq_msg_close(&self->address);
    zmq_msg_close(&self->frame);
    if (self->monitor) {
        zmq_socket_monitor(self->socket, NULL, 0);
        zmq_close(self->monitor);
    }
    if (self->socket)
        zmq_close(self->socket);
    gate_close(&self->keys);
    if (self->context)
        zmq_ctx_term(self->context);
    loopback_close(self->port);
    vec_free(&self->address_by_descriptor);
    vec_free(&self->disconnections);
    vec_free(&self->closed);
    vec_free(&self->own_sockets);
    arena_free(&self->memory);
    free(self);
}
