/* A client's connection to the broker: the shell that the world and the C SDK share. */
#pragma once

#include "common/wire/wire.h"

/* How the launcher tells a child what it needs. A token on the command line would show in ps. */
#define ENV_BROKER "WITS_BROKER"
#define ENV_TOKEN "WITS_TOKEN"
#define ENV_KEY_FILE "WITS_KEY_FILE"     /* With the next, it turns CURVE on. */
#define ENV_BROKER_KEY "WITS_BROKER_KEY" /* The broker's public key, in hexadecimal. */
#define ENV_CONNECT_SECONDS "WITS_CONNECT_SECONDS"
#define ENV_KNOWLEDGE "WITS_KNOWLEDGE"
#define ENV_LIFELINE "WITS_LIFELINE"   /* A pipe's descriptor. It closes when the launcher dies. */
#define ENV_JITTER_US "WITS_JITTER_US" /* Delay each send by up to this, to test determinism. */

typedef struct broker_link broker_link;

/* Connects, says hello and waits to be welcomed. It fills in the hello's protocol and token. A NULL
 * endpoint is taken from the environment, as the token and the keys always are. The welcome lives
 * in `memory`. */
broker_link *link_open(const char *endpoint, Wits__Hello hello, arena *memory,
                       const Wits__Welcome **welcome, error *err);

bool link_send(broker_link *self, const Wits__ToBroker *frame, error *err);

/* Waits for the next frame, which lives in `memory`. NULL if the broker is gone. */
const Wits__FromBroker *link_receive(broker_link *self, arena *memory, error *err);

void link_close(broker_link *self);
