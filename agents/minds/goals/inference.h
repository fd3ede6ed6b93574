/* An action's condition and effects, from the times that it was seen done. The success that changed
 * the most is the pattern. Each other success drops what was an accident, and each failure marks
 * the conditions that it lacked, or brings in one that had been missed. */
#pragma once

#include "common/base/arena.h"
#include "common/logic/taxonomy.h"
#include "wits/goals.pb-c.h"

/* NULL unless one of them succeeded. */
Wits__Skill *skill_infer(arena *memory, taxonomy common_sense, Wits__Deed *const *deeds,
                         size_t count);
