/* What a base costs an agent's process: to open it, and then to classify a first room by it.
 * Usage: opening-bench BASE THING...; prints one JSON object. */
#include <stdio.h>

#include "agents/knowledge/compiler/cache.h"
#include "agents/minds/places/classify.h"
#include "common/base/clock.h"
#include "common/base/output.h"

/* The base's own pages belong to its file, which all agents share, so they are not among these. */
static long anonymous_kib(void) {
    static const char label[] = "Anonymous:";
    FILE *file = fopen("/proc/self/smaps_rollup", "re");
    long kib = 0;
    for (char line[256]; file && fgets(line, sizeof line, file);)
        if (strncmp(line, label, strlen(label)) == 0)
            kib = strtol(line + strlen(label), NULL, 10);
    if (file)
        fclose(file);
    return kib;
}

static void classify_room(commonsense *sense, char **things) {
    rate_table rates = {.sense = sense};
    id_list seen = {0};
    for (; *things; things++)
        vec_push(&seen, commonsense_thing(sense, *things));
    classification verdict = classify(&rates, (room_view){&seen, true}, NULL);
    vec_free(&verdict.scores);
    vec_free(&seen);
    rates_free(&rates);
}

int main(int argc, char **argv) {
    error err = {"usage: opening-bench BASE THING..."};
    open_knowledge knowledge;
    long kib_before = anonymous_kib();
    double start = clock_seconds();
    if (argc < 2 || !knowledge_load(&knowledge, argv[1], &err)) {
        print_line(stderr, "%s", err.message);
        return 2;
    }
    double open_ms = 1000 * (clock_seconds() - start);
    long open_kib = anonymous_kib() - kib_before;
    start = clock_seconds();
    classify_room(knowledge.sense, argv + 2);
    double room_ms = 1000 * (clock_seconds() - start);
    print_json(json_pack("{sfsIsfsI}", "open_ms", open_ms, "open_kib", (json_int_t)open_kib,
                         "first_room_ms", room_ms, "with_first_room_kib",
                         (json_int_t)(anonymous_kib() - kib_before)));
    knowledge_unload(&knowledge);
    return 0;
}
