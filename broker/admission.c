/* Who may take which seat, and what each is told. */
#include "broker/state.h"
#include "common/random.h"
#include "common/text.h"

static uint32_t add_peer(broker *self, slice address) {
    vec_push(&self->peers, (peer){0});
    self->waited_ms = 0;
    return names_add_bytes(&self->addresses, address.bytes, address.size);
}

static void admit_world(broker *self, sender from) {
    if (self->world != NONE) {
        refuse(self, from, REFUSAL(SEAT_TAKEN), "the run has its world already");
        return;
    }
    self->world = add_peer(self, from.address);
    Wits__Welcome welcome = WITS__WELCOME__INIT;
    welcome.scenario = self->plan->scenario;
    welcome.stage = self->plan->stage;
    send_frame(self, from.address, FROM_BROKER(WELCOME, welcome, &welcome));
}

static void welcome_agents(broker *self, uint32_t index) {
    arena *memory = &self->frame_memory;
    Wits__Welcome welcome = WITS__WELCOME__INIT;
    welcome.n_types = self->plan->n_types;
    welcome.types = self->plan->types;
    vec_each (agent, &self->peers.items[index].seats) {
        Wits__Profile *profile = self->seats.items[*agent].cohort->profile;
        if (welcome.n_profiles == 0 || welcome.profiles[welcome.n_profiles - 1] != profile)
            wire_append(memory, &welcome, profiles, profile);
        Wits__Seat *offered = wire_new(memory, seat);
        offered->agent = *agent;
        offered->name = wire_text(names_text(&self->who.agents, *agent));
        offered->profile = (uint32_t)welcome.n_profiles - 1;
        offered->random_state = random_for(self->plan->seed, offered->name).state;
        wire_append(memory, &welcome, seats, offered);
    }
    send_frame(self, peer_address(self, index), FROM_BROKER(WELCOME, welcome, &welcome));
}

/* Lists the seats that the hello asks for, if it may have them all. */
static bool find_claims(broker *self, sender from, const Wits__Hello *hello, uint32_t ticket,
                        id_list *claims) {
    const Wits__Ticket *held = self->plan->tickets[ticket];
    size_t count = hello->n_agents ? hello->n_agents : held->agent_count;
    for (size_t i = 0; i < count; i++) {
        uint32_t agent = hello->n_agents ? names_find(&self->who.agents, hello->agents[i])
                                         : held->first_agent + (uint32_t)i;
        if (agent == NONE || self->seats.items[agent].ticket != ticket) {
            refuse(self, from, REFUSAL(NOT_YOUR_SEAT), "this token opens no seat named \"%.200s\"",
                   hello->n_agents ? hello->agents[i] : "");
            return false;
        }
        seat *claimed = &self->seats.items[agent];
        if (claimed->peer != NONE || claimed->lost || claimed->last_frame == self->frames) {
            refuse(self, from, REFUSAL(SEAT_TAKEN), "the seat of %s is taken",
                   names_text(&self->who.agents, agent));
            return false;
        }
        claimed->last_frame = self->frames;
        vec_push(claims, agent);
    }
    return true;
}

static void admit_agents(broker *self, sender from, const Wits__Hello *hello, uint32_t ticket) {
    id_list claims = {0};
    if (!find_claims(self, from, hello, ticket, &claims)) {
        vec_free(&claims);
        return;
    }
    vec_sort(&claims, compare_ids);
    uint32_t index = add_peer(self, from.address);
    vec_each (agent, &claims)
        self->seats.items[*agent].peer = index;
    self->unclaimed -= claims.count;
    self->peers.items[index].seats = claims;
    welcome_agents(self, index);
}

void admit(broker *self, sender from, const Wits__Hello *hello) {
    uint32_t ticket = names_find(&self->tokens, hello->token);
    if (from.peer != NONE)
        refuse(self, from, REFUSAL(REPEATED), "this connection has said hello already");
    else if (hello->protocol != WITS__PROTOCOL__PROTOCOL_VERSION)
        refuse(self, from, REFUSAL(WRONG_VERSION),
               "the hello names protocol %u, and this broker speaks protocol %d", hello->protocol,
               WITS__PROTOCOL__PROTOCOL_VERSION);
    else if (text_equal(hello->token, self->plan->world_token))
        admit_world(self, from);
    else if (ticket == NONE)
        refuse(self, from, REFUSAL(BAD_TOKEN), "the token does not belong to this run");
    else
        admit_agents(self, from, hello, ticket);
}
