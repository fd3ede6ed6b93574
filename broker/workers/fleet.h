/* The broker's workers. It briefs them, shares the agents' processes out among them, and passes
 * their frames on, so that to the core an agent on a worker is a peer like any other. */
#pragma once

#include "broker/sockets/router.h"

typedef struct fleet fleet;

typedef struct {
    void *context;
    void (*handle)(void *context, const broker_event *event); /* May call back into the fleet. */
    void (*tell_user)(void *context, const char *news);
    void (*show_last_words)(void *context, const char *log);
    void (*tell_of_bad_stop)(void *context, const char *trouble);
} fleet_owner;

/* Borrows the plan and the socket. */
fleet *fleet_new(const Wits__Plan *plan, router *socket, fleet_owner owner);
void fleet_destroy(fleet *self);

/* Takes a frame that is an envelope. Who sent it matters only if the run has no keys. */
void fleet_take(fleet *self, const broker_event *event, peer_user user);
/* Returns false if the address is no worker's. */
bool fleet_carry(fleet *self, slice address, slice frame);

/* On the worker that has it, or else on the one with the fewest agents, once all have come. */
void fleet_start(fleet *self, const Wits__Start *start);
void fleet_settle(fleet *self, Wits__Life *settled);

/* Sends what has gathered. */
void fleet_flush(fleet *self);
void fleet_pass_time(fleet *self, uint32_t elapsed_ms);

/* While it is not, an agent's silence may be the network's fault. */
bool fleet_is_steady(const fleet *self);
uint32_t fleet_size(const fleet *self);
bool fleet_has_mustered(const fleet *self);
/* Replaces the event's load with that of any worker that is more crowded. */
void fleet_add_load(const fleet *self, broker_event *event);

/* The fleet's size falls as workers say farewell. */
void fleet_dismiss(fleet *self, const Wits__Closing *closing);
/* Stops waiting for the rest. */
void fleet_abandon(fleet *self);
