/* One agent's beliefs as rows of minds.sqlite. */
#pragma once

#include "analysis/minds/database.h"
#include "analysis/minds/ledger.h"
#include "analysis/minds/rule_places.h"

void rows_add_beliefs(database *out, place_finder *places, const char *agent,
                      const belief_list *beliefs);
