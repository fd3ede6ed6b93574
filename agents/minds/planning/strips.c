#include "agents/minds/planning/strips.h"

#include "agents/minds/planning/join.h"

typedef struct {
    strips_task *task;
    const term *values;
    id_list conditions, effects;
    /* By condition: the last operator to need it or bring it about. */
    uint32_t *needed_by, *caused_by;
    uint32_t serial;
    id_list matches;
} translator;

static const action_schema *schema_of(const strips_task *self, const rule_instance *action) {
    return &self->source->problem->schemas.items[action->source];
}

/* Lists the rows that fit a literal. */
static const id_list *match(translator *self, const literal *wanted) {
    term pattern[MAX_ARITY];
    row_scan scan = scan_literal(&self->task->source->reached, wanted, self->values, pattern, 0);
    self->matches.count = 0;
    for (uint32_t row; (row = scan_next_row(&scan, self->task->budget)) != NONE;) {
        vec_push(&self->matches, row);
        if (wanted->kind == LITERAL_POSITIVE && scan.index == &scan.rows->whole)
            break;
    }
    return &self->matches;
}

static void number_rows(strips_task *self, bool derived, id_list *start) {
    const facts *reached = &self->source->reached;
    for (uint32_t predicate = 0; predicate < reached->relations.count; predicate++) {
        const predicate_role *role = &self->source->roles[predicate];
        uint32_t *numbers = self->fact_of_row[predicate];
        if (!numbers || role->is_derived != derived)
            continue;
        for (uint32_t row = 0; row < facts_relation(reached, predicate)->count; row++) {
            if (row < role->start_rows && numbers[row] != NONE)
                continue;
            numbers[row] = self->fact_count++;
            if (row < role->start_rows)
                vec_push(start, fact_is_true(numbers[row]));
        }
    }
}

/* A fact of the start keeps the number 0 unless some action deletes it. */
static void number_facts(translator *self) {
    strips_task *task = self->task;
    const facts *reached = &task->source->reached;
    task->fact_of_row = arena_new(&task->memory, reached->relations.count, sizeof(uint32_t *));
    for (uint32_t predicate = 0; predicate < reached->relations.count; predicate++) {
        const relation *rows = facts_relation(reached, predicate);
        if (rows && task->source->roles[predicate].changes)
            task->fact_of_row[predicate] = arena_new(&task->memory, rows->count, sizeof(uint32_t));
    }
    vec_each (each, &task->source->instances) {
        if (each->stratum > 0 || budget_is_spent(task->budget))
            break;
        self->values = each->values;
        vec_each (deleted, &schema_of(task, each)->deletes) {
            const id_list *rows = match(self, deleted);
            vec_each (row, rows)
                task->fact_of_row[deleted->predicate][*row] = NONE;
        }
    }
    id_list start = {0};
    vec_push(&start, ALWAYS);
    task->fact_count = 1;
    number_rows(task, false, &start);
    task->first_derived = task->fact_count;
    number_rows(task, true, &start);
    task->start = id_span_copy(&task->memory, &start);
    vec_free(&start);
}

static uint32_t condition_for_row(const translator *self, uint32_t predicate, uint32_t row) {
    const uint32_t *numbers = self->task->fact_of_row[predicate];
    return numbers ? fact_is_true(numbers[row]) : ALWAYS;
}

static void need(translator *self, uint32_t condition) {
    if (self->needed_by[condition] != self->serial)
        vec_push(&self->conditions, condition);
    self->needed_by[condition] = self->serial;
}

static void need_literal(translator *self, const literal *wanted) {
    const id_list *rows = match(self, wanted);
    if (rows->count == 0 && wanted->kind == LITERAL_POSITIVE)
        need(self, NEVER);
    vec_each (row, rows) {
        uint32_t holds = condition_for_row(self, wanted->predicate, *row);
        need(self, wanted->kind == LITERAL_POSITIVE ? holds : negation_of(holds));
    }
}

/* Additions must come first here, as they win. An effect that is also needed changes nothing. */
static void cause_literal(translator *self, const literal *changed, bool is_added) {
    const id_list *rows = match(self, changed);
    vec_each (row, rows) {
        uint32_t holds = condition_for_row(self, changed->predicate, *row);
        uint32_t effect = is_added ? holds : negation_of(holds);
        if (self->caused_by[holds] == self->serial || self->caused_by[effect] == self->serial)
            continue;
        self->caused_by[effect] = self->serial;
        if (self->needed_by[effect] != self->serial)
            vec_push(&self->effects, effect);
    }
}

static void begin_operator(translator *self, const term *values) {
    self->values = values;
    self->conditions.count = self->effects.count = 0;
    self->needed_by[ALWAYS] = ++self->serial;
}

static id_span finish_conditions(translator *self) {
    if (self->conditions.count == 0)
        vec_push(&self->conditions, ALWAYS);
    return id_span_copy(&self->task->memory, &self->conditions);
}

static void add_operator(translator *self, uint32_t index) {
    strips_task *task = self->task;
    const rule_instance *source = &task->source->instances.items[index];
    const action_schema *schema = source->stratum == 0 ? schema_of(task, source) : NULL;
    const rule *lifted =
        schema ? &schema->condition : &task->source->problem->axioms.items[source->source];
    begin_operator(self, source->values);
    for (uint32_t i = 0; i < lifted->body_count; i++)
        if (grounding_leaves_open(task->source, &lifted->body[i]))
            need_literal(self, &lifted->body[i]);
    vec_each (condition, &self->conditions)
        if (self->needed_by[negation_of(*condition)] == self->serial)
            return;
    if (schema) {
        vec_each (added, &schema->adds)
            cause_literal(self, added, true);
        vec_each (deleted, &schema->deletes)
            cause_literal(self, deleted, false);
        task->action_count++;
    } else {
        cause_literal(self, &lifted->head, true);
        if (self->effects.count == 0)
            return;
    }
    strips_operator made = {finish_conditions(self), .cost = source->cost, .instance = index};
    made.effects = id_span_copy(&task->memory, &self->effects);
    vec_push(&task->operators, made);
    budget_keep(task->budget,
                sizeof made + (made.conditions.count + made.effects.count) * sizeof(uint32_t));
}

bool strips_init(strips_task *self, const grounding *source, work_budget *budget) {
    *self = (strips_task){source, budget};
    translator work = {self};
    number_facts(&work);
    work.needed_by = arena_new(&self->memory, fact_is_true(self->fact_count), sizeof(uint32_t));
    work.caused_by = arena_new(&self->memory, fact_is_true(self->fact_count), sizeof(uint32_t));
    for (uint32_t i = 0; i < source->instances.count && !budget_is_spent(budget); i++)
        add_operator(&work, i);
    begin_operator(&work, (term[]){TERM_ANY});
    vec_each (wanted, &source->problem->goal)
        need_literal(&work, wanted);
    self->goal = finish_conditions(&work);
    vec_free(&work.conditions);
    vec_free(&work.effects);
    vec_free(&work.matches);
    return !budget_is_spent(budget);
}

void strips_free(strips_task *self) {
    vec_free(&self->operators);
    arena_free(&self->memory);
}

static id_span keys_of(const strips_operator *self, operator_key key) {
    if (key == BY_FIRST_CONDITION)
        return (id_span){self->conditions.items, 1};
    return key == BY_EFFECT ? self->effects : self->conditions;
}

id_span *operators_index(arena *memory, const strips_operator *operators, size_t count,
                         operator_key key, uint32_t key_count) {
    id_span *index = arena_new(memory, key_count, sizeof *index);
    for (uint32_t i = 0; i < count; i++) {
        id_span keys = keys_of(&operators[i], key);
        vec_each (each, &keys)
            index[*each].count++;
    }
    for (uint32_t i = 0; i < key_count; i++)
        index[i] = (id_span){arena_take(memory, index[i].count * sizeof(uint32_t)), 0};
    for (uint32_t i = 0; i < count; i++) {
        id_span keys = keys_of(&operators[i], key);
        vec_each (each, &keys)
            index[*each].items[index[*each].count++] = i;
    }
    return index;
}
