/* What a guest that comes late, or comes back, is told of its agents' earlier turns. */
#pragma once

#include "broker/core/course.h"

/* It borrows the bytes. */
Wits__Packed *packed_of_one(arena *memory, uint32_t agent, slice bytes);

/* Reads them from the journal of `now`, and calls `tell` for each. `agents` is in rising order. */
bool past_tell(const char *journal, const course *now, const id_list *agents,
               void (*tell)(void *context, const Wits__Past *past), void *context, error *err);
