/* A worker's connection to its broker. It mends itself for as long as the broker is not silent for
 * too long. */
#pragma once

#include "broker/workers/tunnel.h"
#include "common/net/connection.h"
#include "common/net/keys.h"

typedef struct {
    const char *endpoint;
    bool has_key;
    bool is_launched; /* The key then serves only to name one of its own. */
    key_pair own_key;
    uint8_t broker_key[KEY_BYTES];
    double wait_seconds;
} uplink_options;

typedef struct {
    void *context, *socket;
    const char *endpoint;
    uint8_t id[WORKER_ID_BYTES];
    tunnel line;
    buffer encoded;
    arena memory;
    double patience_seconds, silent_seconds, checked_at, pulsed_at;
    bool has_heard, has_key;
    known_sockets own_sockets;
} uplink;

typedef bool parcel_taker(void *context, const Wits__Parcel *parcel, error *err);

/* Call uplink_close in any case. */
bool uplink_open(uplink *self, const uplink_options *options, error *err);

/* Hands over all that has come. Fails if the broker has refused this worker, or seems to be gone.
 */
bool uplink_receive(uplink *self, parcel_taker *take, void *context, error *err);

/* Sends what has been put into the line, or a pulse if one is due. */
void uplink_flush(uplink *self);

/* Waits a little for the broker to acknowledge the last parcels. */
void uplink_close(uplink *self);
