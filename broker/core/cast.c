/* Which process each agent lives in, as agents are born and removed. A birth joins a process that
 * is packed already, if its entry has one, and otherwise gets a new one. No result depends on
 * which. */
#include "broker/core/state.h"
#include <inttypes.h>

/* A law that runs away must not bring the machine down first. */
enum { MAX_NEWBORN_PROCESSES = 1000, SEATS_IN_A_FRAME = 16384, TOKEN_BYTES = 16 };

void cast_init(broker *self) {
    const Wits__Plan *plan = self->plan;
    vec_each (each, &self->now.agents)
        vec_push(&self->seats, (seat){.cohort = plan->cohorts[each->cohort], .peer = NONE});
    for (uint32_t t = 0; t < plan->n_tickets; t++) {
        const Wits__Ticket *ticket = plan->tickets[t];
        names_add(&self->tokens, ticket->token);
        vec_push(&self->processes, (process){ticket->program, .peer = NONE});
        for (size_t agent = ticket->first_agent;
             agent < MIN(ticket->first_agent + ticket->agent_count, self->seats.count); agent++)
            self->seats.items[agent].ticket = t;
    }
    names_add(&self->tokens, plan->world_token);
    vec_push(&self->processes, (process){.peer = NONE});
    for (packed_reader piece = {.packed = plan->heritages}; packed_next(&piece);)
        if (piece.agent < self->seats.count)
            self->seats.items[piece.agent].heritage = piece.bytes;
    self->nurseries = memory_new(plan->n_cohorts, sizeof *self->nurseries);
    for (size_t c = 0; c < plan->n_cohorts; c++) {
        for (size_t i = 0; i < plan->cohorts[c]->n_tickets; i++) {
            vec_push(&self->nurseries[c], plan->cohorts[c]->tickets[i]);
            self->processes.items[plan->cohorts[c]->tickets[i]].is_nursery = true;
        }
    }
}

void cast_end_process(broker *self, uint32_t ticket) {
    process *ended = &self->processes.items[ticket];
    self->newborn_processes -= ticket > world_ticket(self) && !ended->is_over;
    ended->is_over = !ticket_is_open(self, ticket);
    vec_free(&ended->seats);
}

static bool can_be_told(const broker *self, uint32_t index) {
    return is_in_state(self, index, PEER_LIVE) && self->peers.items[index].takes_births;
}

/* The emptiest, or NONE. One that has not arrived yet is told in its welcome. */
static uint32_t find_nursery(broker *self, uint32_t cohort) {
    id_list *tickets = &self->nurseries[cohort];
    uint32_t best = NONE;
    uint32_t kept = 0;
    vec_each (ticket, tickets) {
        const process *each = &self->processes.items[*ticket];
        if (each->is_over || !each->is_nursery)
            continue;
        tickets->items[kept++] = *ticket;
        if (best == NONE || each->seats.count < self->processes.items[best].seats.count)
            best = *ticket;
    }
    tickets->count = kept;
    return best;
}

static uint32_t refuse_birth(broker *self, const Wits__Cohort *entry, const char *trouble) {
    const char *law =
        self->now.breeder && *self->now.breeder
            ? arena_format(&self->frame_memory, " by the law \"%s\"", self->now.breeder)
            : "";
    broker_close_run(self, ENDING(FAILED),
                     arena_format(&self->frame_memory,
                                  "at tick %" PRIu64 ", the births of \"%s\"%s %s", self->now.tick,
                                  entry->name, law, trouble));
    return NONE;
}

/* NONE if that has ended the run. */
static uint32_t add_process(broker *self, uint32_t cohort) {
    const Wits__Cohort *entry = self->plan->cohorts[cohort];
    uint8_t secret[TOKEN_BYTES];
    if (self->newborn_processes == MAX_NEWBORN_PROCESSES)
        return refuse_birth(
            self, entry,
            arena_format(&self->frame_memory,
                         "need more than %d processes at once; give that entry `per process`",
                         MAX_NEWBORN_PROCESSES));
    if (!entry->program || !self->store.draw_secret(self->store.context, secret, sizeof secret))
        return refuse_birth(self, entry, "need a process, and none can be had");
    buffer token = {0};
    digest_add_hex(&token, secret, sizeof secret);
    uint32_t ticket = names_add(&self->tokens, buffer_text(&token));
    vec_free(&token);
    vec_push(&self->processes,
             (process){entry->program, .peer = NONE, .is_nursery = entry->is_packed});
    self->newborn_processes++;
    if (entry->is_packed)
        vec_push(&self->nurseries[cohort], ticket);
    return ticket;
}

static void send_changes(broker *self, uint32_t index) {
    peer *told = &self->peers.items[index];
    if (told->changes)
        send_frame(self, peer_address(self, index), FROM_BROKER(CAST, cast, told->changes));
    told->changes = NULL;
}

static Wits__Cast *changes_for(broker *self, uint32_t index) {
    peer *told = &self->peers.items[index];
    if (told->changes && told->changes->n_seats == SEATS_IN_A_FRAME)
        send_changes(self, index);
    return told->changes = told->changes ? told->changes : wire_new(&self->frame_memory, cast);
}

static void seat_newborn(broker *self, uint32_t agent) {
    const participant *born = &self->now.agents.items[agent];
    seat *taken = &self->seats.items[agent];
    *taken = (seat){self->plan->cohorts[born->cohort],
                    NONE,
                    NONE,
                    taken->turn,
                    .lost = born->lost,
                    .is_removed = born->is_removed,
                    .born_at = born->born_at};
    if (born->is_removed || born->lost || self->phase == PHASE_OVER)
        return;
    uint32_t ticket = find_nursery(self, born->cohort);
    taken->ticket = ticket == NONE ? add_process(self, born->cohort) : ticket;
    if (taken->ticket == NONE)
        return;
    process *home = &self->processes.items[taken->ticket];
    id_list_insert(&home->seats, agent);
    if (!can_be_told(self, home->peer)) {
        self->vacant++;
        return;
    }
    taken->peer = home->peer;
    id_list_insert(&self->peers.items[home->peer].seats, agent);
    Wits__Cast *changes = changes_for(self, home->peer);
    wire_append(
        &self->frame_memory, changes, seats,
        broker_offer_seat(self, home->peer, agent, &changes->profiles, &changes->n_profiles));
}

void cast_seat_all(broker *self) {
    vec_extend(&self->seats, self->now.agents.count);
    for (uint32_t agent = 0; agent < self->now.first_born; agent++) {
        seat *each = &self->seats.items[agent];
        each->lost = self->now.agents.items[agent].lost;
        each->is_removed = self->now.agents.items[agent].is_removed;
        if (each->lost || each->is_removed)
            continue;
        self->vacant++;
        vec_push(&self->processes.items[each->ticket].seats, agent);
    }
    for (uint32_t agent = self->now.first_born; agent < self->seats.count; agent++)
        seat_newborn(self, agent);
    for (uint32_t ticket = 0; ticket < self->processes.count && self->phase != PHASE_OVER;
         ticket++) {
        if (self->processes.items[ticket].seats.count > 0)
            broker_order_start(self, ticket);
        else if (ticket != world_ticket(self))
            cast_end_process(self, ticket);
    }
    self->cast_tick = self->now.tick + self->now.batch_is_whole;
}

static void unseat(broker *self, uint32_t agent, id_list *bereaved) {
    seat *left = &self->seats.items[agent];
    uint32_t index = left->peer;
    left->is_removed = true;
    left->peer = NONE;
    if (left->lost || index == NONE)
        return;
    id_list_delete(&self->processes.items[left->ticket].seats, agent);
    id_list_delete(&self->peers.items[index].seats, agent);
    if (!self->peers.items[index].changes)
        vec_push(bereaved, index);
    Wits__Cast *changes = changes_for(self, index);
    wire_append(&self->frame_memory, changes, removed, agent);
    wire_append(&self->frame_memory, changes, last_outcomes,
                self->now.agents.items[agent].last_outcome);
}

static void dismiss_if_idle(broker *self, uint32_t index) {
    peer *idle = &self->peers.items[index];
    if (idle->seats.count > 0 || process_of(self, index)->is_nursery ||
        ticket_is_open(self, idle->ticket))
        return;
    snapshot_forgive(self, index);
    send_end(self, index, "");
    idle->state = PEER_REPLACED;
    cast_end_process(self, idle->ticket);
    vec_free(&idle->seats);
    vec_free(&idle->cohorts);
    packed_free(&idle->turn);
}

/* Only while nobody is recovering, so every seat has its peer. */
void cast_follow_batch(broker *self) {
    const course *now = &self->now;
    if (self->cast_tick > now->tick)
        return;
    self->cast_tick = now->tick + 1;
    uint32_t first_new = (uint32_t)self->processes.count;
    id_list bereaved = {0};
    vec_each (agent, &now->removed)
        if (*agent < self->seats.count && !self->seats.items[*agent].is_removed)
            unseat(self, *agent, &bereaved);
    vec_extend(&self->seats, now->agents.count);
    vec_each (agent, &now->born)
        seat_newborn(self, *agent);
    vec_each (agent, &now->born)
        if (self->seats.items[*agent].peer != NONE)
            send_changes(self, self->seats.items[*agent].peer);
    vec_each (index, &bereaved) {
        if (self->peers.items[*index].takes_births)
            send_changes(self, *index);
        self->peers.items[*index].changes = NULL;
        dismiss_if_idle(self, *index);
    }
    vec_free(&bereaved);
    for (uint32_t ticket = first_new; ticket < self->processes.count && self->phase != PHASE_OVER;
         ticket++)
        broker_order_start(self, ticket);
    renew_deadlines(self);
}
