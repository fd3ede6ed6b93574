/* The world's part in rewards: it alone can tell whether a query holds. */
#include "world/state.h"

static void tell(world *self, const reward_query *met, uint32_t agent) {
    const body *earner = &self->bodies[agent];
    if (!earner->present || earner->cohort != &self->scenario->cohorts.items[met->cohort])
        return;
    Wits__Percept *percept = body_percept(self, agent);
    if (percept->n_rewards == 0 || percept->rewards[percept->n_rewards - 1] != met->reward)
        wire_append(&self->tick_memory, percept, rewards, met->reward);
}

static void tell_those_named(world *self, const reward_query *met, const relation *rows) {
    for (uint32_t index = 0; index < rows->count; index++) {
        term first = *relation_row(rows, index);
        constant name = first == TERM_REMOVED
                            ? constant_atom("")
                            : symbols_value(fact_base_words(self->law_facts), first);
        entity earner = name.kind == CONSTANT_ATOM ? world_find(self, name.atom) : (entity){0};
        if (earner.kind == AN_AGENT)
            tell(self, met, earner.index);
    }
}

void rewards_judge(world *self) {
    for (size_t i = 0; i < self->rewards.count && !*self->fault.message; i++) {
        const reward_query *each = &self->scenario->reward_queries.items[i];
        standing_query *watched = self->rewards.items[i];
        world_state_facts(self);
        if (!fact_base_update(self->law_facts, watched, &self->fault))
            error_prefix(&self->fault, "a reward's `when` cannot be judged: ");
        else if (watched->solutions.count > 0 && each->has_self)
            tell_those_named(self, each, facts_relation(&watched->solutions, 0));
        else if (watched->solutions.count > 0)
            for (uint32_t agent = 0; agent < self->tables[AN_AGENT].count; agent++)
                tell(self, each, agent);
    }
}
