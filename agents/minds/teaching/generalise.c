#include "agents/minds/teaching/generalise.h"

#include "agents/minds/teaching/unifier.h"

typedef struct {
    const literal *condition;
    uint32_t offset; /* Of the variables of its copy of its rule. */
} leaf;

typedef struct {
    const theory *rules;
    const proof_step *next;
    unifier variables;
    VEC(leaf) leaves;
} replay;

/* The example is an instance of all that is joined here, so no join can fail. */
static void replay_rule(replay *self, const literal *call, uint32_t call_offset) {
    const rule *used = &self->rules->rules.items[self->next++->rule];
    uint32_t offset = unifier_add_variables(&self->variables, used->variable_count);
    for (uint32_t i = 0; i < call->count; i++)
        unifier_join(&self->variables, term_shifted(call->args[i], call_offset),
                     term_shifted(used->head.args[i], offset));
    for (uint32_t i = 0; i < used->body_count; i++) {
        const literal *condition = &used->body[i];
        if (self->next->rule != NONE) {
            replay_rule(self, condition, offset);
            continue;
        }
        self->next++;
        if (condition->kind == LITERAL_EQUAL)
            unifier_join(&self->variables, term_shifted(condition->args[0], offset),
                         term_shifted(condition->args[1], offset));
        else
            vec_push(&self->leaves, (leaf){condition, offset});
    }
}

static bool adds_nothing(const rule *general, const literal *condition) {
    bool is_constant_test = !literal_has_predicate(condition);
    for (uint32_t i = 0; i < condition->count; i++)
        is_constant_test &= !term_is_variable(condition->args[i]);
    for (uint32_t i = 0; i < general->body_count; i++)
        if (literal_equal(&general->body[i], condition))
            return true;
    return is_constant_test;
}

static void gather_support(const theory *rules, const dependencies *graph, learned_rule *out) {
    bool *needed = memory_new(rules->rules.count, sizeof *needed);
    for (uint32_t i = 0; i < out->general.body_count; i++)
        if (!out->general.body[i].facts_only)
            dependencies_mark_rules(graph, rules, out->general.body[i].predicate, needed);
    for (size_t i = 0; i < rules->rules.count; i++)
        if (needed[i])
            vec_push(&out->support.rules, rule_copy(&out->support.memory, &rules->rules.items[i]));
    vec_each (predicate, &rules->operational)
        vec_push(&out->support.operational, *predicate);
    vec_each (edge, &rules->classes)
        vec_push(&out->support.classes, *edge);
    free(needed);
}

bool generalise(const theory *rules, const dependencies *graph, const proof *example,
                learned_rule *out, error *err) {
    *out = (learned_rule){0};
    arena *memory = &out->support.memory;
    rule *general = &out->general;
    literal goal = literal_copy(memory, &example->steps.items[0].proved);
    replay self = {rules, .next = example->steps.items};
    for (uint32_t i = 0; i < goal.count; i++)
        goal.args[i] = term_variable(unifier_add_variables(&self.variables, 1));
    replay_rule(&self, &goal, 0);

    id_list seen = {0};
    general->head = unifier_apply(&self.variables, memory, &goal, 0);
    literal_renumber(&general->head, &seen);
    for (size_t i = 0; i < self.leaves.count && general->body_count <= MAX_BODY_LITERALS &&
                       seen.count <= MAX_RULE_VARIABLES;
         i++) {
        literal condition = unifier_apply(&self.variables, memory, self.leaves.items[i].condition,
                                          self.leaves.items[i].offset);
        literal_renumber(&condition, &seen);
        condition.facts_only = condition.kind == LITERAL_POSITIVE &&
                               !id_list_has(&rules->operational, condition.predicate);
        if (!adds_nothing(general, &condition))
            arena_append(memory, general->body, general->body_count, condition);
    }
    general->variable_count = (uint32_t)seen.count;
    vec_free(&seen);
    vec_free(&self.leaves);
    vec_free(&self.variables);
    gather_support(rules, graph, out);
    if (general->body_count <= MAX_BODY_LITERALS && general->variable_count <= MAX_RULE_VARIABLES)
        return true;
    return fail(err,
                "the rule would have more than %d conditions or %d variables; declare a predicate "
                "in its proof operational",
                MAX_BODY_LITERALS, MAX_RULE_VARIABLES);
}
