/* CUnit, with tests that register themselves and checks that show the values they compared.
 * The file test_NAME.c is the suite NAME. */
#pragma once

#include <CUnit/CUnit.h>

#include "agents/knowledge/base.h"
#include "common/base/arena.h"

void register_test(const char *file, const char *name, void (*run)(void));

#define TEST_IN(file, name) \
    static void name(void); \
    __attribute__((constructor)) static void register_##name(void) { \
        register_test(file, #name, name); \
    } \
    static void name(void)
#define TEST(name) TEST_IN(__FILE__, name)
/* For one that takes gigabytes. It runs only if the suite full_size is asked for. */
#define FULL_SIZE_TEST(name) TEST_IN("/test_full_size.c", name)

void check_numbers(long long actual, long long expected, const char *source, const char *file,
                   unsigned line);
void check_texts(const char *actual, const char *expected, bool whole, const char *file,
                 unsigned line);
_Noreturn void abandon_test(const char *source, const char *file, unsigned line);

#define CHECK(condition) check_numbers(!!(condition), 1, #condition, __FILE__, __LINE__)
#define CHECK_NUMBER(actual, expected) \
    check_numbers((long long)(actual), (long long)(expected), #actual, __FILE__, __LINE__)
#define CHECK_TEXT(actual, expected) check_texts(actual, expected, true, __FILE__, __LINE__)
#define CHECK_CONTAINS(actual, part) check_texts(actual, part, false, __FILE__, __LINE__)
/* Ends the test if it fails. */
#define REQUIRE(condition) ((condition) ? (void)0 : abandon_test(#condition, __FILE__, __LINE__))

/* Memory that lasts until the suite ends. */
extern arena test_memory;

/* The default base, from the real WordNet. */
const knowledge_base *test_knowledge(void);
