#include "runner/replay/rethink.h"

#include "agents/builtin/builtin.h"
#include "runner/simulation/local_agents.h"

struct rethinker {
    const scenario_spec *scenario;
    builtin_commons *commons;
    local_agents *agents;
    packed_writer percepts, decided, stamped;
    buffer recorded;
};

rethinker *rethinker_new(const loaded_scenario *loaded) {
    rethinker *self = memory_new(1, sizeof *self);
    self->scenario = loaded->scenario;
    self->commons = builtin_commons_new(loaded->knowledge.base, false);
    self->agents = local_agents_new(loaded->scenario, builtin_kind(self->commons), 0,
                                    (uint32_t)loaded->scenario->cohorts.count);
    return self;
}

void rethinker_destroy(rethinker *self) {
    if (!self)
        return;
    local_agents_destroy(self->agents);
    builtin_commons_destroy(self->commons);
    packed_free(&self->percepts);
    packed_free(&self->decided);
    packed_free(&self->stamped);
    vec_free(&self->recorded);
    free(self);
}

static bool takes_part(const scenario_spec *scenario, const course *past, const Wits__Round *round,
                       uint32_t agent) {
    if (agent >= past->agents.count || ids_include(round->lost, round->n_lost, agent))
        return false;
    return !past->agents.items[agent].thinking &&
           cohort_is_built_in(&scenario->cohorts.items[past->agents.items[agent].cohort]);
}

/* Into the form that the broker would record. */
static void stamp_decisions(rethinker *self, course *past) {
    Wits__Packed decided = packed_view(&self->decided);
    packed_clear(&self->stamped);
    for (packed_reader piece = {.packed = &decided}; packed_next(&piece);) {
        Wits__Decision *decision = course_decode(past, piece.bytes);
        course_stamp(past, piece.agent, decision);
        packed_add(&self->stamped, piece.agent, &decision->base);
    }
}

bool rethinker_agrees(rethinker *self, course *past, const Wits__Round *round) {
    packed_clear(&self->percepts);
    packed_clear(&self->decided);
    self->recorded.count = 0;
    vec_each (agent, &past->awake) {
        if (!takes_part(self->scenario, past, round, *agent))
            continue;
        course_write_percept(past, *agent, &self->percepts.joined);
        packed_close(&self->percepts, *agent);
    }
    if (!packed_is_sound(round->decisions) ||
        !local_agents_follow(self->agents, past, false, &(error){{0}}) ||
        !local_agents_decide(self->agents, past->tick, packed_view(&self->percepts), &self->decided,
                             &(error){{0}}))
        return false;
    for (packed_reader piece = {.packed = round->decisions}; packed_next(&piece);)
        if (takes_part(self->scenario, past, round, piece.agent))
            buffer_add(&self->recorded, piece.bytes.bytes, piece.bytes.size);
    stamp_decisions(self, past);
    return slice_equal(buffer_slice(&self->stamped.joined), buffer_slice(&self->recorded));
}
