/* Processes that die, hang or lose their connection. Each is named, and then it is restarted, the
 * run goes on without it, or the run fails. */
#include <inttypes.h>

#include "broker/core/state.h"
#include "common/base/limits.h"
#include "common/base/text.h"

/* Starting a process takes longer than a turn, so a short deadline does not apply to it. */
enum { LEAST_ADMISSION_MS = 10000 };

/* The seats that share a fate: those of one process, or of one connection made by hand. */
typedef struct {
    uint32_t ticket;
    id_list seats;
    const char *name, *how;
    bool was_disconnected;
} casualty;

static void release_peer(broker *self, uint32_t index, peer_state fate, const char *how) {
    if (index == NONE || self->peers.items[index].state >= PEER_REPLACED)
        return;
    const peer *leaving = &self->peers.items[index];
    process_of(self, index)->failed_saves += leaving->owes_snapshot;
    process_of(self, index)->skips_snapshot |=
        leaving->is_restored && (!leaving->has_answered || leaving->was_restored_wrongly);
    snapshot_excuse(self, index);
    self->behind -= is_in_state(self, index, PEER_BEHIND);
    if (how)
        send_end(self, index, how);
    self->peers.items[index].state = fate;
}

static void vacate(broker *self, const casualty *fallen) {
    /* One that is about to be killed is not told to end, as it would take that for the run's end.
     */
    const char *farewell = ticket_is_open(self, fallen->ticket) ? fallen->how : NULL;
    if (fallen->ticket == world_ticket(self) && self->world != NONE) {
        release_peer(self, self->world, PEER_REPLACED, farewell);
        self->world = NONE;
        self->vacant++;
        barrier_drop_chunks(self);
    }
    vec_each (agent, &fallen->seats) {
        seat *left = &self->seats.items[*agent];
        release_peer(self, left->peer, PEER_REPLACED, farewell);
        recap_excuse(self, *agent);
        self->vacant += left->peer != NONE;
        left->peer = NONE;
        left->asked_until = 0;
        if (left->turn == SEAT_ANSWERED && !left->cohort->unrepeatable) {
            /* Its successor must have this turn too. */
            left->turn = SEAT_OWING;
            self->owing++;
            self->now.agents.items[*agent].decision = NULL;
        }
    }
}

static void restart(broker *self, const casualty *fallen) {
    process *failing = &self->processes.items[fallen->ticket];
    failing->strikes++;
    if (ticket_is_open(self, fallen->ticket)) {
        broker_record_incident(self, INCIDENT(RESTART), fallen->name,
                               "%s; waiting for it to be started again", fallen->how);
    } else {
        broker_record_incident(self, INCIDENT(RESTART), fallen->name, "%s; restarting it",
                               fallen->how);
        failing->life++;
    }
    vacate(self, fallen);
    broker_order_start(self, fallen->ticket);
    renew_deadlines(self);
}

static void go_on_without(broker *self, const casualty *fallen) {
    vec_each (agent, &fallen->seats) {
        seat *dropped = &self->seats.items[*agent];
        broker_record_incident(self, INCIDENT(LOST), course_name_of(&self->now, *agent), "%s",
                               fallen->how);
        release_peer(self, dropped->peer, PEER_DISMISSED, fallen->how);
        recap_excuse(self, *agent);
        course_lose(&self->now, *agent);
        self->vacant -= dropped->peer == NONE;
        self->owing -= dropped->turn == SEAT_OWING;
        dropped->turn = SEAT_ASLEEP;
        dropped->lost = true;
    }
    broker_report_settled(self, fallen->ticket, true);
    if (!ticket_is_open(self, fallen->ticket))
        cast_end_process(self, fallen->ticket);
}

static void fail_for(broker *self, const casualty *fallen) {
    uint32_t strikes = self->processes.items[fallen->ticket].strikes;
    const char *tries = strikes ? arena_format(&self->frame_memory, " (after %u restart%s)",
                                               strikes, text_plural(strikes))
                                : "";
    broker_record_incident(self, INCIDENT(LOST), fallen->name, "%s", fallen->how);
    broker_close_run(self, ENDING(FAILED),
                     arena_format(&self->frame_memory, "at tick %" PRIu64 ", %s %s%s",
                                  self->now.tick, fallen->name, fallen->how, tries));
}

static void settle(broker *self, const casualty *fallen, bool may_restart) {
    process *failing = &self->processes.items[fallen->ticket];
    if (failing->struck_at != self->now.tick) {
        failing->struck_at = self->now.tick;
        failing->strikes = 0;
        failing->is_queued = failing->skips_snapshot = false;
    }
    Wits__OnFailure policy = self->plan->on_failure;
    /* One peer's bad frame must not end the run for the others, whatever the plan says. */
    bool others_go_on = policy == WITS__ON_FAILURE__ON_FAILURE_CONTINUE || fallen->was_disconnected;
    if (may_restart && policy == WITS__ON_FAILURE__ON_FAILURE_RESTART &&
        failing->strikes < self->plan->restarts)
        restart(self, fallen);
    else if (others_go_on && fallen->seats.count > 0)
        go_on_without(self, fallen);
    else
        fail_for(self, fallen);
}

static void lose_world(broker *self, const char *how) {
    bool never_came = self->world == NONE && self->plan->world_is_open;
    settle(self, &(casualty){world_ticket(self), .name = "the world", .how = how}, !never_came);
}

typedef enum { HAS_FAILED, WAS_DISCONNECTED, IS_CUT_OFF } mishap;

/* Consumes the list of seats. */
static void lose_seats(broker *self, casualty fallen, bool may_restart) {
    /* Once the last state has been asked for, agents have nothing more to give. */
    if (self->phase != PHASE_STATE) {
        fallen.name = seats_name(self, &fallen.seats);
        settle(self, &fallen, may_restart);
    }
    vec_free(&fallen.seats);
}

/* `index` is its peer, or NONE. Of a ticket that is taken by hand, only that peer's seats are lost.
 */
static void lose_process(broker *self, uint32_t ticket, uint32_t index, const char *how,
                         mishap what) {
    const process *failed = &self->processes.items[ticket];
    bool by_hand = ticket_is_open(self, ticket);
    if (failed->is_over || (by_hand && index == NONE))
        return;
    casualty fallen = {ticket,
                       id_list_copy(by_hand ? &self->peers.items[index].seats : &failed->seats),
                       .how = how, .was_disconnected = what != HAS_FAILED};
    if (fallen.seats.count > 0) {
        lose_seats(self, fallen, what != IS_CUT_OFF);
        return;
    }
    vec_free(&fallen.seats);
    release_peer(self, index, PEER_REPLACED, NULL); /* It was only waiting for births. */
    if (!by_hand)
        cast_end_process(self, ticket);
}

static void lose_agent(broker *self, uint32_t agent, const char *how) {
    const seat *culprit = &self->seats.items[agent];
    if (culprit->peer != NONE || !ticket_is_open(self, culprit->ticket))
        lose_process(self, culprit->ticket, culprit->peer, how, HAS_FAILED);
    else
        lose_seats(self,
                   (casualty){culprit->ticket, id_list_copy(&(id_list){&agent, 1}), .how = how},
                   false);
}

void broker_handle_death(broker *self, const Wits__Death *death) {
    uint32_t ticket = death->world ? world_ticket(self) : death->ticket;
    if (ticket >= self->processes.count || death->life != self->processes.items[ticket].life)
        return;
    if (ticket == world_ticket(self))
        lose_world(self, death->cause);
    else
        lose_process(self, ticket, self->processes.items[ticket].peer, death->cause, HAS_FAILED);
}

void broker_handle_disconnection(broker *self, uint32_t index) {
    if (index == NONE || self->peers.items[index].state >= PEER_REPLACED)
        return;
    const char *how = arena_format(&self->frame_memory,
                                   "was disconnected: it closed its socket, lost its network, "
                                   "stopped reading, or sent a frame of more than %zu MiB",
                                   FRAME_HARD_LIMIT_BYTES / MIB);
    if (index == self->world)
        lose_world(self, how);
    else
        lose_process(self, self->peers.items[index].ticket, index, how, WAS_DISCONNECTED);
}

bool broker_can_start_afresh(const broker *self, uint32_t index) {
    uint32_t ticket = self->peers.items[index].ticket;
    return self->peers.items[index].is_restored && !ticket_is_open(self, ticket) &&
           self->plan->on_failure == WITS__ON_FAILURE__ON_FAILURE_RESTART &&
           self->processes.items[ticket].strikes < self->plan->restarts;
}

void broker_start_afresh(broker *self, uint32_t index) {
    lose_process(
        self, self->peers.items[index].ticket, index,
        "decided otherwise after a restore, so its save or restore code may leave something out",
        HAS_FAILED);
}

void broker_recall(broker *self, uint32_t index) {
    casualty recalled = {self->peers.items[index].ticket,
                         id_list_copy(&self->peers.items[index].seats),
                         .how = "the world failed during a recovery, which must begin again"};
    process *own = &self->processes.items[recalled.ticket];
    process before = *own;
    vacate(self, &recalled);
    own->failed_saves = before.failed_saves;
    own->skips_snapshot = before.skips_snapshot;
    own->life += !ticket_is_open(self, recalled.ticket);
    broker_order_start(self, recalled.ticket);
    renew_deadlines(self);
    vec_free(&recalled.seats);
}

void peer_check_flooding(broker *self, uint32_t index) {
    enum { MAX_REFUSALS = 50000 };
    const peer *flooder = index == NONE || index == self->world ? NULL : &self->peers.items[index];
    if (flooder && flooder->state < PEER_REPLACED && flooder->refusals_since_turn > MAX_REFUSALS)
        lose_process(self, flooder->ticket, index,
                     arena_format(&self->frame_memory,
                                  "was cut off: it sent over %d bad frames between two turns",
                                  MAX_REFUSALS),
                     IS_CUT_OFF);
}

static const char *missed(broker *self, double waited_ms, uint32_t deadline_ms, bool is_starting) {
    uint32_t allowed_ms = is_starting ? MAX(deadline_ms, LEAST_ADMISSION_MS) : deadline_ms;
    if (deadline_ms == 0 || waited_ms < allowed_ms)
        return NULL;
    return arena_format(&self->frame_memory, "did not %s within its deadline of %g s",
                        is_starting ? "arrive" : "answer", allowed_ms / 1000.0);
}

/* During a recovery, only those who recover are held to a deadline. */
static const char *world_fault(broker *self) {
    bool is_starting = self->world == NONE || self->recap || self->now.tick == 0;
    bool owes = self->world == NONE   ? !self->processes.items[world_ticket(self)].is_queued
                : is_recovering(self) ? recap_awaits_world(self)
                                      : self->phase != PHASE_ANSWERS;
    double waited_ms = self->clock_ms - self->asked_at_ms;
    return owes ? missed(self, waited_ms, self->plan->world_deadline_ms, is_starting) : NULL;
}

static bool may_any_be_late(const broker *self, double waited_ms) {
    for (size_t i = 0; i < self->plan->n_cohorts; i++)
        if (self->plan->cohorts[i]->deadline_ms > 0 &&
            waited_ms >= self->plan->cohorts[i]->deadline_ms)
            return true;
    return false;
}

static bool is_awaited(const broker *self, const seat *each, bool in_recovery) {
    if (each->lost || each->is_removed)
        return false;
    return each->peer == NONE ? !self->processes.items[each->ticket].is_queued
                              : (in_recovery ? each->past_turn : each->turn) == SEAT_OWING;
}

/* The agents of one process take turns, so each one's time begins with the last answer. */
static double waiting_since(const broker *self, const seat *each, double asked_at_ms) {
    return each->peer == NONE ? asked_at_ms
                              : MAX(asked_at_ms, self->peers.items[each->peer].answered_at_ms);
}

static void enforce_deadlines(broker *self) {
    double asked_at_ms = self->asked_at_ms; /* A restart below renews it. */
    bool was_recovering = is_recovering(self);
    const char *how = world_fault(self);
    if (how)
        lose_world(self, how);
    if (!may_any_be_late(self, self->clock_ms - asked_at_ms))
        return;
    uint32_t restarted = NONE;
    for (uint32_t agent = 0; agent < self->seats.count && self->phase != PHASE_OVER; agent++) {
        const seat *each = &self->seats.items[agent];
        if (!is_awaited(self, each, was_recovering) ||
            (each->ticket == restarted && each->peer == NONE))
            continue;
        how = missed(self, self->clock_ms - waiting_since(self, each, asked_at_ms),
                     each->cohort->deadline_ms, each->peer == NONE);
        if (how)
            lose_agent(self, agent, how);
        if (how && !each->lost)
            restarted = each->ticket;
    }
}

static uint32_t count_awaited_processes(const broker *self, uint32_t most) {
    uint32_t count = 0;
    uint32_t last = NONE;
    for (uint32_t agent = 0; agent < self->seats.count && count < most; agent++) {
        const seat *each = &self->seats.items[agent];
        if (each->ticket == last || !is_awaited(self, each, is_recovering(self)))
            continue;
        last = each->ticket;
        count++;
    }
    return count;
}

/* Processes that crowd each other off the processors are charged only for their share. */
void broker_pass_time(broker *self, const broker_event *event) {
    if (self->phase == PHASE_RESUMING)
        return;
    bool may_crowd = MIN(event->runnable, broker_process_count(self)) > event->cores;
    uint32_t rivals = may_crowd ? count_awaited_processes(self, event->runnable) : 0;
    self->clock_ms +=
        event->elapsed_ms * (rivals > event->cores ? (double)event->cores / rivals : 1);
    enforce_deadlines(self);
}
