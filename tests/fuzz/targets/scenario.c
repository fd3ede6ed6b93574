/* A scenario's file, and after a form feed one that it may include as "other". What is accepted
 * must be fit to play. */
#include "../rehearsal.h"

enum { TICKS = 12 };

static void run(slice input) {
    const char *path = fuzz_write("scenario", fuzz_next_part(&input));
    if (input.size > 0)
        fuzz_write("other", input);
    error err = {{0}};
    scenario_spec *loaded = scenario_load(path, &(text_list){0}, &err);
    fuzz_require(loaded || *err.message, "a refusal is explained", "");
    if (loaded && is_small_scenario(loaded)) {
        fuzz_require_sound(&wits__plan__descriptor, fuzz_encode(&loaded->plan->base));
        scenario_spec *resolved = scenario_parse(loaded->plan->scenario, &err);
        fuzz_require(resolved, "the world accepts what the launcher has resolved", err.message);
        if (resolved->outside_world.command)
            world_stage(resolved, (taxonomy){0}, &fuzz_memory);
        else
            rehearse(resolved, TICKS, &(script_writer){0}, &(buffer){0});
        scenario_destroy(resolved);
    }
    scenario_destroy(loaded);
}

static void sow_resolved(const char *path) {
    scenario_spec *scenario = scenario_load(path, &(text_list){0}, &(error){{0}});
    if (scenario && is_small_scenario(scenario))
        fuzz_sow(text_slice(scenario->plan->scenario));
    scenario_destroy(scenario);
}

static void make_seeds(void) {
    fuzz_each_file("configs/*.yaml", sow_resolved);
    fuzz_each_file("configs/*/*.yaml", fuzz_sow_file);
}

const fuzz_target scenario_target = {"scenario", run, .make_seeds = make_seeds};
