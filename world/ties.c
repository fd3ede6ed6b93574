/* Ties between agents. Each of the two has it in its own list. */
#include "world/state.h"

static size_t find_tie(const body *holder, uint32_t network, uint32_t other) {
    size_t at = 0;
    while (at < holder->ties.count &&
           (holder->ties.items[at].other != other || holder->ties.items[at].network != network))
        at++;
    return at;
}

bool body_is_tied(const world *self, uint32_t network, uint32_t one, uint32_t other) {
    bool is_first_shorter = self->bodies[one].ties.count < self->bodies[other].ties.count;
    const body *holder = &self->bodies[is_first_shorter ? one : other];
    return find_tie(holder, network, is_first_shorter ? other : one) < holder->ties.count;
}

static void set_end(world *self, uint32_t agent, tie end, bool holds) {
    body *holder = &self->bodies[agent];
    if (holds) {
        vec_push(&holder->ties, end);
    } else {
        size_t at = find_tie(holder, end.network, end.other);
        memmove(holder->ties.items + at, holder->ties.items + at + 1,
                (--holder->ties.count - at) * sizeof end);
    }
    if (holder->present)
        body_alert(self, agent)->tells_ties = true;
}

bool body_set_tie(world *self, uint32_t network, uint32_t one, uint32_t other, bool holds) {
    if (one == other || body_is_tied(self, network, one, other) == holds)
        return false;
    set_end(self, one, (tie){network, other}, holds);
    set_end(self, other, (tie){network, one}, holds);
    self->tie_count += holds ? 1 : (size_t)-1;
    uint64_t values[] = {network, one, other, holds};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        digest_add_number(&self->changes, values[i]);
    vec_each (base, &self->fact_bases)
        fact_base_set_tie(*base, self->scenario->networks.items[network].name,
                          self->bodies[one].id.name, self->bodies[other].id.name, holds);
    return true;
}

void body_cut_ties(world *self, uint32_t agent) {
    while (self->bodies[agent].ties.count > 0) {
        tie last = *vec_last(&self->bodies[agent].ties);
        body_set_tie(self, last.network, agent, last.other, false);
    }
}

Wits__Tie *tie_to_wire(const world *self, arena *memory, tie told) {
    Wits__Tie *wire = wire_new(memory, tie);
    wire->by = wire_text(self->scenario->networks.items[told.network].name);
    wire->to = world_name(self, an_agent(told.other));
    return wire;
}
