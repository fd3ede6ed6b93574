#include "runner/game/past.h"

#include "broker/journal/journal.h"

typedef struct {
    const course *now;
    const id_list *agents;
    void (*tell)(void *context, const Wits__Past *past);
    void *context;
    course then;
    arena memory;
} storyteller;

Wits__Packed *packed_of_one(arena *memory, uint32_t agent, slice bytes) {
    Wits__Packed *packed = wire_new(memory, packed);
    wire_append(memory, packed, agents, agent);
    wire_append(memory, packed, lengths, (uint32_t)bytes.size);
    packed->joined = wire_bytes(bytes);
    return packed;
}

static void tell_turn(storyteller *self, uint32_t agent, const thought *own, slice decision) {
    arena *memory = &self->memory;
    arena_reset(memory);
    Wits__PastTurn *turn = wire_new(memory, past_turn);
    turn->tick = own->began_at;
    turn->percepts = packed_of_one(memory, agent, buffer_slice(&own->turn));
    turn->decisions = packed_of_one(memory, agent, decision);
    Wits__Past *past = wire_new(memory, past);
    wire_append(memory, past, turns, turn);
    self->tell(self->context, past);
}

static slice decision_in(const Wits__Round *round, uint32_t agent) {
    for (packed_reader piece = {.packed = round->decisions}; packed_next(&piece);)
        if (piece.agent == agent)
            return piece.bytes;
    return (slice){0};
}

static bool tell_round(storyteller *self, const Wits__Round *round, error *err) {
    if (!course_repeat_decisions(&self->then, round->tick, NULL, err))
        return false;
    for (size_t i = 0; packed_is_sound(round->decisions) && i < round->n_landed; i++) {
        uint32_t agent = round->landed[i];
        const thought *own = course_thought_of(&self->then, agent);
        /* An earlier agent may have had its number. */
        if (own && ids_include(self->agents->items, self->agents->count, agent) &&
            own->began_at >= self->now->agents.items[agent].born_at)
            tell_turn(self, agent, own, decision_in(round, agent));
    }
    return course_repeat_round(&self->then, round, err);
}

static bool tell_journal(storyteller *self, journal_reader *reader, error *err) {
    const Wits__Record *record;
    while (self->then.tick < self->now->tick) {
        error_set(err, "the journal ends early");
        if (journal_read(reader, &record, err) != JOURNAL_RECORD ||
            (record->kind_case == WITS__RECORD__KIND_BATCH &&
             !course_repeat_batch(&self->then, record->batch, err)) ||
            (record->kind_case == WITS__RECORD__KIND_ROUND &&
             !tell_round(self, record->round, err)))
            return false;
    }
    return true;
}

/* A thought that is still its first has no past, which spares most newcomers the reading. */
static bool may_have_a_past(const course *now, const id_list *agents) {
    vec_each (agent, agents) {
        const thought *own = course_thought_of(now, *agent);
        if ((own ? own->began_at : now->tick) > now->agents.items[*agent].born_at)
            return true;
    }
    return false;
}

bool past_tell(const char *journal, const course *now, const id_list *agents,
               void (*tell)(void *context, const Wits__Past *past), void *context, error *err) {
    storyteller self = {now, agents, tell, context};
    bool is_told = !may_have_a_past(now, agents);
    journal_reader *reader = is_told ? NULL : journal_open(journal, err);
    if (reader) {
        course_init(&self.then, now->plan);
        is_told = tell_journal(&self, reader, err);
        course_free(&self.then);
        journal_reader_close(reader);
    }
    vec_each (agent, agents) {
        const thought *own = course_thought_of(now, *agent);
        if (own && own->is_answered)
            tell_turn(&self, *agent, own, buffer_slice(&own->decision));
    }
    arena_free(&self.memory);
    return is_told;
}
