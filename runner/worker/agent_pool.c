#include "runner/worker/agent_pool.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/machine.h"
#include "runner/processes/sockets.h"

/* Every agent's answer waits behind what is in the line, so one that floods must not fill it. */
#define MAX_UNACKNOWLEDGED_BYTES (32 * MIB)
enum { MAX_UNACKNOWLEDGED_PARCELS = 4 * TUNNEL_PARCELS_PER_RECEIPT };
/* Of each log, at one time. Any more is skipped, so that output cannot hold the run up. */
#define MAX_OUTPUT_BYTES (4 * MIB)
enum { MOST_TICKETS = 10000000 }; /* The newborn may get one each. */
enum { LOGS_PER_CHORE = 16, FRAMES_AT_A_TIME = 1024, HELLO_TAG = 0x0a };

bool agent_pool_open(agent_pool *self, tunnel *line, error *err) {
    *self = (agent_pool){line, .lifeline = {-1, -1}};
    char *endpoint;
    if (!socket_folder_make(&self->memory, &self->folder, &endpoint, err))
        return false;
    if (pipe2(self->lifeline, O_CLOEXEC) != 0)
        return fail(err, "cannot make a pipe: %s", strerror(errno));
    self->setting = (client_setting){own_program(&self->memory), endpoint, self->lifeline[0]};
    self->socket = router_open(endpoint, err);
    if (self->socket)
        router_await_deaths(self->socket);
    return self->socket != NULL;
}

void agent_pool_close(agent_pool *self) {
    children_end(&self->children, 0);
    router_close(self->socket);
    for (size_t i = 0; i < COUNT_OF(self->lifeline); i++)
        if (self->lifeline[i] >= 0)
            close(self->lifeline[i]);
    vec_each (log, &self->logs)
        if (log->path)
            unlink(log->path);
    if (self->folder)
        socket_folder_remove(&self->memory, self->folder);
    vec_free(&self->children);
    vec_free(&self->logs);
    vec_free(&self->orders);
    arena_free(&self->memory);
}

void agent_pool_order(agent_pool *self, const Wits__Start *start) {
    if (!start->program || start->world || start->ticket >= MOST_TICKETS)
        return;
    client_make_way(&self->children, start);
    vec_push(&self->orders, wire_copy(&self->memory, &start->base));
}

bool agent_pool_start_next(agent_pool *self, error *err) {
    Wits__Start *start = self->orders.items[self->orders_done++];
    vec_extend(&self->logs, (size_t)start->ticket + 1);
    agent_pool_log *log = &self->logs.items[start->ticket];
    if (!log->path)
        log->path = arena_format(&self->memory, "%s/%u.log", self->folder, start->ticket);
    if (access(start->program->folder, X_OK) != 0)
        start->program->folder = wire_text("."); /* This host keeps the program elsewhere. */
    Wits__Life life = client_life(start);
    tunnel_put(self->line, PARCEL(LAUNCHED, launched, &life));
    size_t running = 1;
    vec_each (each, &self->children)
        running += each->pid != 0;
    if (start->program->connects_by_tcp &&
        !(self->setting.loopback = router_loopback(self->socket, err)))
        return false;
    return children_check_descriptors(running * (self->setting.loopback ? DESCRIPTORS_BY_TCP : 1),
                                      err) &&
           client_start(&self->children, &self->setting, start, log->path, err);
}

static void report_disconnection(agent_pool *self, slice address) {
    Wits__Carried carried = WITS__CARRIED__INIT;
    carried.address = wire_bytes(address);
    carried.disconnected = true;
    tunnel_put(self->line, PARCEL(CARRIED, carried, &carried));
}

void agent_pool_deliver(agent_pool *self, const Wits__Carried *carried) {
    if (!router_send(self->socket, wire_slice(carried->address), wire_slice(carried->frame)))
        report_disconnection(self, wire_slice(carried->address));
}

bool agent_pool_may_send(const agent_pool *self) {
    return self->line->kept_bytes < MAX_UNACKNOWLEDGED_BYTES &&
           self->line->kept.count < MAX_UNACKNOWLEDGED_PARCELS;
}

void agent_pool_forward_frames(agent_pool *self) {
    broker_event event;
    for (size_t i = 0; i < FRAMES_AT_A_TIME && agent_pool_may_send(self) &&
                       router_receive(self->socket, false, &event);
         i++) {
        Wits__Carried carried = WITS__CARRIED__INIT;
        carried.address = wire_bytes(event.address);
        carried.many_frames = event.kind == BROKER_MANY_FRAMES;
        if (event.frame.size > FRAME_SOFT_LIMIT_BYTES)
            carried.oversized = event.frame.size;
        else
            carried.frame = wire_bytes(event.frame);
        if (event.frame.size > 0 && event.frame.bytes[0] == HELLO_TAG)
            router_watch_sender(self->socket);
        tunnel_put(self->line, PARCEL(CARRIED, carried, &carried));
    }
}

static void send_output(agent_pool *self, uint32_t ticket) {
    agent_pool_log *log = &self->logs.items[ticket];
    int file = log->path ? open(log->path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    size_t end = (size_t)MAX(lseek(file, 0, SEEK_END), (off_t)log->sent);
    size_t size = MIN(end - log->sent, MAX_OUTPUT_BYTES);
    buffer text = {0};
    if (size < end - log->sent)
        buffer_format(&text, "\n[%zu bytes of output were left out]\n", end - log->sent - size);
    if (size > 0 &&
        pread(file, buffer_claim(&text, size), size, (off_t)(end - size)) == (ssize_t)size) {
        Wits__Output output = WITS__OUTPUT__INIT;
        output.ticket = ticket;
        output.text = wire_bytes(buffer_slice(&text));
        tunnel_put(self->line, PARCEL(OUTPUT, output, &output));
    }
    log->sent = end;
    vec_free(&text);
    close(file);
}

static void report_load(agent_pool *self) {
    Wits__Load load = WITS__LOAD__INIT;
    load.runnable = machine_runnable();
    load.cores = machine_cores();
    if (self->was_crowded || load.runnable > load.cores)
        tunnel_put(self->line, PARCEL(LOAD, load, &load));
    self->was_crowded = load.runnable > load.cores;
}

void agent_pool_do_chores(agent_pool *self) {
    error how;
    for (const child *dead; (dead = children_reap(&self->children, &how));) {
        send_output(self, dead->role);
        child_hide_log(dead, &how);
        Wits__Death death = client_death(dead, &how);
        death.has_failed = dead->has_failed;
        tunnel_put(self->line, PARCEL(DEATH, death, &death));
    }
    for (slice address; router_take_disconnection(self->socket, &address);)
        report_disconnection(self, address);
    if (agent_pool_may_send(self))
        report_load(self);
    for (size_t i = 0; i < MIN(LOGS_PER_CHORE, self->children.count) && agent_pool_may_send(self);
         i++)
        send_output(self, self->children.items[self->next_to_tail++ % self->children.count].role);
}

void agent_pool_disband(agent_pool *self, error *trouble) {
    children_end(&self->children, 0);
    vec_each (each, &self->children)
        send_output(self, each->role);
    const child *failed = clients_find_bad_stop(&self->children, trouble);
    if (!failed)
        return;
    child_hide_log(failed, trouble);
    error_prefix(trouble, "%s ",
                 client_label(self->orders.items, self->orders.count, failed->role));
}
