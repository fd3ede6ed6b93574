/* The built-in literals. A non-number, a division by zero or an overflow makes one false. */
#pragma once

#include "common/logic/theory.h"

/* Whether a built-in holds. `=` and `is` may bind a variable: its index goes to `bound`, which
 * is NONE otherwise. */
bool built_in_holds(symbols *words, const literal *self, term *bindings, uint32_t *bound);
