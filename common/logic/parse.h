/* Reads the rule language. Text is data here: nothing in it is ever executed. */
#pragma once

#include "common/logic/facts.h"
#include "common/logic/theory.h"

/* Adds the text's rules, declarations and goals to `rules`, and its facts to `stated`. If that is
 * NULL, `isa` facts go to the theory's classes and others become rules without a body. Call
 * theory_check once every text has been added. */
bool theory_parse(theory *rules, facts *stated, symbols *words, const char *text,
                  logic_fault *fault);

/* Reads and checks conditions joined by commas. The first `given_count` variables are the given
 * ones, which count as bound. */
bool query_parse(rule *query, arena *memory, symbols *words, const char *text,
                 const char *const *given, uint32_t given_count, logic_fault *fault);

/* NONE if the query has no variable of that name. */
uint32_t query_variable(const rule *query, const char *name);

/* Respells the constant at one position of every literal of a predicate, with text_folded. */
void rule_fold_argument(rule *self, symbols *words, uint32_t predicate, uint32_t position);

/* Whether rules and facts may have this name, which Prolog or a case file might reserve. */
bool predicate_is_allowed(const char *name, uint32_t arity);
