/* The built-in literals. A non-number, a division by zero or an overflow makes one false. */
#pragma once

#include "common/logic/theory.h"

/* Whether a built-in holds. `=` and `is` may bind a variable: its index goes to `bound`, which
 * is NONE otherwise. */
bool built_in_holds(symbols *words, const literal *self, term *bindings, uint32_t *bound);
/* The same for `is` or a comparison, given values by variable. Of `is`, it only works out the right
 * side, into `result`. */
bool calculation_holds(const symbols *words, const literal *self, const constant *values,
                       constant *result);

/* What one solution of an aggregate's goal adds. */
bool aggregate_evaluate(const symbols *words, const literal *self, const term *bindings,
                        constant *out);
/* As built_in_holds, given what every solution adds. It sorts those, so that the order in which
 * they were found cannot reach a sum's last digits. */
bool aggregate_holds(symbols *words, const literal *self, constant *values, size_t count,
                     term *bindings, uint32_t *bound);
