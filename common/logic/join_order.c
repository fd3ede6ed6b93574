#include "common/logic/join_order.h"

enum { FIRST_CAP = 4, ROWS_LISTED_FOR_ONE = 8, DEEPEST_ESTIMATE = 3 };
#define LAST_CAP ((uint64_t)1 << 32)

static bool is_bound(term arg, const term *bindings) {
    return !term_is_variable(arg) || bindings[term_variable_index(arg)] != TERM_ANY;
}

static bool are_bound(const literal *condition, uint32_t first, term below, const term *bindings) {
    for (uint32_t i = first; i < condition->count; i++)
        if (condition->args[i] < below && !is_bound(condition->args[i], bindings))
            return false;
    return true;
}

/* Whether it can be tried now, and then has one solution at most. */
static bool is_a_test(const literal *condition, const term *bindings) {
    if (condition->kind == LITERAL_EQUAL)
        return is_bound(condition->args[0], bindings) || is_bound(condition->args[1], bindings);
    if (condition->kind != LITERAL_AGGREGATE)
        return are_bound(condition, condition->kind == LITERAL_IS, TERM_ANY, bindings);
    for (const literal *each = condition; each < literal_next(condition); each++)
        if (!are_bound(each, each == condition, term_variable(condition->first_local), bindings))
            return false;
    return true;
}

static bool takes_rules(model *truth, const literal *condition) {
    return condition->kind == LITERAL_AGGREGATE ||
           dependencies_rules_of(model_dependencies(truth), condition->predicate)->count > 0;
}

static uint64_t count_rows(const model *truth, uint32_t predicate, const term *pattern,
                           uint64_t cap) {
    row_scan scan =
        row_scan_start(facts_relation(model_options_of(truth)->stated, predicate), pattern, 0);
    uint64_t count = 0;
    while (count < cap && row_scan_next(&scan, &(uint64_t){0}))
        count++;
    return count;
}

static uint64_t count_of_class(model *truth, const term *pattern, uint64_t cap) {
    if (pattern[0] != TERM_ANY || pattern[1] == TERM_ANY)
        return count_rows(truth, PREDICATE_TYPE, (term[]){pattern[0], TERM_ANY}, cap);
    uint64_t count = 0;
    vec_each (exact, model_options_of(truth)->types_in_use)
        if (count < cap &&
            classes_include(model_classes(truth), *exact, pattern[1], &(uint64_t){0}))
            count += count_rows(truth, PREDICATE_TYPE, (term[]){TERM_ANY, *exact}, cap - count);
    return count;
}

static uint64_t estimate(model *truth, const literal *condition, const term *bindings, uint64_t cap,
                         unsigned depth);

/* A rule is taken to cost what its narrowest condition does. */
static uint64_t estimate_rule(model *truth, const rule *each, const term *pattern, uint64_t cap,
                              unsigned depth) {
    term *bindings = rule_new_bindings(each);
    uint64_t least = rule_bind_head(each, pattern, bindings) && !rule_is_assertion(each) ? cap : 1;
    for (uint32_t i = 0; i < each->body_count; i += 1 + each->body[i].span)
        if (each->body[i].kind == LITERAL_POSITIVE && !is_a_test(&each->body[i], bindings))
            least = estimate(truth, &each->body[i], bindings, least, depth + 1);
    free(bindings);
    return least;
}

/* How many solutions it has, but no more than `cap`. */
static uint64_t estimate(model *truth, const literal *condition, const term *bindings, uint64_t cap,
                         unsigned depth) {
    const model_options *options = model_options_of(truth);
    term pattern[MAX_ARITY] = {0};
    for (uint32_t i = 0; i < condition->count; i++)
        pattern[i] = term_resolve(condition->args[i], bindings);
    if (condition->predicate == PREDICATE_TYPE)
        return count_of_class(truth, pattern, cap);
    if (options->list_rows && condition->predicate == options->listed_predicate)
        return pattern[0] == TERM_ANY && pattern[1] == TERM_ANY ? cap
                                                                : MIN(cap, ROWS_LISTED_FOR_ONE);
    uint64_t count = count_rows(truth, condition->predicate, pattern, cap);
    vec_each (index, dependencies_rules_of(model_dependencies(truth), condition->predicate)) {
        if (count == cap || depth == DEEPEST_ESTIMATE)
            return cap;
        count +=
            estimate_rule(truth, &options->rules->rules.items[*index], pattern, cap - count, depth);
    }
    return count;
}

/* The cap grows until some condition stays below it, so choosing costs little more than that one.
 */
static size_t narrowest(model *truth, const literal **conditions, size_t count,
                        const term *bindings, size_t best) {
    for (uint64_t cap = FIRST_CAP; cap < LAST_CAP; cap *= FIRST_CAP) {
        uint64_t least = cap;
        for (size_t i = 0; i < count; i++) {
            uint64_t rows = conditions[i]->kind == LITERAL_POSITIVE
                                ? estimate(truth, conditions[i], bindings, least, 0)
                                : least;
            best = rows < least ? i : best;
            least = rows;
        }
        if (least < cap)
            break;
    }
    return best;
}

static size_t choose(model *truth, const literal **conditions, size_t count, const term *bindings,
                     const literal *fresh) {
    size_t dear_test = count;
    size_t source = 0;
    size_t sources = 0;
    for (size_t i = 0; fresh && i < count; i++)
        if (conditions[i] == fresh)
            return i;
    for (size_t i = count; i-- > 0;) {
        bool is_test = is_a_test(conditions[i], bindings);
        if (is_test && !takes_rules(truth, conditions[i]))
            return i;
        if (is_test) {
            dear_test = i;
        } else if (conditions[i]->kind == LITERAL_POSITIVE) {
            source = i;
            sources++;
        }
    }
    if (dear_test < count)
        return dear_test;
    return sources > 1 ? narrowest(truth, conditions, count, bindings, source) : source;
}

void join_order_advance(model *truth, const literal **conditions, size_t count,
                        const term *bindings, const literal *fresh) {
    size_t best = choose(truth, conditions, count, bindings, fresh);
    const literal *first = conditions[best];
    conditions[best] = conditions[0];
    conditions[0] = first;
}
