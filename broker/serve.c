#include "broker/serve.h"

#include <malloc.h>
#include <math.h>
#include <signal.h>
#include <unistd.h>

#include "broker/journal/store.h"
#include "broker/sockets/control.h"
#include "broker/workers/tunnel.h"
#include "broker/workers/worker_pool.h"
#include "common/base/clock.h"
#include "common/base/machine.h"
#include "common/base/names.h"

#define CHORE_INTERVAL_SECONDS 0.05
/* A longer gap between chores means that the broker itself was stopped, which is nobody's fault. */
#define SECONDS_BETWEEN_TRIMS 5.0
#define LONGEST_COUNTED_GAP_SECONDS 0.25
/* How long workers may take to leave a run that has gone wrong. */
#define HASTY_FAREWELL_SECONDS 1.5

typedef struct {
    int channel;
    bool orphaned, interrupted;
    const Wits__Plan *plan;
    broker *core;
    router *socket;
    store *files;
    worker_pool *workers; /* NULL without a network. */
    broker_outbox out;
    names choked; /* The addresses that have just missed a frame. */
    arena scratch;
    double started_at, last_chores_at, trimmed_at;
    Wits__Pulse last_pulse;
    Wits__Tempo tempo;
    uint64_t steps; /* Ticks that may happen in spite of a pause. */
    double tick_began_at;
    uint64_t paced_tick;
} server;

static bool launches_all(const Wits__Plan *plan) {
    bool is_any_open = plan->world_is_open;
    for (size_t i = 0; i < plan->n_tickets; i++)
        is_any_open |= !plan->tickets[i]->program;
    return !is_any_open;
}

static bool tell_launcher(const server *self, const Wits__Report *report) {
    return control_send(self->channel, &report->base);
}

static void tell_user(void *self, const char *news) {
    tell_launcher(self, REPORT(NEWS, news, wire_text(news)));
}

static bool has_ended_badly(const server *self) {
    return broker_closing(self->core) && *broker_closing(self->core)->reason;
}

static void show_last_words(void *self, const char *log) {
    if (!has_ended_badly(self))
        tell_launcher(self, REPORT(LAST_WORDS, last_words, wire_text(log)));
}

static void tell_of_bad_stop(void *self, const char *trouble) {
    if (!has_ended_badly(self))
        tell_launcher(self, REPORT(FAILED_TO_STOP, failed_to_stop, wire_text(trouble)));
}

static bool runs_on_a_worker(const server *self, bool is_world) {
    return !is_world && self->workers && self->plan->network->workers > 0;
}

static void have_started(server *self, Wits__Start *start) {
    if (runs_on_a_worker(self, start->world))
        worker_pool_start(self->workers, start);
    else
        tell_launcher(self, REPORT(START, start, start));
}

static void tell_starter(server *self, Wits__Life *settled) {
    if (runs_on_a_worker(self, settled->world))
        worker_pool_settle(self->workers, settled);
    else
        tell_launcher(self, REPORT(SETTLED, settled, settled));
}

static void send_to_peer(server *self, slice address, slice frame) {
    if ((!self->workers || !worker_pool_carry(self->workers, address, frame)) &&
        !router_send(self->socket, address, frame))
        names_add_bytes(&self->choked, address.bytes, address.size);
}

static void empty_outbox(server *self) {
    vec_each (output, &self->out.outputs) {
        slice bytes = {self->out.bytes.items + output->offset, output->size};
        if (output->kind == OUTPUT_SEND)
            send_to_peer(self, output->address, bytes);
        else if (output->kind == OUTPUT_START)
            have_started(self, wire_decode(&self->scratch, start, bytes));
        else if (output->kind == OUTPUT_SETTLED)
            tell_starter(self, wire_decode(&self->scratch, life, bytes));
        else
            store_take(self->files, output->kind, bytes);
        const Wits__Record *incident =
            output->kind == OUTPUT_INCIDENT ? wire_decode(&self->scratch, record, bytes) : NULL;
        if (incident)
            tell_launcher(self, REPORT(INCIDENT, incident, incident->incident));
    }
    vec_clear(&self->out.bytes);
    self->out.outputs.count = 0;
    store_end_event(self->files);
}

static void handle(void *context, const broker_event *event) {
    server *self = context;
    broker_handle(self->core, event, &self->out);
    if (self->started_at == 0 && broker_pulse(self->core).started)
        self->started_at = clock_seconds();
    empty_outbox(self);
    /* Before anything else, so that nothing is decided across the gap. */
    names choked = self->choked;
    self->choked = (names){0};
    vec_each (address, &choked.entries)
        handle(self, &(broker_event){BROKER_DISCONNECTED,
                                     .address = {(const uint8_t *)address->text, address->length}});
    names_free(&choked);
}

static void set_tempo(server *self, const Wits__Tempo *tempo) {
    self->tempo = *tempo;
    self->steps = tempo->paused ? self->steps + (tempo->step != 0) : 0;
}

static void take_orders(server *self) {
    while (!self->orphaned && control_is_readable(self->channel, 0)) {
        const Wits__Order *order =
            control_receive(self->channel, &self->scratch, &wits__order__descriptor);
        self->orphaned = !order;
        self->interrupted |= !order || order->kind_case == WITS__ORDER__KIND_INTERRUPT;
        if (order && order->kind_case == WITS__ORDER__KIND_DEATH)
            handle(self, &(broker_event){BROKER_DEATH, .death = order->death});
        else if (order && order->kind_case == WITS__ORDER__KIND_LAUNCHED)
            handle(self, &(broker_event){BROKER_LAUNCHED, .launched = order->launched});
        else if (order && order->kind_case == WITS__ORDER__KIND_FAULT)
            handle(self, &(broker_event){BROKER_FAULT, .reason = order->fault});
        else if (order && order->kind_case == WITS__ORDER__KIND_TEMPO)
            set_tempo(self, order->tempo);
        else
            handle(self, &(broker_event){.kind = BROKER_INTERRUPT});
    }
}

static void charge_time(server *self, uint32_t elapsed_ms) {
    broker_event event = {BROKER_TIME_PASSED, .elapsed_ms = elapsed_ms,
                          .runnable = machine_runnable(), .cores = machine_cores()};
    if (self->workers)
        worker_pool_add_load(self->workers, &event);
    handle(self, &event);
}

static void count_time(server *self, double gap) {
    uint32_t elapsed_ms = (uint32_t)(MIN(gap, LONGEST_COUNTED_GAP_SECONDS) * 1000 + 0.5);
    if (self->workers)
        worker_pool_pass_time(self->workers, elapsed_ms);
    Wits__Pulse pulse = broker_pulse(self->core);
    /* Time spent on earlier ticks is not this one's. */
    bool stands_still =
        pulse.tick == self->last_pulse.tick && pulse.recap_tick == self->last_pulse.recap_tick;
    if (stands_still && (!self->workers || worker_pool_is_steady(self->workers)))
        charge_time(self, elapsed_ms);
    self->last_pulse = pulse;
}

/* All that is not a frame waits for this, which keeps a tick down to the calls that carry it. */
static void do_chores(server *self, double now) {
    arena_reset(&self->scratch);
    take_orders(self);
    for (slice address; router_take_disconnection(self->socket, &address);)
        handle(self, &(broker_event){BROKER_DISCONNECTED, .address = address});
    for (error why; router_take_stranger(self->socket, &why);)
        handle(self, &(broker_event){BROKER_TURNED_AWAY, .reason = why.message});
    count_time(self, now - self->last_chores_at);
    if (self->started_at > 0 && store_wants_snapshot(self->files))
        handle(self, &(broker_event){.kind = BROKER_SNAPSHOT_DUE});
    store_flush(self->files);
    if (store_fault(self->files))
        handle(self, &(broker_event){BROKER_FAULT, .reason = store_fault(self->files)});
    if (self->workers) {
        worker_pool_flush(self->workers);
        self->last_pulse.workers = worker_pool_size(self->workers);
        self->last_pulse.has_mustered = worker_pool_has_mustered(self->workers);
    }
    /* A burst of large frames leaves holes in the heap, which malloc would keep for ever. */
    if (now - self->trimmed_at > SECONDS_BETWEEN_TRIMS) {
        malloc_trim(0);
        self->trimmed_at = now;
    }
    tell_launcher(self, REPORT(PULSE, pulse, &self->last_pulse));
    self->last_chores_at = now;
}

static double next_tick_due_at(const server *self) {
    if (self->tempo.paused)
        return self->steps > 0 ? 0 : INFINITY;
    return self->tempo.pace_hz > 0
               ? MAX(self->tick_began_at, self->started_at) + 1 / self->tempo.pace_hz
               : 0;
}

/* Holds a new tick back until its time has come, with deadlines standing still. A run that falls
 * behind does not hurry to catch up. */
static void keep_pace(server *self) {
    uint64_t tick = broker_pulse(self->core).tick;
    if (tick == self->paced_tick)
        return;
    self->paced_tick = tick;
    double held_at = clock_seconds();
    double now = held_at;
    for (; now < next_tick_due_at(self) && !broker_closing(self->core); now = clock_seconds()) {
        usleep((useconds_t)(1e6 * MIN(next_tick_due_at(self) - now, CHORE_INTERVAL_SECONDS)));
        self->last_chores_at = now;
        do_chores(self, now);
    }
    /* Counted from when it was due, so that oversleeping does not add up. */
    self->tick_began_at = MAX(MAX(next_tick_due_at(self), held_at), now - CHORE_INTERVAL_SECONDS);
    self->steps -= self->steps > 0;
    if (now > held_at) {
        self->last_chores_at = now;
        store_excuse_delay(self->files, now - held_at);
    }
}

static void serve_once(server *self) {
    broker_event event;
    bool has_work = broker_has_work(self->core);
    if (!router_receive(self->socket, !has_work, &event)) {
        if (has_work)
            handle(self, &(broker_event){.kind = BROKER_NUDGE});
    } else if (self->workers && event.kind == BROKER_FRAME && is_envelope(event.frame)) {
        worker_pool_take(self->workers, &event,
                         event.pass ? PEER_UNKNOWN : router_sender_user(self->socket));
    } else {
        bool known = broker_has_admitted(self->core, event.address);
        handle(self, &event);
        if (!known && broker_has_admitted(self->core, event.address))
            router_watch_sender(self->socket);
    }
    if (self->workers)
        worker_pool_flush(self->workers);
    if ((self->tempo.pace_hz > 0 || self->tempo.paused) && self->started_at > 0)
        keep_pace(self);
    else
        self->paced_tick = broker_pulse(self->core).tick;
    double now = clock_seconds();
    if (now - self->last_chores_at >= CHORE_INTERVAL_SECONDS)
        do_chores(self, now);
}

/* They have the agents' last output to hand in. */
static void see_workers_off(server *self, const Wits__Closing *closing) {
    double give_up_at = clock_seconds() + HASTY_FAREWELL_SECONDS;
    worker_pool_dismiss(self->workers, closing);
    while (worker_pool_size(self->workers) > 0 &&
           (clock_seconds() < give_up_at || (!*closing->reason && !self->interrupted)))
        serve_once(self);
    worker_pool_abandon(self->workers);
}

static bool report_summary(server *self, Wits__Summary summary, Wits__Closing closing,
                           const char *fault) {
    summary.closing = &closing;
    if (fault) {
        closing.ending = WITS__ENDING__ENDING_FAILED;
        closing.reason = wire_text(fault);
    }
    return tell_launcher(self, REPORT(SUMMARY, summary, &summary));
}

static bool open_up(server *self, error *err) {
    const Wits__Plan *plan = self->plan;
    self->socket = router_open(plan->endpoint, err);
    if (!self->socket || (plan->network && !router_join_network(self->socket, plan->network, err)))
        return false;
    if (launches_all(plan))
        router_await_deaths(self->socket);
    const char *loopback = plan->needs_loopback ? router_loopback(self->socket, err) : NULL;
    if (plan->needs_loopback && !loopback)
        return false;
    if (loopback)
        tell_launcher(self, REPORT(LOOPBACK, loopback, wire_text(loopback)));
    if (plan->network)
        self->workers = worker_pool_new(
            plan, self->socket,
            (worker_pool_owner){self, handle, tell_user, show_last_words, tell_of_bad_stop});
    self->files = store_open(plan, err);
    return self->files != NULL;
}

static bool serve_plan(server *self) {
    error fault;
    Wits__Summary summary = WITS__SUMMARY__INIT;
    if (!open_up(self, &fault))
        return report_summary(self, summary, (Wits__Closing)WITS__CLOSING__INIT, fault.message);
    tell_launcher(self, REPORT(LISTENING, listening, wire_text(router_endpoint(self->socket))));
    self->core = broker_new(self->plan, store_for_core(self->files), &self->out);
    empty_outbox(self);
    store_flush(self->files);
    self->tempo.pace_hz = self->plan->pace_hz;
    self->last_pulse = broker_pulse(self->core);
    self->last_chores_at = clock_seconds();
    while (!broker_closing(self->core))
        serve_once(self);
    summary.started_at = self->started_at;
    summary.processes = broker_process_count(self->core);
    summary.run_seconds = self->started_at > 0 ? clock_seconds() - self->started_at : 0;
    if (self->workers)
        see_workers_off(self, broker_closing(self->core));
    bool is_whole = store_close(self->files, &fault);
    return report_summary(self, summary, *broker_closing(self->core),
                          is_whole ? NULL : fault.message);
}

static void remove_socket_file(const char *endpoint) {
    if (strncmp(endpoint, "ipc://", strlen("ipc://")) == 0)
        unlink(endpoint + strlen("ipc://"));
}

bool broker_serve(int channel, error *err) {
    /* The kernel hangs up on a stopped process when it is orphaned, and there is a journal to
     * finish. */
    signal(SIGHUP, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size becomes an error that can be reported. */
    mallopt(M_ARENA_MAX, 1);  /* malloc_trim would not shrink the heaps of other threads. */
    arena memory = {0};
    const Wits__Order *order = control_receive(channel, &memory, &wits__order__descriptor);
    server self = {
        channel, .plan = order && order->kind_case == WITS__ORDER__KIND_PLAN ? order->plan : NULL};
    bool reported = self.plan && serve_plan(&self);
    bool made_socket_files = self.socket != NULL;
    worker_pool_destroy(self.workers);
    router_close(self.socket);
    if (made_socket_files)
        remove_socket_file(self.plan->endpoint);
    if (self.workers)
        remove_socket_file(self.plan->network->endpoint);
    if (self.plan)
        rmdir(self.plan->socket_folder);
    broker_destroy(self.core);
    vec_free(&self.out.outputs);
    vec_free(&self.out.bytes);
    arena_free(&self.scratch);
    arena_free(&memory);
    return reported || fail(err, "the launcher has gone");
}
