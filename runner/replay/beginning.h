/* The start of one run's journal, as the start of another's. */
#pragma once

#include "common/base/error.h"
#include <stdbool.h>
#include <stdint.h>

/* Copies all up to the state of the world at that tick, without the agents' answers to it. Returns
 * the size of the copy, or 0 on failure. */
uint64_t journal_copy_beginning(const char *from, const char *to, uint64_t tick, bool has_thinkers,
                                error *err);
