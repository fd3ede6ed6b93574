#include "broker/serve.h"

#include <signal.h>
#include <unistd.h>

#include "broker/control.h"
#include "broker/journal.h"
#include "broker/router.h"
#include "common/clock.h"

#define CHORE_INTERVAL_SECONDS 0.05
/* A longer gap between chores means that the broker itself was stopped, which is nobody's fault. */
#define LONGEST_COUNTED_GAP_SECONDS 0.25
/* A death closes the connection too. The launcher's account of it is better, so it gets a lead. */
#define DISCONNECTION_GRACE_SECONDS 0.5

typedef struct {
    int channel;
    bool orphaned;
    broker *core;
    router *socket;
    journal_writer *journal;
    error journal_fault; /* Empty while all is well. */
    broker_outbox out;
    arena scratch;
    double started_at, last_chores_at;
    uint64_t tick_at_last_chores;
    double pace_hz, tick_due_at;
    uint64_t paced_tick;
} server;

static bool tell_launcher(const server *self, const Wits__Report *report) {
    return control_send(self->channel, &report->base);
}

static bool journal_works(const server *self) {
    return self->journal_fault.message[0] == '\0';
}

static void empty_outbox(server *self) {
    vec_each (output, &self->out.outputs) {
        slice bytes = {self->out.bytes.items + output->offset, output->size};
        if (output->kind == OUTPUT_SEND)
            router_send(self->socket, output->address, bytes);
        else if (journal_works(self))
            journal_append(self->journal, bytes, &self->journal_fault);
        const Wits__Record *incident =
            output->kind == OUTPUT_INCIDENT ? wire_decode(&self->scratch, record, bytes) : NULL;
        if (incident)
            tell_launcher(self, REPORT(INCIDENT, incident, incident->incident));
    }
    self->out.outputs.count = self->out.bytes.count = 0;
}

static void handle(server *self, const broker_event *event) {
    broker_handle(self->core, event, &self->out);
    if (self->started_at == 0 && broker_pulse(self->core).started)
        self->started_at = clock_seconds();
    empty_outbox(self);
}

static void take_orders(server *self) {
    while (!self->orphaned && control_is_readable(self->channel, 0)) {
        const Wits__Order *order =
            control_receive(self->channel, &self->scratch, &wits__order__descriptor);
        self->orphaned = !order;
        if (order && order->kind_case == WITS__ORDER__KIND_DEATH)
            handle(self, &(broker_event){BROKER_DEATH, .death = order->death});
        else
            handle(self, &(broker_event){.kind = BROKER_INTERRUPT});
    }
}

/* All that is not a frame waits for this, which keeps a tick down to the calls that carry it. */
static void do_chores(server *self, double now) {
    arena_reset(&self->scratch);
    take_orders(self);
    for (slice address;
         router_take_disconnection(self->socket, DISCONNECTION_GRACE_SECONDS, &address);)
        handle(self, &(broker_event){BROKER_DISCONNECTED, .address = address});
    Wits__Pulse pulse = broker_pulse(self->core);
    if (pulse.tick ==
        self->tick_at_last_chores) { /* Time spent on earlier ticks is not this one's. */
        double gap = MIN(now - self->last_chores_at, LONGEST_COUNTED_GAP_SECONDS);
        handle(self,
               &(broker_event){BROKER_TIME_PASSED, .elapsed_ms = (uint32_t)(gap * 1000 + 0.5)});
    }
    if (!journal_works(self) || !journal_flush(self->journal, &self->journal_fault))
        handle(self, &(broker_event){BROKER_FAULT, .reason = self->journal_fault.message});
    tell_launcher(self, REPORT(PULSE, pulse, &pulse));
    self->tick_at_last_chores = pulse.tick;
    self->last_chores_at = now;
}

/* Holds a new tick back until its time has come, with deadlines standing still. A run that falls
 * behind does not hurry to catch up. */
static void keep_pace(server *self) {
    uint64_t tick = broker_pulse(self->core).tick;
    if (tick == self->paced_tick)
        return;
    self->paced_tick = tick;
    self->tick_due_at = MAX(self->tick_due_at, self->started_at) + 1 / self->pace_hz;
    double now = clock_seconds();
    self->tick_due_at = MAX(self->tick_due_at, now);
    for (; now < self->tick_due_at && !broker_closing(self->core); now = clock_seconds()) {
        usleep((useconds_t)(1e6 * MIN(self->tick_due_at - now, CHORE_INTERVAL_SECONDS)));
        self->last_chores_at = now;
        do_chores(self, now);
    }
    self->last_chores_at = now;
}

static void serve_until_closed(server *self) {
    self->last_chores_at = clock_seconds();
    while (!broker_closing(self->core)) {
        broker_event event;
        if (router_receive(self->socket, &event)) {
            bool known = broker_has_admitted(self->core, event.address);
            handle(self, &event);
            if (!known && broker_has_admitted(self->core, event.address))
                router_watch_sender(self->socket);
        }
        if (self->pace_hz > 0)
            keep_pace(self);
        double now = clock_seconds();
        if (now - self->last_chores_at >= CHORE_INTERVAL_SECONDS)
            do_chores(self, now);
    }
}

static bool report_summary(server *self, Wits__Closing closing) {
    Wits__Summary summary = WITS__SUMMARY__INIT;
    summary.closing = &closing;
    summary.started_at = self->started_at;
    summary.run_seconds = self->started_at > 0 ? clock_seconds() - self->started_at : 0;
    error late_fault;
    if (!journal_close(self->journal, &late_fault) && journal_works(self))
        self->journal_fault = late_fault;
    if (!journal_works(self)) {
        closing.ending = WITS__ENDING__ENDING_FAILED;
        closing.reason = self->journal_fault.message;
    }
    return tell_launcher(self, REPORT(SUMMARY, summary, &summary));
}

static bool serve_plan(server *self, const Wits__Plan *plan) {
    /* Until a journal is open, its fault also carries the reason for not starting. */
    self->socket = router_open(plan->endpoint, &self->journal_fault);
    self->journal = self->socket ? journal_create(plan->journal_path, &self->journal_fault) : NULL;
    if (!self->journal)
        return report_summary(self, (Wits__Closing)WITS__CLOSING__INIT);
    self->pace_hz = plan->pace_hz;
    self->core = broker_new(plan, &self->out);
    empty_outbox(self);
    journal_flush(self->journal, &self->journal_fault);
    tell_launcher(self, REPORT(LISTENING, listening, wire_text(router_endpoint(self->socket))));
    serve_until_closed(self);
    return report_summary(self, *broker_closing(self->core));
}

bool broker_serve(int channel, error *err) {
    /* The kernel hangs up on a stopped process when it is orphaned, and there is a journal to
     * finish. */
    signal(SIGHUP, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size becomes an error that can be reported. */
    arena memory = {0};
    const Wits__Order *order = control_receive(channel, &memory, &wits__order__descriptor);
    bool planned = order && order->kind_case == WITS__ORDER__KIND_PLAN;
    server self = {.channel = channel};
    bool reported = planned && serve_plan(&self, order->plan);
    bool made_socket_file =
        self.socket && strncmp(order->plan->endpoint, "ipc://", strlen("ipc://")) == 0;
    router_close(self.socket);
    if (made_socket_file)
        unlink(order->plan->endpoint + strlen("ipc://"));
    if (planned)
        rmdir(order->plan->socket_folder);
    broker_destroy(self.core);
    vec_free(&self.out.outputs);
    vec_free(&self.out.bytes);
    arena_free(&self.scratch);
    arena_free(&memory);
    return reported || fail(err, "the launcher has gone");
}
