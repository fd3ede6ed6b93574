/* Which stated facts made a match's derived conditions true. */
#pragma once

#include "common/base/buffer.h"
#include "common/logic/model.h"

/* Appends them as conditions, with commas between. Of several derivations it takes the one whose
 * text sorts first, so the order in which they are found does not matter. */
void grounds_print(buffer *out, model *truth, const rule *query, const term *bindings);
