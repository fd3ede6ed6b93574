/* Substitutions over variables and constants. There are no nested terms, so it is union-find. */
#pragma once

#include "common/logic/theory.h"

/* What each variable has been made equal to, or TERM_ANY. vec_free frees it. */
typedef id_list unifier;

/* Returns the index of the first new variable. */
uint32_t unifier_add_variables(unifier *self, uint32_t count);

/* A term of a rule whose variables start at `offset`. */
static inline term term_shifted(term self, uint32_t offset) {
    return term_is_variable(self) ? self + offset : self;
}

/* Returns false if the two are different constants. */
bool unifier_join(unifier *self, term left, term right);

term unifier_resolve(const unifier *self, term value);

/* A copy with the substitution applied, after shifting its variables by `offset`. */
literal unifier_apply(const unifier *self, arena *memory, const literal *original, uint32_t offset);

/* Numbers variables by first appearance, continuing from those in `seen`. */
void literal_renumber(literal *self, id_list *seen);
