/* The proof that an example teaches. Of several, it is the one with the fewest uses of rules, and
 * then the one whose rule numbers come first; so the order of the facts never matters. */
#pragma once

#include "common/logic/model.h"

enum { MAX_PROOF_STEPS = 10000 };

typedef struct {
    literal proved; /* With the example's values. */
    uint32_t rule;  /* The rule that expands it, or NONE for a leaf. */
    uint32_t depth;
} proof_step;

/* In pre-order: a step with a rule is followed by the steps of that rule's conditions. All zeroes
 * is no proof. */
typedef struct {
    VEC(proof_step) steps;
    arena memory;
} proof;

/* Leaves `out` empty if no rule proves the goal. Fails only if the work is past a limit. */
bool proof_find(model *truth, const literal *goal, proof *out, error *err);
void proof_free(proof *self);
