/* A scenario's start, handed over to a world that is another program. */
#include "world/state.h"

Wits__Stage *world_stage(const scenario_spec *scenario, taxonomy common_sense, arena *memory) {
    world *self = world_new(scenario, common_sense);
    laws_free(self); /* They do nothing at tick 0. */
    world_step(self, NULL, &(error){{0}});
    arena *scratch = &self->percept_memory;
    Wits__Stage *stage = wire_new(scratch, stage);
    stage->seed = scenario->plan->seed;
    stage->settings = wire_text(scenario->outside_world.settings);
    stage->scenario = tree_to_json_text(scratch, scenario->root, KEEP_LABELS);
    vec_each (agent, &scenario->agents)
        wire_append(scratch, stage, agents, wire_text(agent->name));
    for (uint32_t index = 0;
         index < MIN(scenario_count(scenario, A_PLACE), scenario->places.count + MOST_CELLS_STAGED);
         index++) {
        const place_spec *spec = map_place(scenario, index);
        wire_append(scratch, stage, places, map_describe(scenario, scratch, index, NULL));
        stage->places[index]->type = wire_text(spec->type);
        if (spec->sign)
            wire_append(scratch, stage, signs, stage->places[index]->name);
    }
    const Wits__State *state = world_state(self, scratch);
    stage->things = state->things + scenario->places.count;
    stage->n_things = state->n_things - scenario->places.count;
    stage = wire_copy(memory, &stage->base);
    world_destroy(self);
    return stage;
}
