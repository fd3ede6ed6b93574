/* Processes that die, hang or lose their connection. Each is named, and then the run either fails
 * or goes on without it. */
#include <inttypes.h>

#include "broker/state.h"
#include "common/limits.h"

/* Starting a process takes longer than a turn, so a short deadline does not apply to it. */
enum { LEAST_ADMISSION_MS = 10000 };

static void fail_for(broker *self, const char *who, const char *how) {
    record_loss(self, who, how);
    close_run(
        self, WITS__ENDING__ENDING_FAILED,
        arena_format(&self->frame_memory, "at tick %" PRIu64 ", %s %s", self->tick, who, how));
}

static void drop_seat(broker *self, uint32_t agent, const char *how) {
    seat *dropped = &self->seats.items[agent];
    if (dropped->lost)
        return;
    const char *name = names_text(&self->who.agents, agent);
    record_loss(self, name, how);
    wire_append(&self->memory, &self->closing, lost, wire_text(name));
    set_presence(self, agent, false);
    dropped->lost = true;
    vec_push(&self->newly_lost, agent);
    if (dropped->peer == NONE)
        self->unclaimed--;
    if (dropped->turn == SEAT_OWING)
        self->owing--;
    dropped->turn = SEAT_ASLEEP;
}

static void drop_peer(broker *self, uint32_t index, const char *how) {
    vec_each (agent, &self->peers.items[index].seats)
        drop_seat(self, *agent, how);
    send_end(self, index, how);
}

/* Agents that share a process share its fate. */
static void lose(broker *self, uint32_t agent, const char *how) {
    const seat *culprit = &self->seats.items[agent];
    if (culprit->lost || self->phase == PHASE_OVER)
        return;
    if (!self->plan->go_on_after_loss) {
        const char *who = culprit->peer == NONE ? names_text(&self->who.agents, agent)
                                                : peer_name(self, culprit->peer);
        fail_for(self, who, how);
    } else if (culprit->peer == NONE) {
        drop_seat(self, agent, how);
    } else {
        drop_peer(self, culprit->peer, how);
    }
}

void handle_death(broker *self, const Wits__Death *death) {
    if (death->world) {
        fail_for(self, "the world", death->cause);
        return;
    }
    const Wits__Ticket *held = self->plan->tickets[death->ticket];
    for (uint32_t i = 0; i < held->agent_count; i++)
        lose(self, held->first_agent + i, death->cause);
}

/* One peer's bad frame must not end the run for the others, so they go on whatever the plan says.
 */
void handle_disconnection(broker *self, uint32_t index) {
    const char *how =
        arena_format(&self->frame_memory,
                     "was disconnected: it closed its socket, or sent a frame of more than %zu MiB",
                     FRAME_HARD_LIMIT_BYTES / MIB);
    if (index == self->world)
        fail_for(self, "the world", how);
    else
        drop_peer(self, index, how);
}

static const char *missed(broker *self, uint32_t deadline_ms) {
    bool admitting = self->phase == PHASE_ADMITTING;
    uint32_t allowed_ms = admitting ? MAX(deadline_ms, LEAST_ADMISSION_MS) : deadline_ms;
    if (deadline_ms == 0 || self->waited_ms < allowed_ms)
        return NULL;
    return arena_format(&self->frame_memory, "did not %s within its deadline of %g s",
                        admitting ? "arrive" : "answer", allowed_ms / 1000.0);
}

void enforce_deadlines(broker *self) {
    bool world_owes = self->phase == PHASE_STATE || !self->batch_is_whole;
    const char *how = world_owes ? missed(self, self->plan->world_deadline_ms) : NULL;
    if (how)
        fail_for(self, "the world", how);
    for (uint32_t agent = 0; agent < self->seats.count && self->phase != PHASE_OVER; agent++) {
        const seat *each = &self->seats.items[agent];
        bool owes = !each->lost && (each->turn == SEAT_OWING || each->peer == NONE);
        how = owes ? missed(self, each->cohort->deadline_ms) : NULL;
        if (how)
            lose(self, agent, how);
    }
}
