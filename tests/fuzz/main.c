/* Usage: fuzzer --target=NAME [--seeds=FOLDER] [ARGUMENT...]
 *
 * Built for libFuzzer, it writes the target's seeds into FOLDER, and the arguments are libFuzzer's.
 * Otherwise it runs the files that they name; or, with none, the seeds and past findings. */
#include <stdio.h>

#include "common/base/files.h"
#include "script.h"
#include "words.h"

static const fuzz_target *const targets[] = {
    &agent_target, &broker_target, &envelope_target, &journal_target, &knowledge_target,
    &edges_target, &rules_target,  &scenario_target, &table_target,   &values_target,
    &world_target, &pddl_target,   &json_target};
static const fuzz_target *target;
static VEC(buffer) seeds;

void fuzz_sow(slice seed) {
    vec_push(&seeds, (buffer){0});
    buffer_add(vec_last(&seeds), seed.bytes, seed.size);
}

static void gather_seeds(void) {
    fuzz_each_file(arena_format(&fuzz_memory, "tests/fuzz/inputs/%s/*", target->name),
                   fuzz_sow_file);
    if (target->make_seeds)
        target->make_seeds();
    fuzz_tidy_up();
}

static const char *option(char **argv, const char *prefix) {
    while (*argv && strncmp(*argv, prefix, strlen(prefix)) != 0)
        argv++;
    return *argv ? *argv + strlen(prefix) : NULL;
}

static void set_up(char **argv) {
    const char *name = option(argv, "--target=");
    for (size_t i = 0; name && i < COUNT_OF(targets); i++)
        if (text_equal(name, targets[i]->name))
            target = targets[i];
    if (!target) {
        fputs("Give --target=NAME, for one of the files in tests/fuzz/targets.\n", stderr);
        exit(STATUS_BAD_INPUT);
    }
    fuzz_require(freopen("/dev/null", "w", stdout), "results can be discarded", "");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target->run((slice){bytes, size});
    fuzz_tidy_up();
    return 0;
}

#ifdef WITS_FUZZ

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
int LLVMFuzzerInitialize(int *argc, char ***argv);

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    if (target->payload_types)
        return script_mutate(target, bytes, size, room, seed, LLVMFuzzerMutate);
    return seed % 2 ? words_mutate(bytes, size, room, seed) : LLVMFuzzerMutate(bytes, size, room);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    set_up(*argv);
    const char *folder = option(*argv, "--seeds=");
    if (folder)
        gather_seeds();
    for (size_t i = 0; i < seeds.count; i++) {
        error err = {{0}};
        const char *path = arena_format(&fuzz_memory, "%s/seed-%zu", folder, i);
        fuzz_require(file_replace(path, buffer_slice(&seeds.items[i]), &err),
                     "a seed can be written", err.message);
    }
    return 0;
}

#else

int main(int argc, char **argv) {
    set_up(argv);
    for (int i = 2; i < argc; i++)
        fuzz_sow_file(argv[i]);
    if (argc == 2)
        gather_seeds();
    for (size_t i = 0; i < seeds.count; i++) {
        fprintf(stderr, "input %zu of %u\n", i + 1, seeds.count);
        LLVMFuzzerTestOneInput(seeds.items[i].items, seeds.items[i].count);
    }
    return seeds.count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
