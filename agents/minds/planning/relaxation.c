#include "agents/minds/planning/relaxation.h"

typedef struct {
    relaxed_task *out;
    bool *is_needed;           /* By condition of the task. */
    id_list negated;           /* The derived facts whose negation is needed. */
    const id_span *axioms_for; /* By condition, counting from the first axiom. */
    uint32_t *stratum;         /* By fact. */
    bool *rests_on_cycle;      /* By fact. */
} relaxer;

static void mark_needed(relaxer *self, uint32_t condition) {
    if (!self->is_needed[condition] && is_negation(condition) &&
        fact_of(condition) >= self->out->task->first_derived)
        vec_push(&self->negated, fact_of(condition));
    self->is_needed[condition] = true;
}

static id_span span_of_one(relaxed_task *self, uint32_t condition) {
    return (id_span){arena_copy(&self->memory, &condition, sizeof condition), 1};
}

static void add_free_operator(relaxed_task *self, id_span conditions, uint32_t effect) {
    vec_push(&self->operators, (strips_operator){conditions, span_of_one(self, effect), 0, NONE});
}

/* Whether it needs a fact of its own stratum that has a cycle of axioms behind it. */
static bool leans_on_cycle(const relaxer *self, const strips_operator *axiom) {
    uint32_t stratum = self->stratum[fact_of(axiom->effects.items[0])];
    self->out->task->budget->steps += axiom->conditions.count;
    vec_each (each, &axiom->conditions)
        if (self->rests_on_cycle[fact_of(*each)] && self->stratum[fact_of(*each)] == stratum)
            return true;
    return false;
}

/* Suspects every derived fact, and clears those whose axioms need no suspect. */
static void find_cycles(relaxer *self) {
    const strips_task *task = self->out->task;
    const strips_operator *axioms = task->operators.items + task->action_count;
    arena *memory = &self->out->memory;
    self->axioms_for = operators_index(memory, axioms, task->operators.count - task->action_count,
                                       BY_EFFECT, fact_is_true(task->fact_count));
    self->stratum = arena_new(memory, task->fact_count, sizeof *self->stratum);
    self->rests_on_cycle = arena_new(memory, task->fact_count, sizeof(bool));
    for (uint32_t i = task->action_count; i < task->operators.count; i++) {
        uint32_t head = fact_of(task->operators.items[i].effects.items[0]);
        self->stratum[head] = strips_instance(task, i)->stratum;
        self->rests_on_cycle[head] = true;
    }
    for (bool has_cleared = true; has_cleared && !budget_is_spent(task->budget);) {
        has_cleared = false;
        for (uint32_t fact = task->fact_count; fact-- > task->first_derived;) {
            if (!self->rests_on_cycle[fact])
                continue;
            bool leans = false;
            vec_each (index, &self->axioms_for[fact_is_true(fact)])
                leans = leans || leans_on_cycle(self, &axioms[*index]);
            self->rests_on_cycle[fact] = leans;
            has_cleared |= !leans;
        }
    }
}

/* A derived fact is false once each of its axioms has a false condition. Facts on a cycle would
 * wait for each other for ever, so an axiom that leans on one counts as failing for free. */
static void add_negation(relaxer *self, uint32_t fact) {
    relaxed_task *out = self->out;
    id_list failures = {0};
    vec_push(&failures, ALWAYS);
    vec_each (index, &self->axioms_for[fact_is_true(fact)]) {
        const strips_operator *axiom =
            &out->task->operators.items[out->task->action_count + *index];
        if (leans_on_cycle(self, axiom))
            continue;
        uint32_t fails = out->condition_count++;
        vec_push(&failures, fails);
        vec_each (each, &axiom->conditions) {
            mark_needed(self, negation_of(*each));
            add_free_operator(out, span_of_one(out, negation_of(*each)), fails);
        }
    }
    add_free_operator(out, id_span_copy(&out->memory, &failures), negation_of(fact_is_true(fact)));
    vec_free(&failures);
}

/* Most deletions are of no use to anything, and would only slow the heuristics down. */
static void drop_idle_deletions(relaxer *self, id_span *effects) {
    id_span kept = {arena_take(&self->out->memory, effects->count * sizeof(uint32_t)), 0};
    vec_each (effect, effects)
        if (!is_negation(*effect) || self->is_needed[*effect])
            kept.items[kept.count++] = *effect;
    *effects = kept;
}

void relaxed_task_init(relaxed_task *self, const strips_task *task) {
    *self = (relaxed_task){task, .condition_count = fact_is_true(task->fact_count)};
    relaxer work = {self, arena_new(&self->memory, self->condition_count, sizeof(bool))};
    vec_reserve(&self->operators, task->operators.count + 1);
    vec_each (each, &task->operators) {
        vec_push(&self->operators, *each);
        vec_each (condition, &each->conditions)
            mark_needed(&work, *condition);
    }
    vec_each (condition, &task->goal)
        mark_needed(&work, *condition);
    self->goal = self->condition_count++;
    add_free_operator(self, task->goal, self->goal);

    if (work.negated.count > 0)
        find_cycles(&work);
    for (size_t i = 0; i < work.negated.count; i++)
        add_negation(&work, work.negated.items[i]);
    vec_free(&work.negated);
    for (uint32_t i = 0; i < task->action_count; i++)
        drop_idle_deletions(&work, &self->operators.items[i].effects);
    self->needed_by = operators_index(&self->memory, self->operators.items, self->operators.count,
                                      BY_CONDITION, self->condition_count);
    /* With what the heuristics will keep for each. */
    budget_keep(task->budget, (size_t)self->operators.count * 2 * sizeof(strips_operator) +
                                  (size_t)self->condition_count * 4 * sizeof(id_span));
}

void relaxed_task_free(relaxed_task *self) {
    vec_free(&self->operators);
    arena_free(&self->memory);
}
