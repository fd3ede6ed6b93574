/* How a run can end. */
#pragma once

#include <stdbool.h>

#include "wits/journal.pb-c.h"

/* Whether it reached its end, and was neither interrupted nor failed. */
static inline bool ending_is_normal(Wits__Ending ending) {
    return ending == WITS__ENDING__ENDING_ALL_FINISHED ||
           ending == WITS__ENDING__ENDING_LAST_TICK ||
           ending == WITS__ENDING__ENDING_CONDITION_MET ||
           ending == WITS__ENDING__ENDING_BUDGET_SPENT;
}
