/* A scenario's start, handed over to a world that is another program. */
#include "world/state.h"

Wits__Stage *world_stage(scenario_spec *scenario, taxonomy common_sense, arena *memory) {
    world *self = world_new(scenario, common_sense);
    world_step(self, NULL, &(error){{0}});
    arena *scratch = &self->percept_memory;
    Wits__Stage *stage = wire_new(scratch, stage);
    stage->seed = scenario->plan->seed;
    stage->settings = wire_text(scenario->outside_world.settings);
    stage->scenario = tree_to_json_text(scratch, scenario->root, KEEP_LABELS);
    vec_each (agent, &scenario->agents)
        wire_append(scratch, stage, agents, wire_text(agent->name));
    for (uint32_t index = 0; index < scenario->places.count; index++) {
        const place_spec *spec = &scenario->places.items[index];
        wire_append(scratch, stage, places, world_describe_place(self, index));
        stage->places[index]->type = wire_text(spec->type);
        if (spec->sign)
            wire_append(scratch, stage, signs, wire_text(spec->name));
    }
    const Wits__State *state = world_state(self, scratch);
    stage->things = state->things + scenario->places.count;
    stage->n_things = state->n_things - scenario->places.count;
    stage = wire_copy(memory, &stage->base);
    world_destroy(self);
    return stage;
}
