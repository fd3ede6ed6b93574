/* Every agent's decisions, sorted by agent and kept compressed until they are asked for. */
#pragma once

#include "analysis/why/decision_log.h"
#include "common/base/names.h"
#include "wits/journal.pb-c.h"

typedef struct decision_pages decision_pages;

NEVER_NULL decision_pages *decision_pages_new(const names *first_agents);
void decision_pages_destroy(decision_pages *self);

void decision_pages_add_births(decision_pages *self, const Wits__Batch *chunk);
void decision_pages_add_round(decision_pages *self, const Wits__Round *round);

/* Of all that have been born, too. */
const names *decision_pages_agents(const decision_pages *self);
/* It lasts until the next round or tidying. For a name that is no agent's, its book is empty. */
witness decision_pages_open(decision_pages *self, const char *name);

/* Closes the open ones, if they take much memory. */
void decision_pages_tidy(decision_pages *self);
