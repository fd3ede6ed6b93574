/* The rule language on its way into the library as text, and out of it as tables. */
#pragma once

#include "boundary.h"
#include "common/logic/model.h"

/* Explains the fault as `what:line:column: ...`, and returns false. */
bool refuse_text(const char *what, const logic_fault *fault, error *err);

/* A checked theory, as an instructor would send it. NULL if it is refused. */
Wits__Theory *read_theory_text(arena *memory, const char *text, error *err);

bool read_facts_text(facts *out, symbols *words, const char *text, error *err);

/* One predicate with constants. */
bool read_example_text(literal *out, arena *memory, symbols *words, const char *text, error *err);

/* The values of the head of a rule or a query. Trust them only if the model is still sound. */
NEVER_NULL wits_matches *collect_matches(model *truth, const rule *asked);
