/* Canonical text: two rules that differ only in their variables' names print alike. */
#pragma once

#include "common/base/buffer.h"
#include "common/logic/theory.h"

void print_value(buffer *out, constant value);
void print_constant(buffer *out, const symbols *words, term value);

/* Shows each variable's value from `bindings`, and `_` where it has none. If `bindings` is NULL,
 * variables get letters. */
void print_literal(buffer *out, const symbols *words, const literal *self, const term *bindings);
/* The same, but a variable without a value has the name that it was given in `owner`. */
void print_named(buffer *out, const symbols *words, const literal *self, const rule *owner,
                 const term *bindings);
void print_body(buffer *out, const symbols *words, const rule *self, const term *bindings);
/* The same, given values by variable. One that is all zeroes is no value. */
void print_match(buffer *out, const symbols *words, const rule *self, const constant *values);
void print_rule(buffer *out, const symbols *words, const rule *self);

/* The same, as text in an arena. */
char *literal_text(arena *memory, const symbols *words, const literal *self);
char *rule_text(arena *memory, const symbols *words, const rule *self);
