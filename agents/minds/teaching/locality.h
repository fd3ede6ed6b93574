/* Whether a query can be judged for one subject at a time, on a small part of memory. It can if
 * each condition is about the subject, which is its first variable, or about something that an
 * earlier condition has led to from there, as in `inside(X, Box), open(Box)`. */
#pragma once

#include "agents/minds/teaching/rulebook.h"

/* If so, `links` gets the predicates that lead on. `own` is the agent's own theory. */
bool query_is_local(const rule *query, const theory *own, const rulebook *book, id_list *links);
