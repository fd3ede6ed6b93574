/* Every agent's decisions, sorted by agent and kept compressed until they are asked for. */
#pragma once

#include "analysis/why/decision_log.h"
#include "wits/journal.pb-c.h"

typedef struct decision_pages decision_pages;

NEVER_NULL decision_pages *decision_pages_new(size_t agent_count);
void decision_pages_destroy(decision_pages *self);

void decision_pages_add_round(decision_pages *self, const Wits__Round *round);

/* It lasts until the next round or tidying. */
NEVER_NULL const decision_log *decision_pages_open(decision_pages *self, uint32_t agent);

/* Closes the open ones, if they take much memory. */
void decision_pages_tidy(decision_pages *self);
