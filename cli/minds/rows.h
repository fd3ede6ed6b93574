/* One agent's beliefs as rows of minds.sqlite. */
#pragma once

#include "cli/minds/database.h"
#include "cli/minds/ledger.h"
#include "cli/minds/rule_places.h"

void rows_add_beliefs(database *out, place_finder *places, const char *agent,
                      const belief_list *beliefs);
