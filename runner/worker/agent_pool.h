/* The agent processes on a worker's host: their socket, their lives and their output. All that the
 * broker must hear of them goes into the line. */
#pragma once

#include "broker/sockets/router.h"
#include "broker/workers/tunnel.h"
#include "runner/processes/clients.h"

typedef struct {
    const char *path; /* NULL for a ticket that was never here. */
    size_t sent;
} agent_pool_log;

typedef struct {
    tunnel *line;
    arena memory;
    char *folder;
    router *socket;
    client_setting setting;
    int lifeline[2];
    child_list children;
    VEC(agent_pool_log) logs; /* By ticket. */
    size_t next_to_tail;
    VEC(Wits__Start *) orders;
    size_t orders_done;
    bool was_crowded;
} agent_pool;

/* Call agent_pool_close in any case. */
bool agent_pool_open(agent_pool *self, tunnel *line, error *err);
void agent_pool_close(agent_pool *self);

void agent_pool_order(agent_pool *self, const Wits__Start *start);
static inline bool agent_pool_has_orders(const agent_pool *self) {
    return self->orders_done < self->orders.count;
}
static inline bool agent_pool_can_start(const agent_pool *self) {
    return agent_pool_has_orders(self) && clients_have_room(&self->children);
}
bool agent_pool_start_next(agent_pool *self, error *err);

void agent_pool_deliver(agent_pool *self, const Wits__Carried *carried);
/* Whether the line can take more frames. If not, the agents are left to wait. */
bool agent_pool_may_send(const agent_pool *self);
void agent_pool_forward_frames(agent_pool *self);

/* Reports deaths, lost connections, the load, and some of the new output. */
void agent_pool_do_chores(agent_pool *self);

/* Kills those that are left, and sends the last output. `trouble` tells of one that did not end
 * well, or is left alone. */
void agent_pool_disband(agent_pool *self, error *trouble);
