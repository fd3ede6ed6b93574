/* Text as a row of rough English stems, so that "watered the ferns" can meet `water fern_1`. */
#pragma once

#include "common/base/arena.h"

typedef struct {
    const char **items;
    size_t count;
} stems;

/* Words are runs of letters and digits, in any case. The result lives in `memory`. */
stems stems_of(arena *memory, const char *text);

bool stems_have(stems self, const char *stem);

/* Where `part`, which must not be empty, first stands whole within `self`; or SIZE_MAX. */
size_t stems_find(stems self, stems part);
