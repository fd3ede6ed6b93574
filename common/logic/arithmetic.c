#include "common/logic/arithmetic.h"

#include <assert.h>
#include <math.h>

static double as_decimal(constant number) {
    return number.kind == CONSTANT_INTEGER ? (double)number.integer : number.decimal;
}

static bool operate_on_integers(char sign, int64_t left, int64_t right, int64_t *result) {
    switch (sign) {
    case '+':
        return !__builtin_add_overflow(left, right, result);
    case '-':
        return !__builtin_sub_overflow(left, right, result);
    case '*':
        return !__builtin_mul_overflow(left, right, result);
    default:
        if (right == 0 || (left == INT64_MIN && right == -1))
            return false;
        *result = left / right;
        return true;
    }
}

static double operate_on_decimals(char sign, double left, double right) {
    switch (sign) {
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    default:
        return right == 0 ? NAN : left / right;
    }
}

static bool operate(char sign, constant *left, constant right) {
    bool integers = left->kind == CONSTANT_INTEGER && right.kind == CONSTANT_INTEGER;
    bool leaves_remainder = integers && sign == '/' && right.integer != 0 && right.integer != -1 &&
                            left->integer % right.integer != 0;
    if (integers && !leaves_remainder)
        return operate_on_integers(sign, left->integer, right.integer, &left->integer);
    *left = (constant){CONSTANT_DECIMAL,
                       .decimal = operate_on_decimals(sign, as_decimal(*left), as_decimal(right))};
    return isfinite(left->decimal);
}

/* The variables have either terms or values. */
typedef struct {
    const symbols *words;
    const term *bindings;
    const constant *values;
} scope;

/* Evaluates postfix terms, which leave one value for each side at the bottom of the stack. */
static bool evaluate(scope known, const term *terms, uint32_t count, constant *stack) {
    size_t depth = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (term_is_operator(terms[i])) {
            if (depth < 2 ||
                !operate(term_operator_sign(terms[i]), &stack[depth - 2], stack[depth - 1]))
                return false;
            depth--;
        } else {
            assert(known.values || known.bindings || !term_is_variable(terms[i]));
            stack[depth] = known.values && term_is_variable(terms[i])
                               ? known.values[term_variable_index(terms[i])]
                               : symbols_value(known.words, term_resolve(terms[i], known.bindings));
            if (stack[depth++].kind == CONSTANT_ATOM)
                return false;
        }
    }
    return true;
}

static bool compare(literal_kind kind, constant left, constant right) {
    bool integers = left.kind == CONSTANT_INTEGER && right.kind == CONSTANT_INTEGER;
    int order = integers ? COMPARE(left.integer, right.integer)
                         : COMPARE(as_decimal(left), as_decimal(right));
    if (order == 0)
        return kind == LITERAL_AT_MOST || kind == LITERAL_AT_LEAST;
    return (order < 0) == (kind == LITERAL_LESS || kind == LITERAL_AT_MOST);
}

static bool unify(term target, term value, term *bindings, uint32_t *bound) {
    if (term_resolve(target, bindings) != TERM_ANY)
        return term_resolve(target, bindings) == value;
    *bound = term_variable_index(target);
    bindings[*bound] = value;
    return true;
}

static bool calculate(scope known, const literal *self, constant *result) {
    constant stack[MAX_EXPRESSION_TERMS + 1];
    stack[0] = stack[1] = (constant){0};
    bool holds = self->kind == LITERAL_IS ? evaluate(known, self->args + 1, self->count - 1, stack)
                                          : evaluate(known, self->args, self->count, stack) &&
                                                compare(self->kind, stack[0], stack[1]);
    *result = stack[0];
    return holds;
}

bool calculation_holds(const symbols *words, const literal *self, const constant *values,
                       constant *result) {
    return calculate((scope){words, .values = values}, self, result);
}

bool built_in_holds(symbols *words, const literal *self, term *bindings, uint32_t *bound) {
    const term *args = self->args;
    *bound = NONE;
    if (self->kind == LITERAL_DIFFERENT)
        return term_resolve(args[0], bindings) != term_resolve(args[1], bindings);
    if (self->kind == LITERAL_EQUAL) {
        size_t known = term_resolve(args[0], bindings) == TERM_ANY;
        return unify(args[1 - known], term_resolve(args[known], bindings), bindings, bound);
    }
    constant result;
    return calculate((scope){words, bindings}, self, &result) &&
           (self->kind != LITERAL_IS ||
            unify(args[0], symbols_add(words, result), bindings, bound));
}

bool aggregate_evaluate(const symbols *words, const literal *self, const term *bindings,
                        constant *out) {
    constant stack[MAX_EXPRESSION_TERMS + 1];
    stack[0] = (constant){CONSTANT_INTEGER, .integer = 1};
    bool is_a_number = evaluate((scope){words, bindings}, self->args + 1, self->count - 1, stack);
    *out = stack[0];
    return is_a_number;
}

static int compare_numbers(const void *left, const void *right) {
    const constant *a = left;
    const constant *b = right;
    int order = compare(LITERAL_GREATER, *a, *b) - compare(LITERAL_LESS, *a, *b);
    return order                ? order
           : a->kind != b->kind ? COMPARE(a->kind, b->kind)
                                : COMPARE(a->integer, b->integer);
}

bool aggregate_holds(symbols *words, const literal *self, constant *values, size_t count,
                     term *bindings, uint32_t *bound) {
    constant result = {CONSTANT_INTEGER, .integer = 0};
    *bound = NONE;
    if (self->function != AGGREGATE_COUNT)
        memory_sort(values, count, sizeof *values, compare_numbers);
    if (self->function >= AGGREGATE_MIN && count == 0)
        return false;
    if (self->function >= AGGREGATE_MIN)
        result = values[self->function == AGGREGATE_MIN ? 0 : count - 1];
    for (size_t i = 0; self->function <= AGGREGATE_SUM && i < count; i++)
        if (!operate('+', &result, values[i]))
            return false;
    return unify(self->args[0], symbols_add(words, result), bindings, bound);
}
