/* The values of a sweep's --vary: lists, and ranges. */
#include "../fuzz.h"
#include "runner/sweep/sweep.h"

static void run(slice input) {
    arena memory = {0};
    varied_key varied = {.key = "key"};
    varied_key_read(&varied, &memory,
                    arena_text_part(&memory, (const char *)input.bytes, input.size),
                    MAX_COMBINATIONS, &(error){{0}});
    arena_free(&memory);
}

static void make_seeds(void) {
    const char *const *seeds = WORDS("1..3", "-0.5..1:0.25, 7", "[a, b], 'c,d', {e: \"f\\\",\"}");
    while (*seeds)
        fuzz_sow(text_slice(*seeds++));
}

const fuzz_target values_target = {"values", run, .make_seeds = make_seeds};
