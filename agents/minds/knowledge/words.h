/* English plurals. */
#pragma once

#include "agents/minds/knowledge/base.h"
#include "common/arena.h"

/* Appends the name itself, then each singular that it might be the plural of. */
void words_list_singulars(const knowledge_base *base, arena *memory, const char *name,
                          text_list *out);
