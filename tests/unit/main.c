/* Usage: unit-tests [SUITE] */
#include <CUnit/Basic.h>
#include <dlfcn.h>
#include <stdio.h>
#include <sys/resource.h>

#include "agents/knowledge/compiler/cache.h"
#include "check.h"
#include "common/base/limits.h"
#include "common/base/text.h"

typedef struct {
    const char *suite, *name;
    void (*run)(void);
} test_case;

static VEC(test_case) tests;
static open_knowledge knowledge;
arena test_memory;

void register_test(const char *file, const char *name, void (*run)(void)) {
    const char *suite = strrchr(file, '/') + strlen("/test_");
    vec_push(&tests,
             (test_case){arena_text_part(&test_memory, suite, strcspn(suite, ".")), name, run});
}

static void record(bool passed, const char *explanation, const char *file, unsigned line) {
    CU_assertImplementation(passed, line, explanation, file, "", CU_FALSE);
}

void check_numbers(long long actual, long long expected, const char *source, const char *file,
                   unsigned line) {
    bool passed = actual == expected;
    record(passed,
           passed ? ""
                  : arena_format(&test_memory, "%s is %lld, not %lld", source, actual, expected),
           file, line);
}

void check_texts(const char *actual, const char *expected, bool whole, const char *file,
                 unsigned line) {
    bool passed = whole ? text_equal(actual, expected) : strstr(actual, expected) != NULL;
    record(passed,
           passed ? ""
                  : arena_format(&test_memory, "\n     got: %s\n  wanted: %s", actual, expected),
           file, line);
}

void abandon_test(const char *source, const char *file, unsigned line) {
    CU_assertImplementation(CU_FALSE, line, source, file, "", CU_TRUE);
    abort(); /* CUnit has jumped out of the test. */
}

const knowledge_base *test_knowledge(void) {
    error err;
    if (!knowledge.base && !knowledge_load(&knowledge, NULL, &err))
        abandon_test(err.message, __FILE__, __LINE__);
    return knowledge.base;
}

/* So that what is past a limit must be refused before it swells. ASan reserves terabytes. */
static void cap_resources(bool is_full_size) {
    size_t bytes = (is_full_size ? 8192 : 1024) * MIB;
    if (!dlsym(RTLD_DEFAULT, "__asan_init")) {
        setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes});
        setrlimit(RLIMIT_CPU, &(struct rlimit){120, 120});
    }
}

int main(int argc, char **argv) {
    cap_resources(argc > 1 && text_equal(argv[1], "full_size"));
    if (CU_initialize_registry() != CUE_SUCCESS)
        return EXIT_FAILURE;
    vec_each (test, &tests) {
        if (argc > 1 ? !text_equal(argv[1], test->suite) : text_equal(test->suite, "full_size"))
            continue;
        CU_pSuite suite = CU_get_suite(test->suite);
        CU_add_test(suite ? suite : CU_add_suite(test->suite, NULL, NULL), test->name, test->run);
    }
    CU_basic_run_tests();
    /* CUnit's own status is 0 even when tests fail. */
    bool passed = CU_get_number_of_tests_run() > 0 && CU_get_number_of_failure_records() == 0;
    CU_cleanup_registry();
    knowledge_unload(&knowledge);
    vec_free(&tests);
    arena_free(&test_memory);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
