#include "agents/minds/teaching/diagnosis.h"

#include "agents/minds/teaching/unifier.h"
#include "common/logic/print.h"

/* The conditions that are open on the C stack, along the whole path. */
enum { MAX_PATH_CONDITIONS = 4000 };
enum { STEPS_PER_GOAL = 50 };

typedef struct {
    model *truth;
    const model_options *options;
    const id_list *also_perceivable;
    VEC(literal) path; /* Numbered by first appearance, so that variants are equal. */
    size_t path_conditions;
    diagnosis *out;
} examiner;

void diagnosis_add(diagnosis *self, const symbols *words, Wits__Obstacle obstacle,
                   const literal *goal) {
    static const char *const labels[] = {"missing ", "gap ", "blocked "};
    literal open = literal_with_values(&self->memory, goal, NULL);
    buffer text = {0};
    buffer_add_text(&text, labels[obstacle]);
    print_literal(&text, words, &open, NULL);
    uint32_t index = names_add(&self->texts, buffer_text(&text));
    if (index == self->failed.count)
        vec_push(&self->failed, (failed_goal){obstacle, open, names_text(&self->texts, index)});
    vec_free(&text);
}

static void examine(examiner *self, const literal *goal);

typedef struct {
    examiner *owner;
    const literal *failing;
} descent;

static bool examine_failure(void *context, const term *bindings) {
    const descent *self = context;
    examiner *owner = self->owner;
    term args[MAX_EXPRESSION_TERMS + 2];
    literal failed = *self->failing;
    failed.args = args;
    for (uint32_t i = 0; i < failed.count; i++) {
        term value = term_resolve(self->failing->args[i], bindings);
        args[i] = value == TERM_ANY ? self->failing->args[i] : value;
    }
    id_list seen = {0};
    literal_renumber(&failed, &seen);
    vec_free(&seen);
    bool is_on_path = false;
    vec_each (above, &owner->path)
        is_on_path |= literal_equal(above, &failed);
    if (failed.kind != LITERAL_POSITIVE)
        diagnosis_add(owner->out, owner->options->words, WITS__OBSTACLE__OBSTACLE_BLOCKED, &failed);
    else if (!is_on_path)
        examine(owner, &failed);
    return model_spend(owner->truth, STEPS_PER_GOAL + owner->path.count);
}

/* Returns whether the rule's head fits the goal. */
static bool examine_rule(examiner *self, const literal *goal, const rule *original) {
    unifier variables = {0};
    unifier_add_variables(&variables, original->variable_count + goal->count);
    bool fits = true;
    for (uint32_t i = 0; i < goal->count; i++)
        fits &= unifier_join(&variables, term_shifted(goal->args[i], original->variable_count),
                             original->head.args[i]);
    arena memory = {0};
    literal *body = arena_new(&memory, original->body_count, sizeof *body);
    term *bindings = rule_new_bindings(original);
    uint32_t solvable = 0;
    for (; fits && solvable < original->body_count; solvable++) {
        body[solvable] = unifier_apply(&variables, &memory, &original->body[solvable], 0);
        if (!model_holds(self->truth, body, solvable + 1, bindings))
            break;
    }
    self->path_conditions += solvable + 1;
    if (self->path_conditions > MAX_PATH_CONDITIONS)
        model_spend(self->truth, self->options->step_budget);
    if (fits && solvable < original->body_count)
        model_match(self->truth, body, solvable, bindings, examine_failure,
                    &(descent){self, &body[solvable]});
    self->path_conditions -= solvable + 1;
    free(bindings);
    arena_free(&memory);
    vec_free(&variables);
    return fits;
}

static void examine(examiner *self, const literal *goal) {
    const id_list *candidates =
        dependencies_rules_of(model_dependencies(self->truth), goal->predicate);
    bool some_rule_fits = false;
    vec_push(&self->path, *goal);
    vec_each (index, candidates)
        if (model_spend(self->truth, 1))
            some_rule_fits |= examine_rule(self, goal, &self->options->rules->rules.items[*index]);
    self->path.count--;
    if (some_rule_fits)
        return;
    bool perceivable = self->path.count > 0 && candidates->count == 0 &&
                       (goal->predicate == PREDICATE_TYPE ||
                        facts_relation(self->options->stated, goal->predicate) ||
                        id_list_has(&self->options->rules->operational, goal->predicate) ||
                        id_list_has(self->also_perceivable, goal->predicate));
    diagnosis_add(self->out, self->options->words,
                  perceivable ? WITS__OBSTACLE__OBSTACLE_MISSING : WITS__OBSTACLE__OBSTACLE_GAP,
                  goal);
}

static int compare_failed(const void *left, const void *right) {
    return strcmp(((const failed_goal *)left)->text, ((const failed_goal *)right)->text);
}

bool diagnose(model *truth, const literal *goal, const id_list *also_perceivable, diagnosis *out,
              error *err) {
    examiner self = {truth, model_options_of(truth), also_perceivable, .out = out};
    examine(&self, goal);
    vec_free(&self.path);
    vec_sort(&out->failed, compare_failed);
    return model_is_sound(truth, err);
}

void diagnosis_free(diagnosis *self) {
    vec_free(&self->failed);
    names_free(&self->texts);
    arena_free(&self->memory);
}
