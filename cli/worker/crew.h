/* The agent processes on a worker's host: their socket, their lives and their output. All that the
 * broker must hear of them goes into the line. */
#pragma once

#include "broker/sockets/router.h"
#include "broker/workers/tunnel.h"
#include "cli/launch/clients.h"

typedef struct {
    const char *path; /* NULL for a ticket that was never here. */
    size_t sent;
} crew_log;

typedef struct {
    tunnel *line;
    arena memory;
    char *folder;
    router *socket;
    client_setting setting;
    int lifeline[2];
    child_list children;
    VEC(crew_log) logs; /* By ticket. */
    size_t next_to_tail;
    VEC(Wits__Start *) orders;
    size_t orders_done;
    bool was_crowded;
} crew;

/* Call crew_close in any case. */
bool crew_open(crew *self, tunnel *line, error *err);
void crew_close(crew *self);

void crew_order(crew *self, const Wits__Start *start);
static inline bool crew_has_orders(const crew *self) {
    return self->orders_done < self->orders.count;
}
static inline bool crew_can_start(const crew *self) {
    return crew_has_orders(self) && clients_have_room(&self->children);
}
bool crew_start_next(crew *self, error *err);

void crew_deliver(crew *self, const Wits__Carried *carried);
/* Whether the line can take more frames. If not, the agents are left to wait. */
bool crew_may_send(const crew *self);
void crew_forward_frames(crew *self);

/* Reports deaths, lost connections, the load, and some of the new output. */
void crew_do_chores(crew *self);

/* Kills those that are left, and sends the last output. `trouble` tells of one that did not end
 * well, or is left alone. */
void crew_disband(crew *self, error *trouble);
