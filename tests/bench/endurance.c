/* Usage: endurance-bench SCENARIO TICKS [KEY=VALUE...]
 * Runs a world and its built-in agents in one process. At 1, 3, 10, 30... hundred ticks it prints
 * the heap in use, and the size and cost of a snapshot, as one JSON object a line. */
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>

#include "agents/knowledge/compiler/cache.h"
#include "common/base/clock.h"
#include "troupe.h"

static size_t heap_in_use(void) {
    struct mallinfo2 heap_now = mallinfo2();
    return heap_now.uordblks + heap_now.hblkhd;
}

/* The snapshot goes into a spare troupe, which leaves the measured one as time has made it. */
static bool report(troupe *run, const knowledge_base *base, error *err) {
    enum { TRIES = 5 };
    size_t in_use = heap_in_use();
    troupe spare;
    troupe_open(&spare, scenario_read(run->plan->root, err), base, run->per_process);
    troupe_snapshot saved = {0};
    double saving = 1e9;
    double restoring = 1e9;
    bool well = true;
    for (int i = 0; well && i < TRIES; i++) {
        double start = clock_seconds();
        troupe_save(run, &saved);
        double middle = clock_seconds();
        well = troupe_restore(&spare, &saved, err);
        double end = clock_seconds();
        saving = MIN(saving, middle - start);
        restoring = MIN(restoring, end - middle);
    }
    printf("{\"tick\": %" PRIu64 ", \"heap_bytes\": %zu, \"world_bytes\": %zu, "
           "\"agents\": %zu, \"agent_bytes\": %zu, \"save_ms\": %.3f, \"restore_ms\": %.3f}\n",
           run->tick, in_use, saved.world.count, saved.agents.agents.count,
           saved.agents.joined.count, saving * 1e3, restoring * 1e3);
    fflush(stdout);
    troupe_snapshot_free(&saved);
    troupe_close(&spare);
    return well;
}

static bool endure(scenario *plan, const knowledge_base *base, uint64_t ticks, error *err) {
    troupe run;
    troupe_open(&run, plan, base, UINT16_MAX);
    bool well = true;
    for (uint64_t power = 100; well && run.tick < ticks;) {
        well = troupe_tick(&run, err);
        if (well && (run.tick == power || run.tick == 3 * power || run.tick == ticks))
            well = report(&run, base, err);
        power *= run.tick == 3 * power ? 10 : 1;
    }
    troupe_close(&run);
    return well;
}

int main(int argc, char **argv) {
    error err = {"usage: endurance-bench SCENARIO TICKS [KEY=VALUE...]"};
    open_knowledge knowledge;
    bool well = argc >= 3 && knowledge_load(&knowledge, NULL, &err);
    if (well) {
        text_list settings = {(const char **)argv + 3, (size_t)argc - 3, 0};
        scenario *plan = scenario_load(argv[1], &settings, &err);
        well = plan && endure(plan, knowledge.base, strtoull(argv[2], NULL, 10), &err);
        knowledge_unload(&knowledge);
    }
    if (!well)
        fprintf(stderr, "%s\n", err.message);
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
