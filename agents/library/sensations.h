/* Checks a caller's sensations before a learner sees any, so that a refused call leaves no trace.
 */
#pragma once

#include "boundary.h"

/* `known` holds those that the learner has met. If the lists pass, it gets their new ones. */
bool admit_sensations(names *known, wits_sensations first, wits_sensations second, error *err);
