#include "common/logic/theory.h"

const char *const literal_signs[LITERAL_AGGREGATE + 1] = {"",  "",   "=", "\\=", "is",
                                                          "<", "=<", ">", ">=",  "aggregate_all"};
const char *const aggregate_names[] = {"count", "sum", "min", "max", NULL};

const char *fault_kind_name(fault_kind kind) {
    static const char *const kind_names[] = {"syntax", "unsafe", "unstratified",
                                             "recursive arithmetic"};
    return kind_names[kind];
}

bool theory_defines(const theory *self, uint32_t predicate) {
    vec_each (each, &self->rules)
        if (each->head.predicate == predicate)
            return true;
    return false;
}

void theory_add_all(theory *self, const theory *source) {
    vec_each (each, &source->rules)
        vec_push(&self->rules, rule_copy(&self->memory, each));
    vec_each (predicate, &source->operational)
        id_list_add(&self->operational, *predicate);
    vec_each (edge, &source->classes)
        vec_push(&self->classes, *edge);
}

void theory_free(theory *self) {
    arena_free(&self->memory);
    vec_free(&self->rules);
    vec_free(&self->operational);
    vec_free(&self->goals);
    vec_free(&self->classes);
}

literal literal_copy(arena *memory, const literal *self) {
    literal copy = *self;
    copy.args = arena_copy(memory, self->args, self->count * sizeof(term));
    return copy;
}

bool literal_equal(const literal *left, const literal *right) {
    return left->kind == right->kind && left->predicate == right->predicate &&
           left->count == right->count &&
           memcmp(left->args, right->args, left->count * sizeof(term)) == 0;
}

literal literal_with_values(arena *memory, const literal *self, const term *bindings) {
    literal copy = literal_copy(memory, self);
    for (uint32_t i = 0; i < copy.count; i++)
        if (term_is_variable(copy.args[i]))
            copy.args[i] = bindings ? term_resolve(copy.args[i], bindings) : TERM_ANY;
    return copy;
}

rule rule_copy(arena *memory, const rule *self) {
    rule copy = {literal_copy(memory, &self->head),
                 arena_new(memory, self->body_count, sizeof(literal)), self->body_count,
                 .variable_count = self->variable_count};
    for (uint32_t i = 0; i < copy.body_count; i++)
        copy.body[i] = literal_copy(memory, &self->body[i]);
    return copy;
}

bool rule_equal(const rule *left, const rule *right) {
    bool same = left->body_count == right->body_count && literal_equal(&left->head, &right->head);
    for (uint32_t i = 0; same && i < left->body_count; i++)
        same = literal_equal(&left->body[i], &right->body[i]);
    return same;
}

bool rule_mentions(const rule *self, uint32_t predicate) {
    for (uint32_t i = 0; i < self->body_count; i++)
        if (self->body[i].predicate == predicate)
            return true;
    return false;
}

bool rule_is_assertion(const rule *self) {
    for (uint32_t i = 0; i < self->body_count; i++)
        if (self->body[i].kind == LITERAL_POSITIVE)
            return false;
    return true;
}

bool rule_bind_head(const rule *self, const term *pattern, term *bindings) {
    for (uint32_t i = 0; i < self->head.count; i++) {
        term arg = self->head.args[i];
        if (pattern[i] == TERM_ANY)
            continue;
        if (term_resolve(arg, bindings) == TERM_ANY)
            bindings[term_variable_index(arg)] = pattern[i];
        else if (term_resolve(arg, bindings) != pattern[i])
            return false;
    }
    return true;
}

term *rule_new_bindings(const rule *self) {
    term *bindings = memory_new(self->variable_count, sizeof *bindings);
    return memset(bindings, 0xff, self->variable_count * sizeof *bindings);
}

static error *blame(logic_fault *fault, fault_kind kind, const rule *culprit) {
    fault->kind = kind;
    fault->line = culprit->line;
    fault->column = culprit->column;
    fault->culprit = culprit;
    return &fault->cause;
}

static uint32_t first_unbound(const term *args, uint32_t count, const bool *bound) {
    for (uint32_t i = 0; i < count; i++)
        if (term_is_variable(args[i]) && !bound[term_variable_index(args[i])])
            return term_variable_index(args[i]);
    return NONE;
}

/* A variable that the literal needs and does not have, or NONE. */
static uint32_t missing_input(const literal *condition, const bool *bound) {
    switch (condition->kind) {
    case LITERAL_POSITIVE:
        return NONE;
    case LITERAL_EQUAL:
        return first_unbound(condition->args + 1, 1, bound) == NONE
                   ? NONE
                   : first_unbound(condition->args, 1, bound);
    case LITERAL_IS:
    case LITERAL_AGGREGATE:
        return first_unbound(condition->args + 1, condition->count - 1, bound);
    default:
        return first_unbound(condition->args, condition->count, bound);
    }
}

const char *rule_variable_name(const rule *self, uint32_t variable) {
    const char *name = self->variable_names ? self->variable_names[variable] : "a variable";
    return strncmp(name, LOCAL_MARK, strlen(LOCAL_MARK)) == 0 ? name + strlen(LOCAL_MARK) : name;
}

/* A variable that the goal shares with the rest of the rule, and that is not bound yet; or NONE. */
static uint32_t missing_from_goal(const literal *aggregate, const bool *bound) {
    for (const literal *each = aggregate + 1; each < literal_next(aggregate); each++)
        for (const term *arg = each->args; arg < each->args + each->count; arg++)
            if (*arg < term_variable(aggregate->first_local) &&
                first_unbound(arg, 1, bound) != NONE)
                return term_variable_index(*arg);
    return NONE;
}

static bool check_conditions(const rule *self, const literal *first, uint32_t count, bool *bound,
                             logic_fault *fault) {
    for (uint32_t at = 0; at < count; at += 1 + first[at].span) {
        const literal *condition = &first[at];
        uint32_t missing = missing_from_goal(condition, bound);
        if (missing == NONE &&
            !check_conditions(self, condition + 1, condition->span, bound, fault))
            return false;
        missing = missing == NONE ? missing_input(condition, bound) : missing;
        if (missing != NONE)
            return fail(
                blame(fault, FAULT_UNSAFE, self),
                "%s is used by `%s` before anything binds it; put a condition that binds it "
                "first%s",
                rule_variable_name(self, missing),
                condition->kind == LITERAL_NEGATIVE ? "\\+" : literal_signs[condition->kind],
                condition->kind == LITERAL_NEGATIVE ? ", or write _ for \"there is none\"" : "");
        for (uint32_t i = 0; i < condition->count; i++)
            if (term_is_variable(condition->args[i]))
                bound[term_variable_index(condition->args[i])] = true;
    }
    return true;
}

bool rule_check_for_agent(const rule *self, logic_fault *fault) {
    for (uint32_t i = 0; i < self->body_count; i++)
        if (self->body[i].kind == LITERAL_AGGREGATE)
            return fail(
                blame(fault, FAULT_SYNTAX, self),
                "an agent cannot know that it has counted everything, so it has no "
                "aggregate_all; let a law count, and set an attribute that the agent can see");
    return true;
}

bool rule_check(const rule *self, logic_fault *fault) {
    bool bound[MAX_RULE_VARIABLES] = {0};
    if (!check_conditions(self, self->body, self->body_count, bound, fault))
        return false;
    uint32_t missing = first_unbound(self->head.args, self->head.count, bound);
    if (missing == NONE)
        return true;
    return fail(blame(fault, FAULT_UNSAFE, self),
                self->body_count
                    ? "nothing binds %s in the head; add a condition that does"
                    : "a fact cannot hold a variable such as %s; put a name in single quotes",
                rule_variable_name(self, missing));
}

/* A literal of this kind that depends on its own rule's head. */
static const literal *find_recursive(const dependencies *graph, const rule *owner,
                                     literal_kind kind) {
    for (uint32_t i = 0; i < owner->body_count; i++)
        if (owner->body[i].kind == kind && dependencies_is_recursive(graph, owner, &owner->body[i]))
            return &owner->body[i];
    return NULL;
}

static const literal *find_recursive_in_goal(const dependencies *graph, const rule *owner) {
    for (uint32_t i = 0; i < owner->body_count; i++)
        for (uint32_t k = 1; k <= owner->body[i].span; k++)
            if (dependencies_is_recursive(graph, owner, &owner->body[i + k]))
                return &owner->body[i + k];
    return NULL;
}

static bool check_recursion(const theory *self, const symbols *words, const dependencies *graph,
                            logic_fault *fault) {
    vec_each (each, &self->rules) {
        const literal *negation = find_recursive(graph, each, LITERAL_NEGATIVE);
        if (negation)
            return fail(blame(fault, FAULT_UNSTRATIFIED, each),
                        "%s depends on itself through \\+ %s, so it has no single meaning; break "
                        "the circle",
                        symbols_predicate_name(words, each->head.predicate),
                        symbols_predicate_name(words, negation->predicate));
        const literal *counted = find_recursive_in_goal(graph, each);
        if (counted)
            return fail(blame(fault, FAULT_UNSTRATIFIED, each),
                        "%s depends on itself through aggregate_all over %s, so it has no single "
                        "meaning; break the circle",
                        symbols_predicate_name(words, each->head.predicate),
                        symbols_predicate_name(words, counted->predicate));
    }
    vec_each (each, &self->rules) {
        bool computes = false;
        for (uint32_t i = 0; i < each->body_count; i++)
            computes |= each->body[i].kind == LITERAL_IS;
        if (computes && find_recursive(graph, each, LITERAL_POSITIVE))
            return fail(blame(fault, FAULT_RECURSIVE_ARITHMETIC, each),
                        "%s is recursive and uses `is`, so it could count for ever; compute in a "
                        "rule that is not recursive",
                        symbols_predicate_name(words, each->head.predicate));
    }
    return true;
}

bool theory_check(const theory *self, const symbols *words, logic_fault *fault) {
    vec_each (each, &self->rules)
        if (!rule_check(each, fault) ||
            (!self->may_aggregate && !rule_check_for_agent(each, fault)))
            return false;
    dependencies graph;
    dependencies_init(&graph, self, words);
    bool sound = check_recursion(self, words, &graph, fault);
    dependencies_free(&graph);
    return sound;
}
