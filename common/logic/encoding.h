/* Rules as protobuf. Decoding trusts nothing: what it accepts, the parser could have read. */
#pragma once

#include "common/logic/theory.h"
#include "wits/logic.pb-c.h"

Wits__Literal *literal_to_wire(arena *memory, const symbols *words, const literal *self);
Wits__Rule *rule_to_wire(arena *memory, const symbols *words, const rule *self);

/* With the rules whose entry in `chosen` is set, or all if that is NULL. */
Wits__Theory *theory_to_wire(arena *memory, const symbols *words, const theory *self,
                             const bool *chosen);

/* `wire` may be NULL. `_` is allowed anywhere, for the caller to judge. */
bool literal_from_wire(literal *self, arena *memory, symbols *words, const Wits__Literal *wire,
                       error *err);

/* A positive literal whose arguments are all constants. */
bool fact_from_wire(literal *self, arena *memory, symbols *words, const Wits__Literal *wire,
                    error *err);

bool rule_from_wire(rule *self, arena *memory, symbols *words, const Wits__Rule *wire, error *err);

/* Adds to the theory, and checks the whole. A rule with no body is a fact, so its predicate becomes
 * operational: a leaf of any proof. After a failure, the theory is fit only to be freed. */
bool theory_from_wire(theory *self, symbols *words, const Wits__Theory *wire, logic_fault *fault);
