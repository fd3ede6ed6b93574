/* The default rule for classifying rooms. */
#pragma once

#include "agents/minds/places/classify.h"

/* Gives each candidate its probability, or leaves them all at 0 if nothing seen is evidence. Unless
 * they start as `equals`, a type that the agent knows to be about is favoured. */
void balanced_score(const rate_table *self, const id_list *seen, bool equals,
                    score_list *candidates);
