/* Chooses which condition to try next, so that a query over a large world costs what its narrowest
 * condition does, in whatever order it was written. */
#pragma once

#include "common/logic/model.h"

/* Swaps the cheapest condition that has its inputs to the front. `fresh` goes first of all, if it
 * is among them. */
void join_order_advance(model *truth, const literal **conditions, size_t count,
                        const term *bindings, const literal *fresh);
