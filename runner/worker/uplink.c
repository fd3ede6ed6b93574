#include "runner/worker/uplink.h"

#include <errno.h>
#include <sys/random.h>
#include <zmq.h>

#include "common/base/clock.h"
#include "common/net/handshake.h"

/* A longer gap means that this process was stopped, which is not the broker's fault. */
#define LONGEST_COUNTED_GAP_SECONDS 0.5
#define LAST_WORDS_SECONDS 2.0
/* TCP doubles its pause after each try, so it would outlast a partition by as much again. A
 * connection that is stuck for this long is dropped, and ZeroMQ makes a new one. */
enum { STUCK_MS = 2000 };

static bool connect_as(uplink *self, const key_pair *own, const uplink_options *options,
                       error *err) {
    if (self->socket)
        zmq_close(self->socket);
    self->socket = self->context ? zmq_socket(self->context, ZMQ_DEALER) : NULL;
    if (!self->socket)
        return fail(err, "cannot make a socket: %s", zmq_strerror(errno));
    zmq_setsockopt(self->socket, ZMQ_LINGER, &(int){0}, sizeof(int));
    zmq_setsockopt(self->socket, ZMQ_TCP_MAXRT, &(int){STUCK_MS}, sizeof(int));
    zmq_setsockopt(self->socket, ZMQ_CONNECT_TIMEOUT, &(int){STUCK_MS}, sizeof(int));
    connection_choose_family(self->socket, options->endpoint);
    if (options->has_key && !key_secure_client(self->socket, own, options->broker_key, err))
        return false;
    void *monitor = handshake_watch(self->context, self->socket, err);
    if (!monitor)
        return false;
    bool connected = zmq_connect(self->socket, options->endpoint) == 0
                         ? handshake_await(monitor, options->endpoint, options->has_key,
                                           options->wait_seconds, err)
                         : fail(err, "cannot connect to %s: %s; write tcp://HOST:PORT",
                                options->endpoint, zmq_strerror(errno));
    handshake_unwatch(self->socket, monitor);
    self->checked_at = clock_seconds();
    return connected;
}

/* The launch key may have been read on its way here. The worker's own never leaves this process. */
static bool enrol(uplink *self, const uplink_options *options, error *err) {
    key_pair own;
    if (!key_pair_make(&own, err))
        return false;
    envelope_write_enrolment((slice){own.public_key, KEY_BYTES}, &self->encoded);
    while (!self->has_heard) {
        zmq_send(self->socket, self->encoded.items, self->encoded.count, ZMQ_DONTWAIT);
        zmq_poll(&(zmq_pollitem_t){self->socket, .events = ZMQ_POLLIN}, 1, STUCK_MS / 4);
        if (!uplink_receive(self, NULL, NULL, err))
            return false;
    }
    return connect_as(self, &own, options, err);
}

bool uplink_open(uplink *self, const uplink_options *options, error *err) {
    *self = (uplink){zmq_ctx_new(), .endpoint = options->endpoint,
                     .patience_seconds = options->wait_seconds, .has_key = options->has_key};
    if (getentropy(self->id, sizeof self->id) != 0)
        return fail(err, "cannot make an id: %s", strerror(errno));
    return connect_as(self, &options->own_key, options, err) &&
           (!options->is_launched || enrol(self, options, err));
}

static bool take_envelope(uplink *self, zmq_msg_t *message, parcel_taker *take, void *context,
                          error *err) {
    arena_reset(&self->memory);
    slice frame = {zmq_msg_data(message), zmq_msg_size(message)};
    const Wits__Envelope *envelope = envelope_read(&self->memory, frame, "the broker", err);
    self->has_heard = envelope && !*envelope->refusal;
    if (!self->has_heard)
        return envelope ? fail(err, "the broker refused this worker: %s", envelope->refusal)
                        : false;
    /* A worker runs whatever its broker names, so it must know whose that is. */
    peer_user user =
        self->has_key ? PEER_THIS_USER
                      : connection_peer_user(zmq_msg_get(message, ZMQ_SRCFD), &self->own_sockets);
    if (user == PEER_OTHER_USER)
        return fail(err, "the broker at %s is another user's; to work for it, use keys",
                    self->endpoint);
    if (user == PEER_UNKNOWN)
        return true;
    self->silent_seconds = 0;
    for (size_t i = tunnel_take(&self->line, envelope); take && i < envelope->n_parcels; i++) {
        const Wits__Parcel *parcel =
            wire_decode(&self->memory, parcel, wire_slice(envelope->parcels[i]));
        if (!parcel)
            return fail(err, "the broker sent something malformed");
        if (!take(context, parcel, err))
            return false;
    }
    return true;
}

bool uplink_receive(uplink *self, parcel_taker *take, void *context, error *err) {
    double now = clock_seconds();
    self->silent_seconds += MIN(now - self->checked_at, LONGEST_COUNTED_GAP_SECONDS);
    self->checked_at = now;
    zmq_msg_t message;
    zmq_msg_init(&message);
    bool well = true;
    while (well && zmq_msg_recv(&message, self->socket, ZMQ_DONTWAIT) >= 0)
        well = take_envelope(self, &message, take, context, err);
    zmq_msg_close(&message);
    if (!well || self->silent_seconds < self->patience_seconds)
        return well;
    self->has_heard = false;
    return fail(
        err, "the broker at %s has been silent for %g s; its run has died, or the network is down",
        self->endpoint, self->patience_seconds);
}

/* An envelope that finds the queue full is lost, like any other that the tunnel makes up for. */
void uplink_flush(uplink *self) {
    double now = clock_seconds();
    while (tunnel_has_news(&self->line) || now - self->pulsed_at >= TUNNEL_PULSE_MS / 1000.0) {
        tunnel_write(&self->line, (slice){self->id, sizeof self->id}, &self->encoded);
        zmq_send(self->socket, self->encoded.items, self->encoded.count, ZMQ_DONTWAIT);
        self->pulsed_at = now;
    }
}

void uplink_close(uplink *self) {
    double give_up_at = clock_seconds() + LAST_WORDS_SECONDS;
    while (self->has_heard && self->line.kept.count > 0 && clock_seconds() < give_up_at) {
        uplink_flush(self);
        zmq_poll(&(zmq_pollitem_t){self->socket, .events = ZMQ_POLLIN}, 1, TUNNEL_PULSE_MS);
        uplink_receive(self, NULL, NULL, &(error){{0}});
    }
    if (self->socket)
        zmq_close(self->socket);
    if (self->context)
        zmq_ctx_term(self->context);
    tunnel_free(&self->line);
    vec_free(&self->encoded);
    vec_free(&self->own_sockets);
    arena_free(&self->memory);
}
