/* Explanation-based generalisation: from the proof of one example to a rule for all like it. */
#pragma once

#include "agents/minds/teaching/proof.h"

/* A learned rule is sufficient, not necessary, so it is never part of a theory. */
typedef struct {
    rule general;
    /* The rules behind its negated and operational conditions, which alone may use them. Its memory
     * also holds `general`. */
    theory support;
} learned_rule;

/* Replays the proof on variables. Rules' heads and `=` unify and facts never do, so the theory's
 * constants stay and the example's go. Free `out->support` even after a failure. */
bool generalise(const theory *rules, const dependencies *graph, const proof *example,
                learned_rule *out, error *err);

/* Whether some substitution maps the first rule's head to the second's, and its body into the
 * second's. Fails only if that is too costly to decide. */
bool rule_subsumes(const rule *general, const rule *special, bool *subsumes, error *err);
