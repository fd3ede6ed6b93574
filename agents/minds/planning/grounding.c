/* Semi-naive evaluation: each rule remembers how many rows each of its conditions has met, so it
 * finds every instance exactly once. */
#include "agents/minds/planning/grounding.h"

#include <assert.h>

#include "agents/minds/planning/join.h"

/* A schema or an axiom, as a rule that adds facts. */
typedef struct {
    const rule *condition;
    const literal *adds;
    size_t add_count;
    uint32_t stratum, source;
    uint32_t *rows_met; /* By condition. NULL before its first turn. */
} producer;

typedef struct {
    grounding *out;
    work_budget *budget;
    bool is_confined; /* Actions may add no fact that has not been reached. */
    fact_join join;
    VEC(producer) producers;
    const producer *current;

    bool limits_counting;
    VEC(bool) is_familiar; /* By term: it is in the start, or an action has added it. */
    uint32_t counting_rounds;
    bool has_counted; /* In this round. */
} grounder;

static uint32_t row_count(const facts *known, uint32_t predicate) {
    const relation *rows = facts_relation(known, predicate);
    return rows ? rows->count : 0;
}

static void add_fact(grounder *self, uint32_t predicate, const term *args, uint32_t arity) {
    if (facts_add(&self->out->reached, predicate, args, arity))
        budget_keep(self->budget, (2 * (size_t)arity + 4) * sizeof(term));
    if (!self->limits_counting || self->out->roles[predicate].is_derived)
        return;
    vec_extend(&self->is_familiar, names_count(&self->join.words->constants));
    for (uint32_t i = 0; i < arity; i++)
        self->is_familiar.items[args[i]] = true;
}

static bool adds_new_number(const grounder *self, const term *bindings) {
    for (size_t i = 0; i < self->current->add_count; i++) {
        const literal *added = &self->current->adds[i];
        for (const term *arg = added->args; arg < added->args + added->count; arg++) {
            term value = term_resolve(*arg, bindings);
            if (term_is_variable(*arg) &&
                (value >= self->is_familiar.count || !self->is_familiar.items[value]) &&
                symbols_value(self->join.words, value).kind != CONSTANT_ATOM)
                return true;
        }
    }
    return false;
}

/* Only actions are held back, since a missing axiom would make its negation true. */
static bool may_count(grounder *self, const term *bindings) {
    if (!self->limits_counting || !adds_new_number(self, bindings))
        return true;
    if (self->counting_rounds < self->out->problem->counting_rounds)
        self->has_counted = true;
    else
        self->out->stopped_counting = true;
    return !self->out->stopped_counting;
}

static void resolve_arguments(const literal *source, const term *values, term *out) {
    for (uint32_t i = 0; i < source->count; i++)
        out[i] = term_resolve(source->args[i], values);
}

static bool is_within_confines(const grounder *self, const term *bindings) {
    for (size_t i = 0; self->is_confined && i < self->current->add_count; i++) {
        const literal *added = &self->current->adds[i];
        term args[MAX_ARITY];
        resolve_arguments(added, bindings, args);
        if (!facts_has(&self->out->reached, added->predicate, args))
            return false;
    }
    return true;
}

static void keep_instance(void *context, const term *bindings) {
    grounder *self = context;
    const producer *maker = self->current;
    rule_instance found = {maker->stratum, maker->source, 0, maker->condition->variable_count};
    if (maker->stratum == 0) {
        term written = self->out->problem->schemas.items[maker->source].cost;
        constant cost = symbols_value(self->join.words, term_resolve(written, bindings));
        if (cost.kind != CONSTANT_INTEGER || cost.integer < 0 ||
            !is_within_confines(self, bindings) || !may_count(self, bindings))
            return;
        found.cost = (uint32_t)MIN(cost.integer, MAX_ACTION_COST);
    }
    size_t size = found.value_count * sizeof(term);
    found.values = arena_copy(&self->out->memory, bindings, size);
    vec_push(&self->out->instances, found);
    budget_keep(self->budget, sizeof found + size);
}

static uint32_t rows_for(const grounding *self, const literal *condition) {
    if (!literal_has_predicate(condition))
        return 0;
    const predicate_role *role = &self->roles[condition->predicate];
    return role->is_derived && condition->facts_only
               ? role->start_rows
               : row_count(&self->reached, condition->predicate);
}

/* Finds the instances whose first condition to match a new row is `fresh`. With NONE, finds all. */
static void join_fresh(grounder *self, uint32_t fresh) {
    const producer *maker = self->current;
    self->join.conjuncts.count = 0;
    for (uint32_t i = 0; i < maker->condition->body_count; i++) {
        const literal *condition = &maker->condition->body[i];
        conjunct part = {condition, 0, rows_for(self->out, condition)};
        self->budget->steps++;
        if (condition->kind == LITERAL_POSITIVE) {
            if (i == fresh)
                part.first_row = maker->rows_met[i];
            else if (i < fresh && fresh != NONE)
                part.end_row = maker->rows_met[i];
            if (part.first_row == part.end_row)
                return;
        } else if (grounding_leaves_open(self->out, condition)) {
            continue;
        }
        vec_push(&self->join.conjuncts, part);
    }
    fact_join_run(&self->join, maker->condition->variable_count);
}

static void add_effects(grounder *self, const producer *maker, const term *values) {
    self->budget->steps += maker->add_count;
    for (size_t i = 0; i < maker->add_count; i++) {
        term args[MAX_ARITY];
        resolve_arguments(&maker->adds[i], values, args);
        add_fact(self, maker->adds[i].predicate, args, maker->adds[i].count);
    }
}

static void take_turn(grounder *self, producer *maker) {
    grounding *out = self->out;
    const rule *condition = maker->condition;
    size_t first_new = out->instances.count;
    self->current = maker;
    self->budget->steps += 1 + condition->body_count;
    if (maker->rows_met) {
        for (uint32_t i = 0; i < condition->body_count; i++)
            if (condition->body[i].kind == LITERAL_POSITIVE &&
                maker->rows_met[i] < rows_for(out, &condition->body[i]))
                join_fresh(self, i);
    } else {
        maker->rows_met = arena_new(&out->memory, condition->body_count, sizeof(uint32_t));
        join_fresh(self, NONE);
    }
    for (uint32_t i = 0; i < condition->body_count; i++)
        maker->rows_met[i] = rows_for(out, &condition->body[i]);

    for (size_t i = first_new; i < out->instances.count && !budget_is_spent(self->budget); i++)
        add_effects(self, maker, out->instances.items[i].values);
}

/* Gives the producers from `first` on their turns, round after round, until no fact is new. */
static void saturate(grounder *self, size_t first) {
    size_t before;
    do {
        before = self->out->reached.count;
        self->has_counted = false;
        for (size_t i = first; i < self->producers.count && !budget_is_spent(self->budget); i++)
            take_turn(self, &self->producers.items[i]);
        self->counting_rounds += self->has_counted;
    } while (self->out->reached.count > before);
}

static bool has_arithmetic(const rule *self) {
    for (uint32_t i = 0; i < self->body_count; i++)
        if (self->body[i].kind == LITERAL_IS)
            return true;
    return false;
}

static void add_schemas(grounder *self) {
    const planning_problem *problem = self->out->problem;
    for (uint32_t i = 0; i < problem->schemas.count; i++) {
        const action_schema *schema = &problem->schemas.items[i];
        vec_push(&self->producers,
                 (producer){&schema->condition, schema->adds.items, schema->adds.count, 0, i});
        vec_each (added, &schema->adds)
            self->out->roles[added->predicate].changes = true;
        vec_each (deleted, &schema->deletes)
            self->out->roles[deleted->predicate].changes = true;
        self->limits_counting |= has_arithmetic(&schema->condition);
    }
    vec_each (axiom, &problem->axioms) {
        assert(!self->out->roles[axiom->head.predicate].changes);
        self->out->roles[axiom->head.predicate].is_derived = true;
        self->limits_counting |= has_arithmetic(axiom);
    }
    self->limits_counting &= problem->counting_rounds > 0;
}

static void add_start(grounder *self) {
    const facts *start = &self->out->problem->start;
    for (uint32_t predicate = 0; predicate < start->relations.count; predicate++) {
        const relation *rows = facts_relation(start, predicate);
        if (!rows)
            continue;
        for (uint32_t row = 0; row < rows->count; row++)
            if (rows->removed == 0 || *relation_row(rows, row) != TERM_REMOVED)
                add_fact(self, predicate, relation_row(rows, row), rows->arity);
        self->out->roles[predicate].start_rows = row_count(&self->out->reached, predicate);
    }
}

/* A stratum that no action affects is worked out here, once, and its axioms are dropped. */
static void add_stratum(grounder *self, const dependencies *graph, uint32_t stratum) {
    const id_list *members = &graph->members.items[stratum - 1];
    uint32_t first = self->producers.count;
    bool changes = false;
    vec_each (predicate, members) {
        vec_each (index, dependencies_rules_of(graph, *predicate)) {
            const rule *axiom = &self->out->problem->axioms.items[*index];
            vec_push(&self->producers, (producer){axiom, &axiom->head, 1, stratum, *index});
            for (uint32_t i = 0; i < axiom->body_count; i++)
                changes |= grounding_leaves_open(self->out, &axiom->body[i]);
        }
    }
    vec_each (predicate, members) {
        self->out->roles[*predicate].changes |= changes;
        self->out->roles[*predicate].stratum = stratum;
    }
    if (!changes) {
        saturate(self, first);
        self->producers.count = first;
        self->out->instances.count = 0;
    }
}

static void add_axioms(grounder *self) {
    const planning_problem *problem = self->out->problem;
    theory axioms = {.rules = {problem->axioms.items, problem->axioms.count}};
    dependencies graph;
    dependencies_init(&graph, &axioms, problem->words);
    for (uint32_t stratum = 1; stratum <= graph.members.count; stratum++)
        add_stratum(self, &graph, stratum);
    dependencies_free(&graph);
}

int compare_rule_instances(const void *left, const void *right) {
    const rule_instance *a = left;
    const rule_instance *b = right;
    if (a->stratum != b->stratum)
        return COMPARE(a->stratum, b->stratum);
    if (a->source != b->source)
        return COMPARE(a->source, b->source);
    for (uint32_t i = 0; i < a->value_count; i++)
        if (a->values[i] != b->values[i])
            return COMPARE(a->values[i], b->values[i]);
    return 0;
}

bool grounding_init(grounding *self, const planning_problem *problem, const plan_result *confines,
                    work_budget *budget) {
    *self = (grounding){problem};
    self->roles =
        arena_new(&self->memory, names_count(&problem->words->predicates), sizeof *self->roles);
    grounder work = {self, budget, confines != NULL,
                     .join = {problem->words, &self->reached, budget, .found = keep_instance}};
    work.join.context = &work;
    add_schemas(&work);
    add_start(&work);
    add_axioms(&work);
    for (size_t i = 0; confines && i < confines->steps.count; i++) {
        const plan_step *step = &confines->steps.items[i];
        add_effects(&work, &work.producers.items[step->schema], step->values);
    }
    saturate(&work, 0);
    fact_join_free(&work.join);
    vec_free(&work.producers);
    vec_free(&work.is_familiar);
    if (budget_is_spent(budget))
        return false;
    vec_sort(&self->instances, compare_rule_instances);
    return true;
}

void grounding_free(grounding *self) {
    facts_free(&self->reached);
    vec_free(&self->instances);
    arena_free(&self->memory);
}
