/* The broker's workers. It briefs them, shares the agents' processes out among them, and passes
 * their frames on, so that to the core an agent on a worker is a peer like any other. */
#pragma once

#include "broker/sockets/router.h"

typedef struct worker_pool worker_pool;

typedef struct {
    void *context;
    void (*handle)(void *context,
                   const broker_event *event); /* May call back into the worker pool. */
    void (*tell_user)(void *context, const char *news);
    void (*show_last_words)(void *context, const char *log);
    void (*tell_of_bad_stop)(void *context, const char *trouble);
} worker_pool_owner;

/* Borrows the plan and the socket. */
worker_pool *worker_pool_new(const Wits__Plan *plan, router *socket, worker_pool_owner owner);
void worker_pool_destroy(worker_pool *self);

/* Takes a frame that is an envelope. Who sent it matters only if the run has no keys. */
void worker_pool_take(worker_pool *self, const broker_event *event, peer_user user);
/* Returns false if the address is no worker's. */
bool worker_pool_carry(worker_pool *self, slice address, slice frame);

/* On the worker that has it, or else on the one with the fewest agents, once all have come. */
void worker_pool_start(worker_pool *self, const Wits__Start *start);
void worker_pool_settle(worker_pool *self, Wits__Life *settled);

/* Sends what has gathered. */
void worker_pool_flush(worker_pool *self);
void worker_pool_pass_time(worker_pool *self, uint32_t elapsed_ms);

/* While it is not, an agent's silence may be the network's fault. */
bool worker_pool_is_steady(const worker_pool *self);
uint32_t worker_pool_size(const worker_pool *self);
bool worker_pool_has_mustered(const worker_pool *self);
/* Replaces the event's load with that of any worker that is more crowded. */
void worker_pool_add_load(const worker_pool *self, broker_event *event);

/* The worker pool's size falls as workers say farewell. */
void worker_pool_dismiss(worker_pool *self, const Wits__Closing *closing);
/* Stops waiting for the rest. */
void worker_pool_abandon(worker_pool *self);
