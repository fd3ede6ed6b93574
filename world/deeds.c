/* What those who watch see of one of the scenario's own actions. Watching closely is as good as
 * inspecting, but shows nothing that is hidden or elsewhere. */
#include "common/wire/wire.h"
#include "scenario/map.h"
#include "world/state.h"

enum { MOST_INVOLVED = 32 };

static void involve(spectacle *seen, entity which) {
    vec_each (listed, &seen->involved)
        if (entity_equal(*listed, which))
            return;
    if (which.kind != NOWHERE && seen->involved.count < MOST_INVOLVED)
        vec_push(&seen->involved, which);
}

static void involve_contents(world *self, spectacle *seen, entity which) {
    vec_each (inner, world_contents(self, which))
        involve(seen, an_object(*inner));
}

/* `own` is the agent whose attributes are all known, or NONE. */
static void describe(world *self, const spectacle *seen, uint32_t own, Wits__Thing ***out,
                     size_t *count) {
    arena *memory = &self->tick_memory;
    vec_each (which, &seen->involved) {
        if (!world_shows(self, *which, seen->place))
            continue;
        Wits__Thing *thing = world_describe(self, memory, *which, true);
        if (which->kind == AN_AGENT && which->index != own) {
            thing->n_attributes = 0;
            thing->attributes =
                attributes_to_wire(memory, world_traits(self, *which)->attributes,
                                   self->bodies[which->index].cohort->shows, &thing->n_attributes);
        }
        if (which->kind == A_PLACE && !map_place(self->scenario, which->index)->sign)
            thing->type = wire_text("");
        arena_append(memory, *out, *count, thing);
    }
}

static void list_watchers(world *self, spectacle *seen, const body *doer) {
    vec_each (agent, &world_place(self, seen->place)->agents) {
        const body *each = &self->bodies[*agent];
        if (each->cohort->seats->profile->watches &&
            !body_misses(self, each, an_agent((uint32_t)(doer - self->bodies))) &&
            point_distance(each->position, doer->position) <= self->scenario->settings.sight)
            vec_push(&seen->watchers, *agent);
    }
}

void spectacle_begin(world *self, spectacle *out, const entity *parties, uint32_t verb,
                     bool succeeds) {
    entity doer = parties[VARIABLE_AGENT];
    *out = (spectacle){self->bodies[doer.index].place};
    if (self->scenario->has_watchers)
        list_watchers(self, out, &self->bodies[doer.index]);
    if (out->watchers.count == 0)
        return;
    for (size_t i = 0; i < GIVEN_VARIABLES; i++)
        involve(out, parties[i]);
    involve(out, a_place(out->place));
    for (size_t i = 0; succeeds && i < self->steps.count; i++) {
        involve(out, self->steps.items[i].subject);
        involve(out, self->steps.items[i].destination);
    }
    involve_contents(self, out, doer);
    if (parties[VARIABLE_TARGET].kind > A_PLACE)
        involve_contents(self, out, parties[VARIABLE_TARGET]);

    Wits__Deed *deed = out->to_others = wire_new(&self->tick_memory, deed);
    deed->agent = world_name(self, doer);
    deed->verb = wire_text(names_text(&self->scenario->verbs, verb));
    deed->target = world_name(self, parties[VARIABLE_TARGET]);
    deed->other = world_name(self, parties[VARIABLE_OTHER]);
    deed->ticks = self->scenario->actions.items[verb].ticks;
    deed->succeeded = succeeds;
    Wits__Deed *own = out->to_the_doer = arena_copy(&self->tick_memory, deed, sizeof *deed);
    describe(self, out, NONE, &deed->before, &deed->n_before);
    describe(self, out, doer.index, &own->before, &own->n_before);
}

void spectacle_end(world *self, spectacle *seen) {
    if (seen->watchers.count == 0)
        return;
    uint32_t doer = seen->involved.items->index;
    if (seen->to_others->succeeded) {
        describe(self, seen, NONE, &seen->to_others->after, &seen->to_others->n_after);
        describe(self, seen, doer, &seen->to_the_doer->after, &seen->to_the_doer->n_after);
    }
    vec_each (agent, &seen->watchers) {
        Wits__Percept *percept = body_percept(self, *agent);
        wire_append(&self->tick_memory, percept, deeds,
                    *agent == doer ? seen->to_the_doer : seen->to_others);
    }
    vec_free(&seen->involved);
    vec_free(&seen->watchers);
}
