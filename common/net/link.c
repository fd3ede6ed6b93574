#include "common/net/link.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <unistd.h>
#include <zmq.h>

#include "common/base/c_locale.h"
#include "common/base/clock.h"
#include "common/base/random.h"
#include "common/net/connection.h"
#include "common/net/handshake.h"
#include "common/net/keys.h"

enum { CONNECT_SECONDS = 30, CHECK_INTERVAL_MS = 200, LINGER_MS = 200, QUEUED_FRAMES = 16 };

struct broker_link {
    void *context, *socket;
    void *monitor; /* Kept only without a lifeline, to learn of the broker's death. */
    double patience_seconds;
    double give_up_at; /* Only while waiting for the welcome. */
    buffer encoded;
    uint64_t jitter_us;
    random_stream jitter;
};

/* A thread of its own, so that even an agent stuck in its own code ends with the launcher. */
static void *watch_lifeline(void *descriptor) {
    /* Not read: all of a run's processes share the pipe, and one may have made it non-blocking. */
    struct pollfd pipe_end = {.fd = *(int *)descriptor};
    while (poll(&pipe_end, 1, -1) < 0 && errno == EINTR)
        continue;
    if (pipe_end.revents & POLLHUP)
        _exit(1);
    return NULL; /* A wrapper script closed the descriptor. */
}

static bool hold_lifeline(void) {
    static int descriptor;
    const char *number = getenv(ENV_LIFELINE);
    if (!number)
        return false;
    descriptor = (int)strtol(number, NULL, 10);
    pthread_t watcher;
    return pthread_create(&watcher, NULL, watch_lifeline, &descriptor) == 0 &&
           pthread_detach(watcher) == 0;
}

/* NULL if it is empty, too. */
static const char *from_environment(const char *variable) {
    const char *value = getenv(variable);
    return value && *value ? value : NULL;
}

static bool use_keys(broker_link *self, error *err) {
    key_pair own;
    uint8_t broker_key[KEY_BYTES];
    const char *faulty = !key_pair_read(getenv(ENV_KEY_FILE), &own, err)          ? ENV_KEY_FILE
                         : !key_from_hex(getenv(ENV_BROKER_KEY), broker_key, err) ? ENV_BROKER_KEY
                                                                                  : NULL;
    if (faulty)
        error_prefix(err, "%s: ", faulty);
    return !faulty && key_secure_client(self->socket, &own, broker_key, err);
}

static bool read_patience(broker_link *self, error *err) {
    const char *text = from_environment(ENV_CONNECT_SECONDS);
    char *end = NULL;
    self->patience_seconds = text ? strtod_l(text, &end, c_locale()) : CONNECT_SECONDS;
    return !text || (!*end && self->patience_seconds > 0) ||
           fail(err, "%s must be a number above 0", ENV_CONNECT_SECONDS);
}

static bool connect_socket(broker_link *self, const char *endpoint, bool has_key, error *err) {
    self->context = zmq_ctx_new();
    self->socket = self->context ? zmq_socket(self->context, ZMQ_DEALER) : NULL;
    if (!self->socket)
        return fail(err, "cannot make a socket: %s", zmq_strerror(errno));
    zmq_setsockopt(self->socket, ZMQ_LINGER, &(int){LINGER_MS}, sizeof(int));
    zmq_setsockopt(self->socket, ZMQ_RCVTIMEO, &(int){CHECK_INTERVAL_MS}, sizeof(int));
    connection_choose_family(self->socket, endpoint);
    connection_notice_dead_hosts(self->socket, self->patience_seconds);
    bool launched = hold_lifeline();
    if (launched) /* Or a snapshot would queue up whole. Only a lifeline ends a wait to send. */
        zmq_setsockopt(self->socket, ZMQ_SNDHWM, &(int){QUEUED_FRAMES}, sizeof(int));
    if (has_key && !use_keys(self, err))
        return false;
    self->monitor = handshake_watch(self->context, self->socket, err);
    if (!self->monitor)
        return false;
    if (zmq_connect(self->socket, endpoint) != 0)
        return fail(err, "cannot connect to %s: %s; use the address that the broker printed",
                    endpoint, zmq_strerror(errno));
    if (!handshake_await(self->monitor, endpoint, has_key, self->patience_seconds, err))
        return false;
    if (launched) {
        handshake_unwatch(self->socket, self->monitor);
        self->monitor = NULL;
    }
    return true;
}

static bool be_admitted(broker_link *self, Wits__Hello hello, arena *memory,
                        const Wits__Welcome **welcome, error *err) {
    if (!link_send(self, TO_BROKER(HELLO, hello, &hello), err))
        return false;

    self->give_up_at = clock_seconds() + self->patience_seconds;
    const Wits__FromBroker *reply = link_receive(self, memory, err);
    self->give_up_at = 0;
    if (!reply)
        return false;
    if (reply->kind_case == WITS__FROM_BROKER__KIND_REFUSAL)
        return fail(err, "the broker refused us: %s", reply->refusal->detail);
    if (reply->kind_case != WITS__FROM_BROKER__KIND_WELCOME)
        return fail(err, "the broker sent no welcome");
    *welcome = reply->welcome;
    if (!self->monitor) /* Nothing is left to check now and then, so a quiet process never wakes. */
        zmq_setsockopt(self->socket, ZMQ_RCVTIMEO, &(int){-1}, sizeof(int));
    return true;
}

broker_link *link_open(const char *endpoint, Wits__Hello hello, arena *memory,
                       const Wits__Welcome **welcome, error *err) {
    endpoint = endpoint ? endpoint : getenv(ENV_BROKER);
    bool has_key = from_environment(ENV_KEY_FILE) != NULL;
    if (has_key != (from_environment(ENV_BROKER_KEY) != NULL)) {
        error_set(err, "%s is set but %s is not; set both to use keys, or neither",
                  has_key ? ENV_KEY_FILE : ENV_BROKER_KEY, has_key ? ENV_BROKER_KEY : ENV_KEY_FILE);
        return NULL;
    }
    const char *token = getenv(ENV_TOKEN);
    if (!token && has_key)
        token = ""; /* The key is tied to its seats. */
    if (!endpoint || !token) {
        error_set(err, "%s is not set; start this through `wits run`, or as `wits broker` says",
                  endpoint ? ENV_TOKEN : ENV_BROKER);
        return NULL;
    }
    broker_link *self = memory_new(1, sizeof *self);
    const char *jitter_us = getenv(ENV_JITTER_US);
    self->jitter_us = jitter_us ? strtoull(jitter_us, NULL, 10) : 0;
    self->jitter = random_for(0, token);
    hello.protocol = WITS__PROTOCOL__PROTOCOL_VERSION;
    hello.token = wire_text(token);
    if (read_patience(self, err) && connect_socket(self, endpoint, has_key, err) &&
        be_admitted(self, hello, memory, welcome, err))
        return self;
    link_close(self);
    return NULL;
}

bool link_send(broker_link *self, const Wits__ToBroker *frame, error *err) {
    if (self->jitter_us)
        usleep((useconds_t)random_below(&self->jitter, self->jitter_us));
    vec_clear(&self->encoded);
    wire_encode(&self->encoded, &frame->base);
    while (zmq_send(self->socket, self->encoded.items, self->encoded.count, 0) < 0)
        if (errno != EINTR)
            return fail(err, "cannot send to the broker: %s", zmq_strerror(errno));
    return true;
}

/* Decides, after a receive has failed, whether to try again. */
static bool worth_waiting(broker_link *self, error *err) {
    if (errno != EINTR && errno != EAGAIN)
        return fail(err, "cannot receive from the broker: %s", zmq_strerror(errno));
    char event;
    if (self->monitor && zmq_recv(self->monitor, &event, 1, ZMQ_DONTWAIT) >= 0)
        return fail(err, "the broker has gone");
    if (self->give_up_at > 0 && clock_seconds() > self->give_up_at)
        return fail(err,
                    "the broker took the connection but sent no welcome within %g s; check "
                    "that the address is that of a run, and that the run is not stopped",
                    self->patience_seconds);
    return true;
}

const Wits__FromBroker *link_receive(broker_link *self, arena *memory, error *err) {
    zmq_msg_t message;
    zmq_msg_init(&message);
    int size;
    do
        size = zmq_msg_recv(&message, self->socket, 0);
    while (size < 0 && worth_waiting(self, err));
    const Wits__FromBroker *frame = NULL;
    if (size >= 0) {
        slice bytes = {zmq_msg_data(&message), zmq_msg_size(&message)};
        frame = wire_decode(memory, from_broker, bytes);
        if (!frame)
            error_set(err, "the broker sent a frame that is not Wits's protocol");
    }
    zmq_msg_close(&message);
    return frame;
}

void link_close(broker_link *self) {
    if (!self)
        return;
    if (self->monitor)
        handshake_unwatch(self->socket, self->monitor);
    if (self->socket)
        zmq_close(self->socket);
    if (self->context)
        zmq_ctx_term(self->context);
    vec_free(&self->encoded);
    free(self);
}
