/* A scenario's start, handed over to a world that is another program. */
#include "world/state.h"

Wits__Stage *world_stage(scenario *plan, taxonomy common_sense, arena *memory) {
    world *self = world_new(plan, common_sense);
    world_step(self, NULL, &(error){{0}});
    arena *scratch = &self->percept_memory;
    Wits__Stage *stage = wire_new(scratch, stage);
    stage->seed = plan->plan->seed;
    stage->settings = wire_text(plan->outside_world.settings);
    stage->scenario = tree_to_json_text(scratch, plan->root, KEEP_LABELS);
    vec_each (agent, &plan->agents)
        wire_append(scratch, stage, agents, wire_text(agent->name));
    for (uint32_t index = 0; index < plan->places.count; index++) {
        const place_spec *spec = &plan->places.items[index];
        wire_append(scratch, stage, places, describe_place(self, index));
        stage->places[index]->type = wire_text(spec->type);
        if (spec->sign)
            wire_append(scratch, stage, signs, wire_text(spec->name));
    }
    const Wits__State *state = world_state(self, scratch);
    stage->things = state->things + plan->places.count;
    stage->n_things = state->n_things - plan->places.count;
    stage = wire_copy(memory, &stage->base);
    world_destroy(self);
    return stage;
}
