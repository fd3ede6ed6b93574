/* What an agent can tell from memory, with its learned rules. Each rule is matched apart, with its
 * own support, and a query sees the matches as facts. So no learned rule ever feeds a negation. */
#pragma once

#include "agents/minds/teaching/partial.h"
#include "agents/minds/teaching/rulebook.h"

typedef struct {
    recollection recalled;
    const rulebook *book;
    partial_model **by_rule; /* NULL for a rule that the query does not need. */
    facts with_concepts;
    id_list negated;        /* A learned concept among these is never known to be false. */
    partial_model *beliefs; /* For the query. */
} judgement;

/* `own` is the agent's own theory, which may be empty. `part` may be NULL. The judgement must not
 * move. */
void judgement_init(judgement *self, const atlas *memory, const excerpt *part, const rulebook *book,
                    const theory *own, const rule *query, moment since);
void judgement_free(judgement *self);

/* The first learned rule that makes a condition true with these values, or NULL. It also gathers
 * what the condition rests on. */
const known_rule *judgement_rule_behind(judgement *self, const literal *condition,
                                        const term *bindings, cause_list *causes);

/* Check this before trusting any result: a match past its budget is an error, never "false". */
bool judgement_is_sound(judgement *self, error *err);
