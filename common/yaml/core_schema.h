/* The type of a plain scalar in YAML 1.2's core schema, for values that no reader expects a type
 * of.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    enum { CORE_TEXT, CORE_NULL, CORE_BOOLEAN, CORE_INTEGER, CORE_DECIMAL } type;
    int64_t integer; /* Of a boolean too. */
    double decimal;  /* Of an integer too. */
    bool is_exact;   /* Otherwise it is a number that 64 bits cannot hold, or that is not finite. */
} core_scalar;

core_scalar core_schema_read(const char *text);
