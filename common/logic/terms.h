/* The rule language's words. Every constant and predicate is a number in a table of symbols, so
 * that matching compares integers only. */
#pragma once

#include "common/base/names.h"

enum { MAX_ARITY = 32 };

/* A constant's number, a variable, an arithmetic operator, or TERM_ANY. */
typedef uint32_t term;

#define TERM_FIRST_VARIABLE 0x80000000U
#define TERM_FIRST_OPERATOR 0xffffff00U
/* `_` under a negation; a variable that is not bound yet; a pattern's open argument. */
#define TERM_ANY NONE

static inline bool term_is_constant(term self) {
    return self < TERM_FIRST_VARIABLE;
}
static inline bool term_is_variable(term self) {
    return self >= TERM_FIRST_VARIABLE && self < TERM_FIRST_OPERATOR;
}
static inline bool term_is_operator(term self) {
    return self >= TERM_FIRST_OPERATOR && self != TERM_ANY;
}
static inline term term_variable(uint32_t index) {
    return TERM_FIRST_VARIABLE + index;
}
static inline uint32_t term_variable_index(term self) {
    return self - TERM_FIRST_VARIABLE;
}
static inline term term_operator(char sign) {
    return TERM_FIRST_OPERATOR + (uint8_t)sign;
}
static inline char term_operator_sign(term self) {
    return (char)(self - TERM_FIRST_OPERATOR);
}

/* A variable's value, which may be TERM_ANY. Any other term stands for itself. */
static inline term term_resolve(term self, const term *bindings) {
    return term_is_variable(self) ? bindings[term_variable_index(self)] : self;
}

typedef struct {
    enum { CONSTANT_ATOM, CONSTANT_INTEGER, CONSTANT_DECIMAL } kind;
    union {
        const char *atom;
        int64_t integer;
        double decimal;
    };
} constant;

typedef struct {
    names constants;
    names predicates; /* Pairs of name and arity. */
} symbols;

/* The predicates that every table starts with. */
enum { PREDICATE_TYPE, PREDICATE_ISA };

void symbols_init(symbols *self);
/* Gives every term and predicate the number that it has in the original. */
void symbols_copy(symbols *self, const symbols *original);
void symbols_free(symbols *self);

term symbols_add(symbols *self, constant value);
static inline term symbols_atom(symbols *self, const char *text) {
    return names_add(&self->constants, text);
}
constant symbols_value(const symbols *self, term id);
/* An atom's text; empty for a number. */
static inline const char *symbols_text(const symbols *self, term id) {
    return names_text(&self->constants, id);
}

static inline uint32_t symbols_predicate(symbols *self, term name, uint32_t arity) {
    return names_add_pair(&self->predicates, name, arity);
}
uint32_t symbols_predicate_named(symbols *self, const char *name, uint32_t arity);
const char *symbols_predicate_name(const symbols *self, uint32_t predicate);
uint32_t symbols_arity(const symbols *self, uint32_t predicate);
