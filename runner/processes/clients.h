/* The world's process and the agents', as the launcher and a worker both start and stop them. */
#pragma once

#include "runner/processes/children.h"
#include "wits/worker.pb-c.h"

/* A child's role is the index of its ticket, or one of these. */
#define ROLE_BROKER (NONE - 1)
#define ROLE_WORLD (NONE - 2)
#define ROLE_CLUSTER (NONE - 3)

/* How soon to ask again whether there is room, or whether to go on waiting. */
enum { CLIENT_POLL_MS = 5 };

/* How long a program that speaks JSON may go on after its input, unless its deadline is longer. */
#define RELAY_EXIT_SECONDS 10.0
/* In the log of a relay, what that program did wrong follows this. */
#define RELAY_VERDICT ": its program "
#define FLUSHING_ADVICE "write a whole line for every turn, and then flush stdout"

typedef struct {
    const char *own_program, *endpoint;
    int lifeline;
    const char *loopback; /* The address for those that connect by TCP, if any do. */
} client_setting;

/* Ends any earlier process of the same role. */
void client_make_way(child_list *children, const Wits__Start *start);

/* Whether another can start without crowding those that have not arrived yet. */
bool clients_have_room(const child_list *children);

/* Makes the child `wits relay`, which starts the program that was there. */
void client_put_behind_relay(child_spec *spec, arena *memory, bool is_shared, double exit_seconds);

bool client_start(child_list *children, const client_setting *setting, const Wits__Start *start,
                  const char *log, error *err);
/* What the process of that role was called when it was ordered. */
const char *client_label(Wits__Start *const *orders, size_t count, uint32_t role);
Wits__Life client_life(const Wits__Start *start);
void client_settle(child_list *children, const Wits__Life *settled);

/* Borrows `how`. */
Wits__Death client_death(const child *dead, error *how);

/* The wait for clients to exit, once a run has ended well. */
typedef struct {
    uint32_t patience_ms; /* For users' programs that lie idle. 0 for no limit. */
    double began_at, checked_at, idle_seconds;
} exit_wait;

/* Forgets those that have died before, as the run has dealt with them. */
exit_wait clients_begin_exit(child_list *children, uint32_t patience_ms);
/* Whether to go on waiting. A user's program that is still at work is given an hour. */
bool clients_may_linger(const child_list *children, exit_wait *wait);
/* After children_end: a user's program that did not stop well, and how; or NULL. */
const child *clients_find_bad_stop(const child_list *children, error *how);
