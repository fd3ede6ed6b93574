#include "runner/replay/rethink.h"

#include "agents/builtin/builtin.h"
#include "agents/sdk/c/host.h"

struct rethinker {
    const scenario *plan;
    builtin_commons *commons;
    wits_agent_kind kind;
    agent_host *host;
    course *past;
    packed_writer percepts, decided, recorded;
    arena memory;
};

static bool is_built_in(const scenario *plan, uint32_t agent) {
    const cohort_spec *cohort = &plan->cohorts.items[plan->agents.items[agent].cohort];
    return !cohort->program.command && !cohort->is_open;
}

static Wits__Welcome *welcome_all(const scenario *plan, arena *memory) {
    Wits__Welcome *welcome = wire_new(memory, welcome);
    welcome->n_types = plan->plan->n_types;
    welcome->types = plan->plan->types;
    vec_each (cohort, &plan->cohorts)
        wire_append(memory, welcome, profiles, cohort->seats->profile);
    for (uint32_t agent = 0; agent < plan->agents.count; agent++) {
        Wits__Seat *seat = wire_new(memory, seat);
        seat->agent = agent;
        seat->name = wire_text(plan->agents.items[agent].name);
        seat->profile = plan->agents.items[agent].cohort;
        seat->random_state = random_for(plan->plan->seed, seat->name).state;
        wire_append(memory, welcome, seats, seat);
    }
    for (packed_reader piece = {.packed = plan->plan->heritages}; packed_next(&piece);)
        welcome->seats[piece.agent]->heritage = wire_decode(memory, heritage, piece.bytes);
    return welcome;
}

rethinker *rethinker_new(const loaded_scenario *loaded) {
    rethinker *self = memory_new(1, sizeof *self);
    self->plan = loaded->plan;
    self->commons = builtin_commons_new(loaded->knowledge.base, false);
    self->kind = builtin_kind(self->commons);
    self->host = host_new(&self->kind, welcome_all(self->plan, &self->memory));
    return self;
}

void rethinker_destroy(rethinker *self) {
    if (!self)
        return;
    host_destroy(self->host);
    builtin_commons_destroy(self->commons);
    packed_free(&self->percepts);
    packed_free(&self->decided);
    packed_free(&self->recorded);
    arena_free(&self->memory);
    free(self);
}

/* In the form that the broker would record. */
static bool take_answer(void *context, const Wits__ToBroker *frame, error *err) {
    (void)err;
    rethinker *self = context;
    for (packed_reader piece = {.packed = frame->answer->decisions}; packed_next(&piece);) {
        if (piece.bytes.size == 0)
            continue;
        Wits__Decision *decision = course_decode(self->past, piece.bytes);
        course_stamp(self->past, piece.agent, decision);
        packed_add(&self->decided, piece.agent, &decision->base);
    }
    return true;
}

static bool takes_part(const rethinker *self, const Wits__Round *round, uint32_t agent) {
    return agent < self->plan->agents.count && is_built_in(self->plan, agent) &&
           !ids_include(round->lost, round->n_lost, agent);
}

bool rethinker_agrees(rethinker *self, course *past, const Wits__Round *round) {
    self->past = past;
    packed_clear(&self->percepts);
    packed_clear(&self->decided);
    packed_clear(&self->recorded);
    vec_each (agent, &past->awake) {
        if (!takes_part(self, round, *agent))
            continue;
        course_write_percept(past, *agent, &self->percepts.joined);
        packed_close(&self->percepts, *agent);
    }
    if (!packed_is_sound(round->decisions))
        return false;
    for (packed_reader piece = {.packed = round->decisions}; packed_next(&piece);)
        if (takes_part(self, round, piece.agent))
            buffer_add(&self->recorded.joined, piece.bytes.bytes, piece.bytes.size);
    Wits__Packed percepts = packed_view(&self->percepts);
    Wits__Turn turn = WITS__TURN__INIT;
    turn.tick = past->tick;
    turn.percepts = &percepts;
    return host_handle(self->host, FROM_BROKER(TURN, turn, &turn), take_answer, self,
                       &(error){{0}}) &&
           slice_equal(buffer_slice(&self->decided.joined), buffer_slice(&self->recorded.joined));
}
