#include "agents/minds/teaching/partial.h"

/* Each level is a few frames of the C stack. Past this a goal stays unknown, which is safe. */
enum { MAX_DEPTH = 2000 };

struct partial_model {
    model_options options;
    model *truths;
    /* Patterns under examination, or found settled on the assumption that those are. A pattern
     * that meets itself adds no new way to be true, so the assumption is sound. */
    names assumed;
    unsigned depth;
};

static bool rules_are_settled(partial_model *self, uint32_t predicate, const term *pattern,
                              uint32_t arity) {
    term key[MAX_ARITY + 1] = {predicate};
    memcpy(key + 1, pattern, arity * sizeof *pattern);
    uint32_t known = names_count(&self->assumed);
    if (names_add_bytes(&self->assumed, key, (arity + 1) * sizeof *key) < known)
        return true;
    bool settled = true;
    vec_each (index, dependencies_rules_of(model_dependencies(self->truths), predicate)) {
        const rule *each = &self->options.rules->rules.items[*index];
        term *bindings = rule_new_bindings(each);
        settled = settled && (!rule_bind_head(each, pattern, bindings) ||
                              partial_is_settled(self, each->body, each->body_count, bindings));
        free(bindings);
    }
    if (!settled)
        names_free(&self->assumed); /* Whatever leaned on this pattern is in doubt again. */
    return settled;
}

static bool is_ground(const literal *condition, const term *bindings) {
    for (uint32_t i = 0; i < condition->count; i++)
        if (term_is_variable(condition->args[i]) &&
            term_resolve(condition->args[i], bindings) == TERM_ANY)
            return false;
    return true;
}

static bool pattern_is_settled(partial_model *self, uint32_t predicate, const term *pattern,
                               bool facts_only) {
    if (!facts_only &&
        dependencies_rules_of(model_dependencies(self->truths), predicate)->count > 0) {
        if (!rules_are_settled(self, predicate, pattern,
                               symbols_arity(self->options.words, predicate)))
            return false;
    }
    return self->options.is_settled(self->options.context, predicate, pattern);
}

static bool literal_is_settled(partial_model *self, const literal *condition, term *bindings) {
    if (!literal_has_predicate(condition))
        return true;
    literal positive = *condition;
    positive.kind = LITERAL_POSITIVE;
    if (is_ground(condition, bindings) && model_holds(self->truths, &positive, 1, bindings))
        return true;
    term pattern[MAX_ARITY];
    for (uint32_t i = 0; i < condition->count; i++)
        pattern[i] = term_resolve(condition->args[i], bindings);
    return pattern_is_settled(self, condition->predicate, pattern, condition->facts_only);
}

/* One false condition settles a conjunction, however little is known of the others. */
static bool has_false_condition(partial_model *self, const literal *conditions, size_t count,
                                term *bindings) {
    for (size_t i = 0; i < count; i++)
        if (is_ground(&conditions[i], bindings) &&
            !model_holds(self->truths, &conditions[i], 1, bindings) &&
            literal_is_settled(self, &conditions[i], bindings))
            return true;
    return false;
}

typedef struct {
    partial_model *owner;
    const literal *rest;
    size_t count;
    term *bindings;
} remainder;

static bool remainder_is_settled(void *context, const term *bindings) {
    (void)bindings; /* They are the remainder's own. */
    const remainder *self = context;
    return partial_is_settled(self->owner, self->rest, self->count, self->bindings);
}

bool partial_is_settled(partial_model *self, const literal *conditions, size_t count,
                        term *bindings) {
    if (count == 0)
        return true;
    if (self->depth == MAX_DEPTH || !model_spend(self->truths, count))
        return false;
    self->depth++;
    bool settled = (literal_is_settled(self, conditions, bindings) &&
                    model_match(self->truths, conditions, 1, bindings, remainder_is_settled,
                                &(remainder){self, conditions + 1, count - 1, bindings})) ||
                   has_false_condition(self, conditions + 1, count - 1, bindings);
    self->depth--;
    return settled;
}

/* A negation is on a lower stratum than its rule, so it owes nothing to patterns under way. */
static bool negation_is_settled(void *context, uint32_t predicate, const term *pattern) {
    return pattern_is_settled(context, predicate, pattern, false);
}

partial_model *partial_new(const model_options *options) {
    partial_model *self = memory_new(1, sizeof *self);
    self->options = *options;
    model_options wary = *options;
    wary.is_settled = negation_is_settled;
    wary.context = self;
    self->truths = model_new(&wary);
    return self;
}

void partial_destroy(partial_model *self) {
    if (!self)
        return;
    model_destroy(self->truths);
    names_free(&self->assumed);
    free(self);
}

model *partial_truths(partial_model *self) {
    return self->truths;
}

bool partial_holds_at_best(partial_model *self, const rule *query) {
    model_options bold = self->options;
    bold.is_settled = NULL;
    model *closed = model_new(&bold);
    term *bindings = rule_new_bindings(query);
    bool holds = model_holds(closed, query->body, query->body_count, bindings);
    free(bindings);
    model_destroy(closed);
    return holds;
}
