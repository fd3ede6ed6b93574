#include "rehearsal.h"

enum { SEED_BYTES = 24 * 1024, MOST_AGENTS = 16, MOST_THINGS = 500 };

static void play(simulation *run, uint64_t ticks, const script_writer *writer, buffer *script) {
    if (writer->on_start)
        writer->on_start(script, run->setup.scenario);
    while (run->now.tick < ticks && script->count < SEED_BYTES) {
        fuzz_require_sound(&wits__batch__descriptor, fuzz_encode(&run->batch->base));
        const Wits__Batch *batch = wire_copy(&fuzz_memory, &run->batch->base);
        if (!simulation_step(run, &(error){{0}}))
            break;
        Wits__Packed decisions = packed_view(&run->decisions);
        for (packed_reader piece = {.packed = &decisions}; packed_next(&piece);)
            fuzz_require_sound(&wits__decision__descriptor, piece.bytes);
        if (writer->on_tick)
            writer->on_tick(script, batch, &decisions);
    }
    if (writer->on_end)
        writer->on_end(script, world_state(run->truth, &fuzz_memory));
}

void rehearse(scenario_spec *scenario, uint64_t ticks, const script_writer *writer,
              buffer *script) {
    error err;
    commonsense *sense = commonsense_new(fuzz_knowledge()->base);
    simulation_setup setup = {scenario, builtin_commons_new(fuzz_knowledge()->base, false),
                              .common_sense = commonsense_taxonomy(sense)};
    simulation *run = NULL;
    if (commonsense_define(sense, scenario->plan->types, scenario->plan->n_types, &(size_t){0},
                           &err))
        run = simulation_new(&setup, (slice){0}, &err);
    if (run)
        play(run, ticks, writer, script);
    simulation_destroy(run);
    builtin_commons_destroy(setup.commons);
    commonsense_destroy(sense);
}

bool is_small_scenario(const scenario_spec *scenario) {
    return scenario->agents.count <= MOST_AGENTS &&
           scenario_count(scenario, A_PLACE) + scenario->objects.count <= MOST_THINGS;
}

static const script_writer *sowing;

static void sow_rehearsal(const char *path) {
    error err = {{0}};
    scenario_spec *scenario = scenario_load(path, &(text_list){0}, &err);
    fuzz_require(scenario, "the scenarios in configs/ are sound", err.message);
    /* A short one is quick to run, and a long one gets further. */
    static const uint64_t lengths[] = {2, 25, 400};
    bool is_fit = is_small_scenario(scenario) && !scenario->outside_world.command;
    for (size_t i = 0; is_fit && i < COUNT_OF(lengths); i++) {
        buffer script = {0};
        script_add(&script, (script_step){.payload = text_slice(scenario->plan->scenario)});
        rehearse(scenario, lengths[i], sowing, &script);
        fuzz_sow(buffer_slice(&script));
        vec_free(&script);
    }
    scenario_destroy(scenario);
}

void sow_rehearsals(const script_writer *writer) {
    sowing = writer;
    fuzz_each_file("configs/*.yaml", sow_rehearsal);
}

scenario_spec *script_scenario(slice *rest) {
    script_step first;
    scenario_spec *scenario =
        script_next(rest, &first) ? scenario_parse(fuzz_text(first.payload), &(error){{0}}) : NULL;
    if (scenario && is_small_scenario(scenario) && scenario->agents.count > 0 &&
        !scenario->outside_world.command)
        return scenario;
    scenario_destroy(scenario);
    return NULL;
}
