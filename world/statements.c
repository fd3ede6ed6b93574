/* Keeps the fact bases true to the world. A change only marks what it touched, and the facts are
 * stated when a query is about to be judged. */
#include "common/base/text.h"
#include "scenario/events.h"
#include "world/state.h"

/* What it holds goes wherever it does. */
void world_mark_stale(world *self, entity which) {
    self->stirrings++;
    if (self->fact_bases.count == 0)
        return;
    traits *marked = world_traits(self, which);
    if (!marked->is_stale)
        vec_push(&self->stale, which);
    marked->is_stale = true;
    if (which.kind == A_PLACE)
        return;
    const id_list *held = which.kind == AN_AGENT ? &self->bodies[which.index].contents
                                                 : &self->objects[which.index].contents;
    vec_each (inner, held)
        world_mark_stale(self, an_object(*inner));
}

static const Wits__Thing *describe(world *self, entity which) {
    arena_reset(&self->percept_memory);
    if (world_place_of(self, which) != NONE)
        return world_describe(self, &self->percept_memory, which, true);
    Wits__Thing *gone = wire_new(&self->percept_memory, thing);
    gone->name = world_name(self, which);
    return gone;
}

/* Only for the laws' own base. Whoever attaches another has the journal. */
static void state_event(world *self, const Wits__Event *event) {
    const event_kind *shape =
        event_kind_find(event->kind) ? event_kind_find(event->kind) : &defined_action.event;
    uint32_t arity = event_kind_arity(shape);
    uint32_t predicate = fact_base_predicate(
        self->law_facts, text_joined(&self->percept_memory, event->kind), arity);
    if (predicate == NONE || !event_kind_is_plain(shape))
        return;
    symbols *words = fact_base_words(self->law_facts);
    term args[COUNT_OF(shape->fields)] = {
        symbols_add(words, (constant){CONSTANT_INTEGER, .integer = (int64_t)self->tick})};
    for (uint32_t i = 1; i < arity; i++)
        args[i] = symbols_atom(words, event_plain_field(event, shape->fields[i - 1]));
    fact_base_add_event(self->law_facts, predicate, args);
}

void world_state_facts(world *self) {
    vec_each (which, &self->stale) {
        const Wits__Thing *thing = describe(self, *which);
        world_traits(self, *which)->is_stale = false;
        vec_each (base, &self->fact_bases)
            fact_base_put(*base, thing);
    }
    self->stale.count = 0;
    vec_each (base, &self->fact_bases)
        fact_base_set_tick(*base, self->tick);
    for (; self->law_facts && fact_base_wants_events(self->law_facts) &&
           self->events_stated < self->batch.n_events;
         self->events_stated++) {
        arena_reset(&self->percept_memory);
        state_event(self, self->batch.events[self->events_stated]);
    }
}

void world_state_all_facts(world *self, fact_base *base) {
    for (entity which = {A_PLACE}; which.kind <= AN_OBJECT; which.kind++)
        for (which.index = 0; which.index < self->tables[which.kind].count; which.index++)
            if (world_place_of(self, which) != NONE)
                fact_base_put(base, describe(self, which));
    for (uint32_t agent = 0; agent < self->tables[AN_AGENT].count; agent++) {
        vec_each (each, &self->bodies[agent].ties)
            if (each->other > agent)
                fact_base_set_tie(base, self->scenario->networks.items[each->network].name,
                                  self->bodies[agent].id.name, self->bodies[each->other].id.name,
                                  true);
    }
    fact_base_set_tick(base, self->tick);
}

void world_attach(world *self, fact_base *base) {
    vec_push(&self->fact_bases, base);
    world_state_all_facts(self, base);
}

void world_detach(world *self, const fact_base *base) {
    uint32_t kept = 0;
    vec_each (each, &self->fact_bases)
        if (*each != base)
            self->fact_bases.items[kept++] = *each;
    self->fact_bases.count = kept;
}
