/* The launcher's loop: it starts clients, relays deaths and Ctrl-C to the broker, shows progress,
 * and notices if the broker itself is lost. */
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "broker/sockets/control.h"
#include "common/base/output.h"
#include "common/base/streams.h"
#include "common/base/text.h"
#include "runner/launch/supervisor.h"
#include "runner/processes/last_words.h"

enum {
    POLL_MS = 100,
    LEAST_BROKER_SILENCE_MS = 10000,
    INTERRUPT_PATIENCE_MS = 2000,
    MOST_INCIDENTS_SHOWN = 20,
    MOST_LAST_WORDS_SHOWN = 1
};

static void clear_progress(const supervisor *self) {
    if (self->shows_progress)
        fputs("\r\033[K", stderr);
}

static void show_progress(const supervisor *self, const Wits__Pulse *pulse) {
    if (!self->shows_progress ||
        ((self->options->by_hand || self->has_open_seats) && !pulse->started && !pulse->recovering))
        return;
    clear_progress(self);
    if (pulse->recovering)
        fprintf(stderr, "catching up: tick %" PRIu64 " of %" PRIu64, pulse->recap_tick,
                pulse->tick);
    else if (pulse->started)
        fprintf(stderr, "tick %" PRIu64 " of %" PRIu64 ", %u at work", pulse->tick,
                self->plan->ticks, pulse->working);
    else if (self->plan->network && pulse->workers < self->plan->network->workers)
        fprintf(stderr, "%u of %u workers have come", pulse->workers, self->plan->network->workers);
    else
        fprintf(stderr, "starting %zu agent processes", self->result->processes);
}

/* A relay cannot always tell a program that holds its output back from one that is slow. */
static void advise_flushing(supervisor *self, const Wits__Incident *incident) {
    if (!self->has_json_programs || self->has_advised_flushing ||
        !strstr(incident->lost, "did not answer"))
        return;
    self->has_advised_flushing = true;
    print_line(stderr, "If it speaks JSON: " FLUSHING_ADVICE ".");
}

static void show_incident(supervisor *self, const Wits__Incident *incident) {
    /* Counted apart, so that a flood does not hide what becomes of its sender. */
    size_t *shown = incident->kind_case == WITS__INCIDENT__KIND_REFUSAL ? &self->refusals_shown
                                                                        : &self->mishaps_shown;
    if (++*shown > MOST_INCIDENTS_SHOWN)
        return;
    clear_progress(self);
    if (incident->kind_case == WITS__INCIDENT__KIND_REFUSAL)
        print_line(stderr, "tick %" PRIu64 ": refused %s: %s", incident->tick, incident->peer,
                   incident->refusal->detail);
    else
        print_line(stderr, "tick %" PRIu64 ": %s %s", incident->tick, incident->peer,
                   incident->lost);
    if (incident->kind_case != WITS__INCIDENT__KIND_REFUSAL)
        advise_flushing(self, incident);
    if (*shown == MOST_INCIDENTS_SHOWN)
        print_line(stderr, "`wits log` shows any further incidents");
}

static void show_last_words(supervisor *self, const char *log, off_t start) {
    if (self->last_words_shown++ >= MOST_LAST_WORDS_SHOWN)
        return;
    clear_progress(self);
    last_words_print(log, start);
}

static void order_fault(const supervisor *self, const char *reason) {
    char *text = arena_text(self->memory, reason);
    text_repair(text);
    control_send(self->channel, &ORDER(FAULT, fault, text)->base);
}

/* Their launcher lets the others run on, so the run would wait for a dead one in vain. */
static void watch_launched_workers(supervisor *self, const Wits__Pulse *pulse) {
    self->awaits_launched_workers &= !pulse->has_mustered;
    error failure;
    if (!self->awaits_launched_workers || !control_is_writable(self->channel) ||
        !cluster_find_failure(self, &failure))
        return;
    self->awaits_launched_workers = false;
    order_fault(self, failure.message);
}

/* Returns false if the channel has closed. */
static bool take_report(supervisor *self) {
    arena memory = {0};
    const Wits__Report *report = control_receive(self->channel, &memory, &wits__report__descriptor);
    switch (report ? report->kind_case : WITS__REPORT__KIND__NOT_SET) {
    case WITS__REPORT__KIND_LISTENING:
        self->address = network_address(self->memory, arena_text(self->memory, report->listening));
        break;
    case WITS__REPORT__KIND_LOOPBACK:
        self->clients.loopback = arena_text(self->memory, report->loopback);
        break;
    case WITS__REPORT__KIND_START:
        client_make_way(&self->children, report->start);
        if (!self->interrupted)
            vec_push(&self->orders, wire_copy(self->memory, &report->start->base));
        break;
    case WITS__REPORT__KIND_SETTLED:
        client_settle(&self->children, report->settled);
        break;
    case WITS__REPORT__KIND_NEWS:
        clear_progress(self);
        print_line(stderr, "%s", report->news);
        break;
    case WITS__REPORT__KIND_LAST_WORDS:
        show_last_words(self, report->last_words, 0);
        break;
    case WITS__REPORT__KIND_FAILED_TO_STOP:
        error_set(&self->result->bad_stop, "%s", report->failed_to_stop);
        break;
    case WITS__REPORT__KIND_PULSE:
        show_progress(self, report->pulse);
        watch_launched_workers(self, report->pulse);
        viewer_process_show_pulse(&self->result->viewer, report->pulse);
        break;
    case WITS__REPORT__KIND_INCIDENT:
        show_incident(self, report->incident);
        break;
    case WITS__REPORT__KIND_SUMMARY:
        self->result->summary = wire_copy(self->memory, &report->summary->base);
        break;
    default:
        break;
    }
    arena_free(&memory);
    return report != NULL;
}

static void take_signal(supervisor *self) {
    struct signalfd_siginfo caught;
    if (read(self->signals, &caught, sizeof caught) != sizeof caught ||
        caught.ssi_signo == SIGCHLD || self->interrupted)
        return;
    self->interrupted = true;
    self->orders_done = self->orders_reported = self->orders.count;
    control_send(self->channel, &ORDER(INTERRUPT, interrupt, true)->base);
}

static void relay_end_of_cluster(supervisor *self, const child *dead, const error *how) {
    if (dead->has_failed) {
        clear_progress(self);
        last_words_print_at_length(dead->log, dead->log_start);
    }
    error fault;
    if (strstr(how->message, "-----")) /* Its last line is often a row of dashes. */
        error_set(&fault, "%s %.*s; see %s", self->network.launcher,
                  (int)strcspn(how->message, ";"), how->message, dead->log);
    else
        error_set(&fault, "%s %s", self->network.launcher, how->message);
    cluster_find_failure(self, &fault);
    order_fault(self, fault.message);
}

/* One at a time, between reports, so that neither side can fill the channel against the other. */
static bool relay_death(supervisor *self, error *broker_fate) {
    error how;
    const child *dead = children_reap(&self->children, &how);
    if (!dead)
        return false;
    if (dead->role == ROLE_CLUSTER) {
        relay_end_of_cluster(self, dead, &how);
        return true;
    }
    if (dead->has_failed && dead->role != ROLE_BROKER)
        show_last_words(self, dead->log, dead->log_start);
    Wits__Death death = client_death(dead, &how);
    if (dead->role == ROLE_BROKER)
        *broker_fate = how;
    else
        control_send(self->channel, &ORDER(DEATH, death, &death)->base);
    return true;
}

static bool relay_launch(supervisor *self) {
    if (self->orders_reported == self->orders_done)
        return false;
    Wits__Life life = client_life(self->orders.items[self->orders_reported++]);
    control_send(self->channel, &ORDER(LAUNCHED, launched, &life)->base);
    return true;
}

static void relay_wish(supervisor *self) {
    error news;
    Wits__Tempo *tempo = viewer_process_listen(&self->result->viewer, &news);
    if (*news.message) {
        clear_progress(self);
        print_line(stderr, "%s", news.message);
    }
    if (tempo)
        control_send(self->channel, &ORDER(TEMPO, tempo, tempo)->base);
}

static bool explain_lost_broker(supervisor *self, error *fate, error *err) {
    /* Its channel closes a moment before it can be reaped. */
    for (int waited_ms = 0; !*fate->message && waited_ms < INTERRUPT_PATIENCE_MS; waited_ms++)
        if (!relay_death(self, fate))
            usleep(1000);
    return fail(err, "the run failed: the broker %s",
                *fate->message ? fate->message : "closed its channel");
}

static bool watch_until_summary(supervisor *self, error *err) {
    error broker_fate = {{0}};
    /* Silence is counted in polls, not by the clock, so a suspended launcher blames nobody. */
    uint32_t silent_ms = 0;
    uint32_t patience_ms = self->plan->world_deadline_ms
                               ? MAX(self->plan->world_deadline_ms, LEAST_BROKER_SILENCE_MS)
                               : UINT32_MAX;
    for (bool busy = false; !self->result->summary;) {
        struct pollfd watched[] = {
            {.fd = self->channel, .events = POLLIN},
            {.fd = self->signals, .events = POLLIN},
            {.fd = viewer_process_descriptor(&self->result->viewer), .events = POLLIN}};
        int wait_ms = busy                                         ? 0
                      : self->orders_reported < self->orders.count ? CLIENT_POLL_MS
                                                                   : POLL_MS;
        if (poll(watched, COUNT_OF(watched), wait_ms) == 0)
            silent_ms += (uint32_t)wait_ms;
        if (watched[1].revents)
            take_signal(self);
        if (watched[2].revents && control_is_writable(self->channel))
            relay_wish(self);
        if (watched[0].revents) {
            bool was_listening = self->address != NULL;
            if (!take_report(self))
                return explain_lost_broker(self, &broker_fate, err);
            if (!was_listening && self->address && !seating_prepare(self, err))
                return false;
            silent_ms = 0;
            busy = true;
            continue;
        }
        if (self->interrupted && silent_ms >= INTERRUPT_PATIENCE_MS)
            return fail(err, "the run was interrupted, and the broker did not answer");
        if (silent_ms >= patience_ms)
            return fail(err, "the run failed: the broker has been frozen for %g s",
                        silent_ms / 1000.0);
        bool can_start =
            self->orders_done < self->orders.count && clients_have_room(&self->children);
        if (can_start && !seating_start_next(self, err))
            return false;
        busy = (control_is_writable(self->channel) &&
                (relay_launch(self) || relay_death(self, &broker_fate))) ||
               can_start;
    }
    return true;
}

bool watch_run(supervisor *self, error *err) {
    self->shows_progress = streams_can_redraw();
    bool summed_up = watch_until_summary(self, err);
    if (!summed_up && run_folder_check(&self->result->folder, err))
        error_append(err, "; `wits resume %s` goes on with it", self->result->folder.path);
    clear_progress(self);
    return summed_up;
}
