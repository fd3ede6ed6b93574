#include "broker/sockets/gate.h"

#include <errno.h>
#include <stdio.h>
#include <zmq.h>

#include "common/net/keys.h"

/* The frames of a request, as in ZeroMQ's RFC 27. */
enum { VERSION, REQUEST_ID, DOMAIN_NAME, ADDRESS, IDENTITY, MECHANISM, KEY, REQUEST_FRAMES };

typedef struct {
    char bytes[256];
    size_t size;
} part;

bool gate_open(gate *self, void *context, void *guarded, const Wits__Network *network, error *err) {
    *self = (gate){network, zmq_socket(context, ZMQ_REP)};
    if (self->socket)
        zmq_setsockopt(self->socket, ZMQ_LINGER, &(int){0}, sizeof(int));
    return (self->socket && zmq_bind(self->socket, "inproc://zeromq.zap.01") == 0 &&
            zmq_setsockopt(guarded, ZMQ_ZAP_DOMAIN, "wits", strlen("wits")) == 0 &&
            zmq_setsockopt(guarded, ZMQ_CURVE_SERVER, &(int){1}, sizeof(int)) == 0 &&
            zmq_setsockopt(guarded, ZMQ_CURVE_SECRETKEY, network->secret_key.data,
                           network->secret_key.len) == 0) ||
           fail(err, "cannot set up CURVE: %s", zmq_strerror(errno));
}

static bool receive_request(const gate *self, part request[REQUEST_FRAMES]) {
    int more = 1;
    for (size_t i = 0; more; i++) {
        part *next = &request[MIN(i, KEY)];
        int size = zmq_recv(self->socket, next->bytes, sizeof next->bytes - 1, ZMQ_DONTWAIT);
        if (size < 0)
            return false;
        next->size = MIN((size_t)size, sizeof next->bytes - 1);
        zmq_getsockopt(self->socket, ZMQ_RCVMORE, &more, &(size_t){sizeof more});
    }
    return true;
}

static uint32_t find_pass(const gate *self, const part *key) {
    for (uint32_t i = 0; i < self->network->n_passes; i++)
        if (key->size > 0 && slice_equal(wire_slice(self->network->passes[i]->key),
                                         (slice){(const uint8_t *)key->bytes, key->size}))
            return i;
    return NONE;
}

/* The pass's number becomes the User-Id of all that comes on the connection. */
static void reply(const gate *self, const part *request_id, uint32_t pass) {
    char user_id[16];
    snprintf(user_id, sizeof user_id, "%u", pass);
    slice frames[] = {text_slice("1.0"),
                      {(const uint8_t *)request_id->bytes, request_id->size},
                      text_slice(pass == NONE ? "400" : "200"),
                      text_slice(""),
                      text_slice(user_id),
                      text_slice("")};
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        zmq_send(self->socket, frames[i].bytes, frames[i].size,
                 i + 1 < COUNT_OF(frames) ? ZMQ_SNDMORE : 0);
}

bool gate_turn_away(gate *self, error *why) {
    while (self->socket) {
        part request[REQUEST_FRAMES] = {0};
        if (!receive_request(self, request))
            break;
        uint32_t pass = find_pass(self, &request[KEY]);
        reply(self, &request[REQUEST_ID], pass);
        if (pass != NONE)
            continue;
        char key[KEY_DIGITS + 1];
        key_to_hex((const uint8_t *)request[KEY].bytes, key);
        error_set(why, "the key %s, from %s, is not on the list", key, request[ADDRESS].bytes);
        return true;
    }
    return false;
}

bool gate_enrol(Wits__Network *network, arena *memory, slice key) {
    Wits__Pass *blank = NULL;
    size_t blanks = 0;
    for (size_t i = 0; i < network->n_passes; i++) {
        Wits__Pass *pass = network->passes[i];
        if (pass->worker && slice_equal(wire_slice(pass->key), key))
            return true;
        if (pass->worker && pass->key.len == 0 && blanks++ == 0)
            blank = pass;
    }
    if (blank)
        blank->key = wire_bytes(slice_copy(memory, key.bytes, key.size));
    for (size_t i = 0; blanks == 1 && i < network->n_passes; i++)
        if (network->passes[i]->enrols)
            network->passes[i]->key.len = 0;
    return blank != NULL;
}

const Wits__Pass *gate_pass_of(const gate *self, const char *user_id) {
    size_t index = user_id && *user_id ? strtoul(user_id, NULL, 10) : SIZE_MAX;
    return index < self->network->n_passes ? self->network->passes[index] : NULL;
}

void gate_close(gate *self) {
    if (self->socket)
        zmq_close(self->socket);
}
