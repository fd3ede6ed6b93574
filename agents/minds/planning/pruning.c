/* Works back from the goal. An action matters if it brings about a condition that matters, and
 * then its own conditions do. */
#include "agents/minds/planning/strips.h"

typedef struct {
    strips_task *task;
    bool *matters; /* By condition. */
    bool *is_kept; /* By operator. */
    id_list found; /* The conditions that matter. */
    arena memory;
} pruner;

static void mark_conditions(pruner *self, id_span conditions, bool negated) {
    self->task->budget->steps += conditions.count;
    vec_each (each, &conditions) {
        uint32_t condition = negated ? negation_of(*each) : *each;
        if (!self->matters[condition])
            vec_push(&self->found, condition);
        self->matters[condition] = true;
    }
}

static void keep_operator(pruner *self, uint32_t index, bool negated) {
    self->is_kept[index] = true;
    mark_conditions(self, self->task->operators.items[index].conditions, negated);
}

static void mark_causes(pruner *self) {
    const strips_task *task = self->task;
    const id_span *causes =
        operators_index(&self->memory, task->operators.items, task->operators.count, BY_EFFECT,
                        fact_is_true(task->fact_count));
    for (size_t i = 0; i < self->found.count; i++) {
        uint32_t condition = self->found.items[i];
        /* A derived fact becomes false when the conditions of its axioms do. */
        bool negated = is_negation(condition) && fact_of(condition) >= task->first_derived;
        vec_each (cause, &causes[negated ? negation_of(condition) : condition])
            keep_operator(self, *cause, negated);
    }
}

/* Returns the new number of each fact, or NONE. They follow the order in which facts were found,
 * which the order of the problem's own facts does not affect. */
static uint32_t *renumber_facts(pruner *self) {
    strips_task *task = self->task;
    size_t size = task->fact_count * sizeof(uint32_t);
    uint32_t *numbers = memset(arena_take(&self->memory, size), 0xff, size);
    uint32_t count = 0;
    numbers[fact_of(ALWAYS)] = count++;
    vec_each (condition, &self->found)
        if (fact_of(*condition) < task->first_derived && numbers[fact_of(*condition)] == NONE)
            numbers[fact_of(*condition)] = count++;
    task->first_derived = count;
    vec_each (condition, &self->found)
        if (numbers[fact_of(*condition)] == NONE)
            numbers[fact_of(*condition)] = count++;
    task->fact_count = count;
    return numbers;
}

static void renumber_conditions(id_span *conditions, const uint32_t *numbers) {
    uint32_t count = 0;
    vec_each (each, conditions)
        if (numbers[fact_of(*each)] != NONE)
            conditions->items[count++] = fact_is_true(numbers[fact_of(*each)]) + is_negation(*each);
    conditions->count = count;
}

static void drop_the_rest(pruner *self, id_list *kept) {
    strips_task *task = self->task;
    const uint32_t *numbers = renumber_facts(self);
    uint32_t *moved_to = arena_new(&self->memory, task->operators.count, sizeof *moved_to);
    uint32_t count = 0;
    uint32_t action_count = 0;
    for (uint32_t i = 0; i < task->operators.count; i++) {
        if (!self->is_kept[i])
            continue;
        strips_operator *each = &task->operators.items[i];
        renumber_conditions(&each->conditions, numbers);
        renumber_conditions(&each->effects, numbers);
        action_count += i < task->action_count;
        moved_to[i] = count;
        task->operators.items[count++] = *each;
    }
    task->operators.count = count;
    task->action_count = action_count;
    renumber_conditions(&task->start, numbers);
    renumber_conditions(&task->goal, numbers);
    vec_each (action, kept)
        *action = moved_to[*action];
}

void strips_prune(strips_task *self, id_list *kept) {
    pruner work = {self};
    work.matters = arena_new(&work.memory, fact_is_true(self->fact_count), sizeof(bool));
    work.is_kept = arena_new(&work.memory, self->operators.count, sizeof(bool));
    mark_conditions(&work, self->goal, false);
    vec_each (action, kept)
        keep_operator(&work, *action, false);
    mark_causes(&work);
    drop_the_rest(&work, kept);
    vec_free(&work.found);
    arena_free(&work.memory);
}
