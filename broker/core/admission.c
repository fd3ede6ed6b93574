/* Who may take which seat, and what each is told. */
#include "broker/core/state.h"
#include "common/base/random.h"
#include "common/base/text.h"

bool ticket_is_open(const broker *self, uint32_t ticket) {
    return ticket == world_ticket(self) ? self->plan->world_is_open
                                        : !self->processes.items[ticket].program;
}

/* Each life has its own, so that a process that has been given up cannot come back. */
static char *present_token(broker *self, uint32_t ticket) {
    const char *token = names_text(&self->tokens, ticket);
    uint32_t life = self->processes.items[ticket].life;
    return life ? arena_format(&self->frame_memory, "%s.%u", token, life) : wire_text(token);
}

static uint32_t find_ticket(broker *self, const char *token) {
    uint32_t ticket = names_find_bytes(&self->tokens, token, strcspn(token, "."));
    return ticket != NONE && text_equal(token, present_token(self, ticket)) ? ticket : NONE;
}

/* One of the plan's own keeps the name of the agent that it began with. */
static void describe_program(broker *self, uint32_t ticket, Wits__Start *start) {
    const process *wanted = &self->processes.items[ticket];
    bool is_planned = ticket < world_ticket(self);
    start->agent =
        wire_text(course_name_of(&self->now, is_planned ? self->plan->tickets[ticket]->first_agent
                                                        : wanted->seats.items[0]));
    start->agent_count = (uint32_t)wanted->seats.count;
    start->program = arena_copy(&self->frame_memory, wanted->program, sizeof *wanted->program);
    start->program->label = is_planned ? start->program->label : start->agent;
}

void broker_order_start(broker *self, uint32_t ticket) {
    if (ticket_is_open(self, ticket))
        return;
    Wits__Start start = WITS__START__INIT;
    start.world = ticket == world_ticket(self);
    start.ticket = ticket;
    start.life = self->processes.items[ticket].life;
    start.token = present_token(self, ticket);
    if (!start.world)
        describe_program(self, ticket, &start);
    self->processes.items[ticket].is_queued = true;
    put_out(self, OUTPUT_START, &start.base);
}

void broker_take_launch(broker *self, const Wits__Life *launched) {
    uint32_t ticket = launched->world ? world_ticket(self) : launched->ticket;
    if (ticket >= self->processes.count || launched->life != self->processes.items[ticket].life)
        return;
    self->processes.items[ticket].is_queued = false;
    renew_deadlines(self);
}

void broker_report_settled(broker *self, uint32_t ticket, bool is_abandoned) {
    Wits__Life settled = WITS__LIFE__INIT;
    settled.world = ticket == world_ticket(self);
    settled.ticket = ticket;
    settled.life = self->processes.items[ticket].life;
    settled.is_abandoned = is_abandoned;
    if (!ticket_is_open(self, ticket))
        put_out(self, OUTPUT_SETTLED, &settled.base);
}

/* Nothing can show that a user's `save` is whole, and one that is not would change the result. So
 * such a program lives its past again, unless the snapshot is the only memory that it has. */
static bool trusts_snapshots(const broker *self, const Wits__Hello *hello, uint32_t ticket,
                             const id_list *seats) {
    bool trusts = ticket == world_ticket(self) ? self->plan->world_trusts_save : seats->count > 0;
    vec_each (agent, seats) {
        const Wits__Cohort *cohort = self->seats.items[*agent].cohort;
        trusts &= cohort->trusts_save || (cohort->unrepeatable && !hello->recalls);
    }
    return trusts;
}

static uint32_t add_peer(broker *self, sender from, const Wits__Hello *hello, uint32_t ticket,
                         id_list seats) {
    uint32_t address = names_add_bytes(&self->addresses, from.address.bytes, from.address.size);
    vec_extend(&self->peer_by_address, (size_t)address + 1);
    self->peer_by_address.items[address] = (uint32_t)self->peers.count;
    vec_push(&self->peers,
             (peer){seats, ticket, PEER_BEHIND, address, from.pass, hello->answers_early,
                    hello->births, hello->concurrent,
                    .offers_snapshots =
                        hello->snapshots && trusts_snapshots(self, hello, ticket, &seats)});
    process *arrived = &self->processes.items[ticket];
    arrived->peer = self->peer_by_address.items[address];
    arrived->is_nursery &= hello->births || ticket_is_open(self, ticket);
    broker_report_settled(self, ticket, false);
    renew_deadlines(self);
    return self->peer_by_address.items[address];
}

static void bring_in(broker *self, uint32_t index, bool has_a_past) {
    if (has_a_past)
        self->behind++;
    else
        barrier_go_live(self, index);
}

static void admit_world(broker *self, sender from, const Wits__Hello *hello) {
    if (self->world != NONE) {
        broker_refuse(self, from, REFUSAL(SEAT_TAKEN), "the run has its world already");
        return;
    }
    self->world = add_peer(self, from, hello, world_ticket(self), (id_list){0});
    self->vacant--;
    Wits__Welcome welcome = welcome_for(self->plan);
    welcome.n_types = 0;
    welcome.simulation = self->plan->simulation;
    welcome.scenario = self->plan->scenario;
    welcome.stage = self->plan->stage;
    welcome.restoring = snapshot_can_restore(self, self->world);
    self->peers.items[self->world].is_restored = welcome.restoring;
    send_frame(self, from.address, FROM_BROKER(WELCOME, welcome, &welcome));
    recap_expect_batch(self, 0);
    bring_in(self, self->world, self->now.tick > 0 || self->now.batch_is_whole);
}

Wits__Seat *broker_offer_seat(broker *self, uint32_t index, uint32_t agent,
                              Wits__Profile ***profiles, size_t *count) {
    arena *memory = &self->frame_memory;
    id_list *sent = &self->peers.items[index].cohorts;
    uint32_t cohort = self->now.agents.items[agent].cohort;
    Wits__Seat *offered = course_describe_seat(&self->now, memory, agent);
    /* The scenario's own agents come in the order of their entries, so the search is short. */
    size_t after = sent->count;
    while (after > 0 && sent->items[after - 1] != cohort)
        after = agent < self->now.first_born ? 0 : after - 1;
    if (after == 0) {
        vec_push(sent, cohort);
        arena_append(memory, *profiles, *count, self->plan->cohorts[cohort]->profile);
    }
    offered->profile = (uint32_t)(after ? after : sent->count) - 1;
    slice heritage = self->seats.items[agent].heritage;
    offered->heritage = heritage.size ? wire_decode(memory, heritage, heritage) : NULL;
    return offered;
}

static void welcome_agents(broker *self, uint32_t index) {
    Wits__Welcome welcome = welcome_for(self->plan);
    vec_each (agent, &self->peers.items[index].seats)
        wire_append(&self->frame_memory, &welcome, seats,
                    broker_offer_seat(self, index, *agent, &welcome.profiles, &welcome.n_profiles));
    send_frame(self, peer_address(self, index), FROM_BROKER(WELCOME, welcome, &welcome));
}

/* A key opens the seats of the newborn along with the first of their ticket's. */
static bool key_opens(const broker *self, const Wits__Pass *pass, uint32_t agent) {
    uint32_t ticket = agent >= self->now.first_born && agent < self->seats.count
                          ? self->seats.items[agent].ticket
                          : NONE;
    bool has_a_first = ticket < world_ticket(self) && self->plan->tickets[ticket]->agent_count > 0;
    return ids_include(pass->agents, pass->n_agents,
                       has_a_first ? self->plan->tickets[ticket]->first_agent : agent);
}

/* The seats that a hello names, or else all that are left of its token's, or of its key's. */
static id_list list_claims(const broker *self, sender from, const Wits__Hello *hello,
                           uint32_t ticket) {
    id_list claims = {0};
    for (size_t i = 0; i < hello->n_agents; i++)
        vec_push(&claims, roster_find(&self->now.who.agents, hello->agents[i]));
    const id_list *held = ticket == NONE ? NULL : &self->processes.items[ticket].seats;
    size_t count = hello->n_agents ? 0 : held ? held->count : self->seats.count;
    bool is_for_newborn = false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t agent = held ? held->items[i] : i;
        const seat *each = &self->seats.items[agent];
        if (each->lost || each->is_removed ||
            !(held || (key_opens(self, from.pass, agent) && ticket_is_open(self, each->ticket))))
            continue;
        is_for_newborn |= agent >= self->now.first_born && each->peer == NONE;
        vec_push(&claims, agent);
    }
    uint32_t kept = 0; /* Their elders may be with another program by now. */
    vec_each (agent, &claims)
        if (!is_for_newborn || self->seats.items[*agent].peer == NONE)
            claims.items[kept++] = *agent;
    claims.count = kept;
    return claims;
}

static bool may_claim(broker *self, sender from, uint32_t ticket, uint32_t agent,
                      const char *name) {
    const seat *claimed = agent < self->seats.count && !self->seats.items[agent].is_removed
                              ? &self->seats.items[agent]
                              : NULL;
    if (from.pass && !key_opens(self, from.pass, agent))
        broker_refuse(self, from, REFUSAL(NOT_YOUR_SEAT), "this key opens no seat named \"%.200s\"",
                      name);
    else if (!claimed || (ticket != NONE && claimed->ticket != ticket))
        broker_refuse(self, from, REFUSAL(NOT_YOUR_SEAT),
                      "this token opens no seat named \"%.200s\"", name);
    else if (ticket == NONE && !ticket_is_open(self, claimed->ticket))
        broker_refuse(self, from, REFUSAL(NOT_YOUR_SEAT),
                      "the run fills the seat of %s itself; give it `seat: open`", name);
    else if (claimed->peer != NONE || claimed->lost || claimed->last_frame == self->frames)
        broker_refuse(self, from, REFUSAL(SEAT_TAKEN), "the seat of %s is taken", name);
    else
        return true;
    return false;
}

/* `ticket` is NONE for one who has only a key. */
static void admit_agents(broker *self, sender from, const Wits__Hello *hello, uint32_t ticket) {
    id_list claims = list_claims(self, from, hello, ticket);
    const process *named = ticket == NONE ? NULL : &self->processes.items[ticket];
    bool awaits_births = named && named->is_nursery && ticket_is_open(self, ticket) &&
                         !is_in_state(self, named->peer, PEER_LIVE);
    bool granted = claims.count > 0 || awaits_births;
    if (!granted)
        broker_refuse(self, from, REFUSAL(NOT_YOUR_SEAT), "this %s opens no seat",
                      ticket == NONE ? "key" : "token");
    for (size_t i = 0; granted && i < claims.count; i++) {
        uint32_t agent = claims.items[i];
        granted = may_claim(self, from, ticket, agent,
                            hello->n_agents ? hello->agents[i] : course_name_of(&self->now, agent));
        if (granted)
            self->seats.items[agent].last_frame = self->frames;
    }
    if (!granted) {
        vec_free(&claims);
        return;
    }
    vec_sort(&claims, compare_ids);
    uint32_t index =
        add_peer(self, from, hello,
                 ticket == NONE ? self->seats.items[claims.items[0]].ticket : ticket, claims);
    bool has_a_past = false;
    vec_each (agent, &claims) {
        self->seats.items[*agent].peer = index;
        has_a_past |=
            self->seats.items[*agent].born_at < self->now.tick || self->now.turns_are_open;
    }
    self->vacant -= claims.count;
    self->peers.items[index].is_restored = has_a_past && snapshot_can_restore(self, index);
    welcome_agents(self, index);
    bring_in(self, index, has_a_past);
}

void broker_admit(broker *self, sender from, const Wits__Hello *hello) {
    bool by_key = from.pass && !*hello->token;
    uint32_t ticket = by_key ? NONE : find_ticket(self, hello->token);
    bool as_world = by_key ? from.pass->world && ticket_is_open(self, world_ticket(self))
                           : ticket == world_ticket(self);
    if (from.peer != NONE && !is_in_state(self, from.peer, PEER_REPLACED))
        broker_refuse(self, from, REFUSAL(REPEATED), "this connection has said hello already");
    else if (hello->protocol != WITS__PROTOCOL__PROTOCOL_VERSION)
        broker_refuse(self, from, REFUSAL(WRONG_VERSION),
                      "the hello names protocol %u, and this broker speaks protocol %d",
                      hello->protocol, WITS__PROTOCOL__PROTOCOL_VERSION);
    else if (!by_key && ticket == NONE)
        broker_refuse(self, from, REFUSAL(BAD_TOKEN), "the token does not belong to this run");
    else if (self->phase == PHASE_RESUMING)
        broker_refuse(self, from, REFUSAL(EARLY), "the run is not ready to go on yet");
    else if (as_world && from.pass && !from.pass->world)
        broker_refuse(self, from, REFUSAL(NOT_YOUR_SEAT),
                      "this key does not open the world's seat");
    else if (as_world)
        admit_world(self, from, hello);
    else
        admit_agents(self, from, hello, ticket);
}
