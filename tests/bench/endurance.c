/* Usage: endurance-bench SCENARIO TICKS [KEY=VALUE...]
 * Runs a world and its built-in agents in one process. At 1, 3, 10, 30... hundred ticks it prints
 * the heap in use, and the size and cost of a snapshot, as one JSON object a line. */
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>

#include "common/base/clock.h"
#include "runner/loading/loading.h"
#include "runner/simulation/simulation.h"

static size_t heap_in_use(void) {
    struct mallinfo2 heap_now = mallinfo2();
    return heap_now.uordblks + heap_now.hblkhd;
}

/* The snapshot goes into a spare simulation, which leaves the measured one as time has made it. */
static bool report(simulation *run, error *err) {
    enum { TRIES = 5 };
    size_t in_use = heap_in_use();
    buffer saved = {0};
    double saving = 1e9;
    double restoring = 1e9;
    bool well = true;
    for (int i = 0; well && i < TRIES; i++) {
        saved.count = 0;
        double start = clock_seconds();
        well = simulation_save(run, &saved, err);
        double middle = clock_seconds();
        simulation *spare = well ? simulation_new(&run->setup, buffer_slice(&saved), err) : NULL;
        double end = clock_seconds();
        well = spare != NULL;
        simulation_destroy(spare);
        saving = MIN(saving, middle - start);
        restoring = MIN(restoring, end - middle);
    }
    printf("{\"tick\": %" PRIu64 ", \"heap_bytes\": %zu, \"saved_bytes\": %zu, "
           "\"save_ms\": %.3f, \"restore_ms\": %.3f}\n",
           run->now.tick, in_use, saved.count, saving * 1e3, restoring * 1e3);
    fflush(stdout);
    vec_free(&saved);
    return well;
}

static bool endure(const loaded_scenario *loaded, uint64_t ticks, error *err) {
    simulation_setup setup = {loaded->scenario, builtin_commons_new(loaded->knowledge.base, false),
                              .common_sense = commonsense_taxonomy(loaded->knowledge.sense),
                              .origin = ""};
    simulation *run = simulation_new(&setup, (slice){0}, err);
    bool well = run != NULL;
    for (uint64_t power = 100, tick = 1; well && tick <= ticks; tick++) {
        well = simulation_step(run, err);
        if (well && (tick == power || tick == 3 * power || tick == ticks))
            well = report(run, err);
        power *= tick == 3 * power ? 10 : 1;
    }
    simulation_destroy(run);
    builtin_commons_destroy(setup.commons);
    return well;
}

int main(int argc, char **argv) {
    error err = {"usage: endurance-bench SCENARIO TICKS [KEY=VALUE...]"};
    loaded_scenario loaded = {0};
    bool well = argc >= 3;
    if (well) {
        scenario_request request = {argv[1],
                                    .settings = {(const char **)argv + 3, (uint32_t)argc - 3}};
        well = scenario_load_requested(&loaded, &request, &err) &&
               endure(&loaded, strtoull(argv[2], NULL, 10), &err);
    }
    scenario_unload(&loaded);
    if (!well)
        fprintf(stderr, "%s\n", err.message);
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
