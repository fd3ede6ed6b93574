/* Parameters and settings that a scenario's `changes` replace in the course of a run. */
#pragma once

#include "wits/seat.pb-c.h"

/* The JSON object that holds at this tick. */
static inline const char *revised_json(const char *first, Wits__Revision *const *revisions,
                                       size_t count, uint64_t tick) {
    while (count > 0 && revisions[count - 1]->tick > tick)
        count--;
    return count > 0 ? revisions[count - 1]->json : *first ? first : "{}";
}
