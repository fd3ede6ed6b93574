/* A list of ties, and after a form feed the times of a clock. */
#include "../fuzz.h"
#include "scenario/scenario.h"

#define TOWN "places: {town: }\nagents: {p: {count: 9, in: town}}\n"

static void load(const char *text) {
    error err = {{0}};
    scenario_spec *loaded =
        scenario_load(fuzz_write("town", text_slice(text)), &(text_list){0}, &err);
    fuzz_require(loaded || *err.message, "a refusal is explained", "");
    for (size_t i = 0; loaded && i < loaded->networks.count; i++) {
        vec_each (agent, &loaded->networks.items[i].listed)
            fuzz_require(*agent < loaded->agents.count, "a tie is between agents", "");
    }
    scenario_destroy(loaded);
}

static void run(slice input) {
    fuzz_write("edges", fuzz_next_part(&input));
    load(TOWN "ties: {friend: {among: p, from: edges}}");
    const char *time =
        arena_text_part(&fuzz_memory, input.size ? (const char *)input.bytes : "", input.size);
    load(arena_format(&fuzz_memory, TOWN "clock: {tick: '%s'}\nticks: '%s'", time, time));
    load(arena_format(&fuzz_memory, TOWN "clock: {tick: 1 min, starts: '%s'}", time));
}

static void make_seeds(void) {
    for (const char *const *seed =
             WORDS("from,to\n1,2\n\"p_2\",9\n\f2.5 h", "0 1 {}\n1 8 {'w': 1}\n\f06:30",
                   "sep=;\n;Source;Target\r\n0;p_1;3.0\r\n\f1 h 30 min");
         *seed; seed++)
        fuzz_sow(text_slice(*seed));
}

const fuzz_target edges_target = {"edges", run, .make_seeds = make_seeds};
