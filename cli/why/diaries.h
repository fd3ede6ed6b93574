/* Every agent's decisions, sorted by agent and kept compressed until they are asked for. */
#pragma once

#include "cli/why/diary.h"
#include "wits/journal.pb-c.h"

typedef struct diaries diaries;

NEVER_NULL diaries *diaries_new(size_t agent_count);
void diaries_destroy(diaries *self);

void diaries_add_round(diaries *self, const Wits__Round *round);

/* It lasts until the next round or tidying. */
NEVER_NULL const diary *diaries_open(diaries *self, uint32_t agent);

/* Closes the open ones, if they take much memory. */
void diaries_tidy(diaries *self);
