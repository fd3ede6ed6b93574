/* What is allowed in a scenario, and yet likely to be a slip. */
#pragma once

#include "cli/loading/loading.h"

/* On stderr. The work grows with what the scenario writes, and hardly with its counts.
 * Agents that inherit minds may know concepts that the scenario does not define. */
void warnings_print(const loaded_scenario *loaded, bool inherits_minds);
