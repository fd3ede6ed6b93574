#include "runner/worker/worker.h"

#include <sys/signalfd.h>
#include <unistd.h>
#include <zmq.h>

#include "agents/knowledge/compiler/cache.h"
#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "runner/worker/agent_pool.h"

enum { CHORE_INTERVAL_MS = 50 };
#define HASTY_EXIT_SECONDS 0.5

typedef struct {
    uplink up;
    agent_pool agents;
    int signals;
    arena memory;
    const Wits__Briefing *briefing;
    const char *knowledge_path;
    buffer knowledge; /* While it comes in. */
    bool is_ready;
    const Wits__Dismissal *dismissal; /* NULL until the run has ended. */
    exit_wait leaving;
    double chores_at;
} worker;

static bool report_ready(worker *self) {
    open_knowledge found;
    self->is_ready =
        knowledge_load_matching(&found, self->knowledge_path, self->briefing->knowledge_hash);
    if (!self->is_ready)
        return false;
    children_set_environment(&self->memory, found.path);
    knowledge_unload(&found);
    tunnel_put(&self->up.line, PARCEL(READY, ready, true));
    return true;
}

static void ask_for_knowledge(worker *self) {
    tunnel_put(&self->up.line, PARCEL(KNOWLEDGE_FROM, knowledge_from, self->knowledge.count));
}

/* A base is cached under its hash, so it crosses the network once. */
static bool take_briefing(worker *self, const Wits__Briefing *briefing, error *err) {
    const char *hash = briefing->knowledge_hash;
    if (!*hash || hash[strspn(hash, "0123456789abcdef")])
        return fail(err, "the broker sent something malformed");
    self->briefing = wire_copy(&self->memory, &briefing->base);
    /* The broker gives up first, so that it can say why. */
    self->up.patience_seconds = briefing->patience_ms / 1000.0 + 1;
    self->knowledge_path =
        knowledge_cache_path(&self->memory, arena_format(&self->memory, "%s.kb", hash), err);
    if (self->knowledge_path && !report_ready(self))
        ask_for_knowledge(self);
    return self->knowledge_path != NULL;
}

static bool take_knowledge(worker *self, slice piece, error *err) {
    buffer_add(&self->knowledge, piece.bytes, piece.size);
    if (self->knowledge.count < self->briefing->knowledge_size) {
        ask_for_knowledge(self);
        return true;
    }
    bool saved = file_replace(self->knowledge_path, buffer_slice(&self->knowledge), err);
    vec_free(&self->knowledge);
    return saved &&
           (report_ready(self) ||
            fail(err,
                 "the knowledge base that came does not have its hash, or does not open here"));
}

static void take_dismissal(worker *self, const Wits__Dismissal *dismissal) {
    self->dismissal = wire_copy(&self->memory, &dismissal->base);
    self->agents.orders_done = self->agents.orders.count;
    self->leaving = clients_begin_exit(&self->agents.children, self->briefing->exit_ms);
}

static bool may_leave(worker *self) {
    return self->dismissal && (!clients_may_linger(&self->agents.children, &self->leaving) ||
                               (*self->dismissal->reason &&
                                clock_seconds() >= self->leaving.began_at + HASTY_EXIT_SECONDS));
}

static bool take_parcel(void *context, const Wits__Parcel *parcel, error *err) {
    worker *self = context;
    if (parcel->kind_case == WITS__PARCEL__KIND_BRIEFING)
        return take_briefing(self, parcel->briefing, err);
    if (!self->briefing)
        return fail(err, "the run ended as this worker came");
    if (parcel->kind_case == WITS__PARCEL__KIND_KNOWLEDGE)
        return take_knowledge(self, wire_slice(parcel->knowledge), err);
    if (parcel->kind_case == WITS__PARCEL__KIND_CARRIED)
        agent_pool_deliver(&self->agents, parcel->carried);
    else if (parcel->kind_case == WITS__PARCEL__KIND_START && self->is_ready)
        agent_pool_order(&self->agents, parcel->start);
    else if (parcel->kind_case == WITS__PARCEL__KIND_SETTLED)
        client_settle(&self->agents.children, parcel->settled);
    else if (parcel->kind_case == WITS__PARCEL__KIND_DISMISSAL)
        take_dismissal(self, parcel->dismissal);
    return true;
}

static bool take_signals(worker *self, error *err) {
    for (struct signalfd_siginfo caught;
         read(self->signals, &caught, sizeof caught) == sizeof caught;)
        if (caught.ssi_signo != SIGCHLD)
            return fail(err, "the worker was interrupted");
    self->chores_at = 0;
    return true;
}

static bool work_once(worker *self, error *err) {
    zmq_pollitem_t watched[] = {{self->up.socket, .events = ZMQ_POLLIN},
                                {.fd = self->signals, .events = ZMQ_POLLIN},
                                {router_socket(self->agents.socket),
                                 .events = agent_pool_may_send(&self->agents) ? ZMQ_POLLIN : 0}};
    bool can_start = agent_pool_can_start(&self->agents);
    zmq_poll(watched, COUNT_OF(watched),
             can_start                              ? 0
             : agent_pool_has_orders(&self->agents) ? CLIENT_POLL_MS
                                                    : CHORE_INTERVAL_MS);
    if ((watched[1].revents && !take_signals(self, err)) ||
        !uplink_receive(&self->up, take_parcel, self, err) ||
        (can_start && !self->dismissal && !agent_pool_start_next(&self->agents, err)))
        return false;
    agent_pool_forward_frames(&self->agents);
    if (clock_seconds() >= self->chores_at) {
        agent_pool_do_chores(&self->agents);
        self->chores_at = clock_seconds() + CHORE_INTERVAL_MS / 1000.0;
    }
    uplink_flush(&self->up);
    return true;
}

static bool work(worker *self, error *err) {
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    text_repair(host);
    tunnel_put(&self->up.line, PARCEL(ARRIVAL, arrival, host));
    uplink_flush(&self->up);
    bool well = true;
    while (well && !may_leave(self))
        well = work_once(self, err);
    error trouble = {{0}};
    agent_pool_disband(&self->agents, &trouble);
    if (!well)
        trouble = *err;
    else if (*self->dismissal->reason)
        *trouble.message = '\0';
    text_repair(trouble.message);
    tunnel_put(&self->up.line, PARCEL(FAREWELL, farewell, trouble.message));
    return well && (!*self->dismissal->reason ||
                    fail(err, "the run has stopped: %s", self->dismissal->reason));
}

bool worker_serve(const uplink_options *options, error *err) {
    worker self = {0};
    bool well = uplink_open(&self.up, options, err);
    if (well) {
        sigset_t before;
        self.signals = children_catch_signals(&before);
        well = agent_pool_open(&self.agents, &self.up.line, err) && work(&self, err);
        agent_pool_close(&self.agents);
        children_release_signals(self.signals, &before);
    }
    uplink_close(&self.up);
    vec_free(&self.knowledge);
    arena_free(&self.memory);
    return well;
}
