/* Canonical text: two rules that differ only in their variables' names print alike. */
#pragma once

#include "common/buffer.h"
#include "common/logic/theory.h"

void print_constant(buffer *out, const symbols *words, term value);

/* Shows each variable's value from `bindings`, and `_` where it has none. */
void print_literal(buffer *out, const symbols *words, const literal *self, const term *bindings);

void print_rule(buffer *out, const symbols *words, const rule *self);
