#include "common/logic/model.h"

#include <inttypes.h>

#include "common/logic/arithmetic.h"
#include "common/logic/classes.h"
#include "common/logic/join_order.h"

/* These leave something in memory, so they cost more than reading a row. */
enum { STEPS_PER_CALCULATION = 20, STEPS_PER_CALL = 10 };

/* Past this many conditions open on the C stack, rules are derived from the bottom up. */
enum { DEEPEST_DESCENT = 500 };

/* The answers to one call, among the model's `answers`. */
typedef struct {
    size_t first, count;
} call_table;

struct model {
    model_options options;
    dependencies graph;
    classes kinds;
    facts derived;
    bool *evaluated; /* By component; set as evaluation starts. */
    names calls;     /* A predicate and a pattern. */
    VEC(call_table) tables;
    id_list answers;
    size_t answer_count;
    VEC(const literal *) agenda; /* The conditions of every match under way. */
    unsigned depth;
    uint64_t steps;
};

typedef struct {
    model *owner;
    size_t end; /* Of its conditions in the agenda. */
    term *bindings;
    const literal *fresh; /* This literal matches derived rows only, from `fresh_row` on. */
    uint32_t fresh_row;
    solution_visitor *visit;
    void *context;
} match;

static bool is_within_budget(const model *self) {
    return self->steps <= self->options.step_budget &&
           self->derived.count + self->answer_count <= MAX_DERIVED_FACTS;
}

bool model_spend(model *self, uint64_t steps) {
    self->steps += steps;
    return is_within_budget(self);
}

void model_renew_budget(model *self) {
    if (is_within_budget(self))
        self->steps = 0;
}

static bool solve(const match *self, size_t step);
static bool solve_by_rules(const match *self, size_t step, const term *pattern);

static const literal *condition_at(const match *self, size_t step) {
    return self->owner->agenda.items[step];
}

/* Returns whether to look for more. */
static bool solve_all(match self, const literal *conditions, size_t count) {
    model *owner = self.owner;
    uint32_t first = owner->agenda.count;
    for (size_t i = 0; i < count; i += 1 + conditions[i].span)
        vec_push(&owner->agenda, &conditions[i]);
    self.end = owner->agenda.count;
    bool more = solve(&self, first);
    owner->agenda.count = first;
    return more;
}

/* Binds the literal's open variables to a row that fits its pattern, and goes on. */
static bool solve_with_row(const match *self, size_t step, const term *pattern, const term *row) {
    const literal *at = condition_at(self, step);
    bool fits = true;
    for (uint32_t i = 0; i < at->count; i++) {
        if (pattern[i] != TERM_ANY || !term_is_variable(at->args[i]))
            continue;
        term *binding = &self->bindings[term_variable_index(at->args[i])];
        fits &= *binding == TERM_ANY || *binding == row[i]; /* A variable may appear twice. */
        *binding = row[i];
    }
    bool more = !fits || solve(self, step + 1);
    for (uint32_t i = 0; i < at->count; i++)
        if (pattern[i] == TERM_ANY && term_is_variable(at->args[i]))
            self->bindings[term_variable_index(at->args[i])] = TERM_ANY;
    return more;
}

static bool solve_from(const match *self, size_t step, const term *pattern, const facts *source,
                       uint32_t oldest) {
    row_scan scan = row_scan_start(facts_relation(source, condition_at(self, step)->predicate),
                                   pattern, oldest);
    for (const term *row; (row = row_scan_next(&scan, &self->owner->steps));)
        if (!solve_with_row(self, step, pattern, row))
            return false;
    return true;
}

static bool solve_from_list(const match *self, size_t step, const term *pattern) {
    const model_options *options = &self->owner->options;
    id_list rows = {0};
    options->list_rows(options->context, pattern, &rows);
    bool more = true;
    for (size_t i = 0; more && i < rows.count; i += 2)
        more = solve_with_row(self, step, pattern, &rows.items[i]);
    vec_free(&rows);
    return more;
}

/* Goes through the things whose own type is `exact`, which may be TERM_ANY. */
static bool solve_among_type(const match *self, size_t step, const term *pattern, term exact) {
    model *owner = self->owner;
    term stated[] = {pattern[0], exact};
    row_scan scan =
        row_scan_start(facts_relation(owner->options.stated, PREDICATE_TYPE), stated, 0);
    for (const term *row; (row = row_scan_next(&scan, &owner->steps));) {
        if (!model_spend(owner, 0))
            return false;
        if (pattern[1] != TERM_ANY) {
            if (classes_include(&owner->kinds, row[1], pattern[1], &owner->steps) &&
                !solve_with_row(self, step, pattern, row))
                return false;
            continue;
        }
        const id_list *above = classes_of(&owner->kinds, row[1], &owner->steps);
        vec_each (category, above)
            if (!solve_with_row(self, step, pattern, (term[]){row[0], *category}))
                return false;
    }
    return true;
}

static bool solve_type(const match *self, size_t step, const term *pattern) {
    model *owner = self->owner;
    if (!owner->options.types_in_use || pattern[0] != TERM_ANY || pattern[1] == TERM_ANY)
        return solve_among_type(self, step, pattern, TERM_ANY);
    vec_each (exact, owner->options.types_in_use)
        if (classes_include(&owner->kinds, *exact, pattern[1], &owner->steps) &&
            !solve_among_type(self, step, pattern, *exact))
            return false;
    return true;
}

static bool stop(void *context, const term *bindings) {
    (void)context;
    (void)bindings;
    return false;
}

static bool solve_negation(const match *self, size_t step, const term *pattern) {
    const model_options *options = &self->owner->options;
    literal positive = *condition_at(self, step);
    positive.kind = LITERAL_POSITIVE;
    bool absent =
        solve_all((match){self->owner, .bindings = self->bindings, .visit = stop}, &positive, 1);
    if (absent && (!options->is_settled ||
                   options->is_settled(options->context, positive.predicate, pattern)))
        return solve(self, step + 1);
    return true;
}

typedef struct {
    model *owner;
    const literal *aggregate;
    facts seen;
    VEC(constant) values;
} tally;

static bool add_to_tally(void *context, const term *bindings) {
    tally *self = context;
    const literal *aggregate = self->aggregate;
    if (!facts_add(&self->seen, 0, bindings + aggregate->first_local, aggregate->local_count))
        return true;
    vec_push(&self->values, (constant){0});
    return model_spend(self->owner, self->values.count > MAX_DERIVED_FACTS
                                        ? self->owner->options.step_budget
                                        : 1) &&
           aggregate_evaluate(self->owner->options.words, aggregate, bindings,
                              vec_last(&self->values));
}

static bool aggregate_is_true(const match *self, const literal *at, uint32_t *bound) {
    tally found = {self->owner, at};
    bool holds = model_match(self->owner, at + 1, at->span, self->bindings, add_to_tally, &found) &&
                 aggregate_holds(self->owner->options.words, at, found.values.items,
                                 found.values.count, self->bindings, bound);
    facts_free(&found.seen);
    vec_free(&found.values);
    return holds;
}

static bool solve_built_in(const match *self, size_t step) {
    const literal *at = condition_at(self, step);
    uint32_t bound = NONE;
    self->owner->steps += at->kind == LITERAL_IS ? STEPS_PER_CALCULATION + at->count : at->count;
    bool holds = at->kind == LITERAL_AGGREGATE
                     ? aggregate_is_true(self, at, &bound)
                     : built_in_holds(self->owner->options.words, at, self->bindings, &bound);
    bool more = !holds || solve(self, step + 1);
    if (bound != NONE)
        self->bindings[bound] = TERM_ANY;
    return more;
}

static bool solve_condition(const match *self, size_t step) {
    const literal *at = condition_at(self, step);
    const model_options *options = &self->owner->options;
    if (!literal_has_predicate(at))
        return solve_built_in(self, step);
    term pattern[MAX_ARITY] = {0};
    for (uint32_t i = 0; i < at->count; i++)
        pattern[i] = term_resolve(at->args[i], self->bindings);
    if (at->kind == LITERAL_NEGATIVE)
        return solve_negation(self, step, pattern);
    if (at->predicate == PREDICATE_TYPE)
        return solve_type(self, step, pattern);
    if (at == self->fresh)
        return solve_from(self, step, pattern, &self->owner->derived, self->fresh_row);
    if (options->list_rows && at->predicate == options->listed_predicate)
        return solve_from_list(self, step, pattern);
    return solve_from(self, step, pattern, options->stated, 0) &&
           (at->facts_only || solve_by_rules(self, step, pattern));
}

/* Returns whether to look for more. */
static bool solve(const match *self, size_t step) {
    model *owner = self->owner;
    if (!model_spend(owner, 1))
        return false;
    if (step == self->end)
        return self->visit(self->context, self->bindings);
    if (owner->options.types_in_use && step + 1 < self->end)
        join_order_advance(owner, owner->agenda.items + step, self->end - step, self->bindings,
                           self->fresh);
    owner->depth++;
    bool more = solve_condition(self, step);
    owner->depth--;
    return more;
}

typedef struct {
    model *owner;
    const literal *head;
    facts *out;
} collector;

static bool collect_head(void *context, const term *bindings) {
    collector *self = context;
    term row[MAX_RULE_VARIABLES];
    row[0] = TERM_ANY;
    for (uint32_t i = 0; i < self->head->count; i++)
        row[i] = term_resolve(self->head->args[i], bindings);
    facts_add(self->out, 0, row, self->head->count);
    return model_spend(self->owner, self->out->count > MAX_DERIVED_FACTS
                                        ? self->owner->options.step_budget
                                        : self->head->count);
}

/* New rows wait until the match is over, because adding one would disturb its scans. */
static void apply_rule(model *self, const rule *applied, const literal *fresh, uint32_t fresh_row) {
    facts found = {0};
    collector heads = {self, &applied->head, &found};
    term *bindings = rule_new_bindings(applied);
    solve_all((match){self, 0, bindings, fresh, fresh_row, collect_head, &heads}, applied->body,
              applied->body_count);
    const relation *rows = facts_relation(&found, 0);
    for (uint32_t row = 0; rows && row < rows->count; row++)
        facts_add(&self->derived, applied->head.predicate, relation_row(rows, row), rows->arity);
    free(bindings);
    facts_free(&found);
}

/* Semi-naive evaluation: after its first application, a rule runs once for each recursive
 * literal, on the rows that this literal has not seen yet. */
static void reach_fixpoint(model *self, const id_list *rules) {
    const rule *all = self->options.rules->rules.items;
    vec_each (index, rules)
        apply_rule(self, &all[*index], NULL, 0);
    id_list rows_seen = {0};
    for (size_t before = 0; before < self->derived.count && model_spend(self, rules->count);) {
        before = self->derived.count;
        size_t slot = 0;
        vec_each (index, rules) {
            const rule *each = &all[*index];
            for (uint32_t i = 0; i < each->body_count; i++) {
                if (!dependencies_is_recursive(&self->graph, each, &each->body[i]))
                    continue;
                vec_extend(&rows_seen, slot + 1);
                const relation *rows = facts_relation(&self->derived, each->body[i].predicate);
                uint32_t seen = rows_seen.items[slot];
                rows_seen.items[slot++] = rows ? rows->count : 0;
                if (rows && seen < rows->count)
                    apply_rule(self, each, &each->body[i], seen);
            }
        }
    }
    vec_free(&rows_seen);
}

/* Derives all of a predicate. With `depth_first`, what it depends on is derived beforehand, so
 * that the C stack holds one rule's conditions at a time. */
static void derive(model *self, uint32_t predicate, bool depth_first) {
    if (dependencies_rules_of(&self->graph, predicate)->count == 0 ||
        self->evaluated[self->graph.component[predicate]])
        return;
    uint32_t component = self->graph.component[predicate];
    self->evaluated[component] = true;
    id_list rules = {0};
    vec_each (member, &self->graph.members.items[component]) {
        vec_each (index, &self->graph.rules_of[*member])
            vec_push(&rules, *index);
    }
    for (size_t i = 0; depth_first && i < rules.count; i++) {
        const rule *each = &self->options.rules->rules.items[rules.items[i]];
        for (uint32_t k = 0; k < each->body_count; k++)
            derive(self, each->body[k].predicate, true);
    }
    reach_fixpoint(self, &rules);
    vec_free(&rules);
}

static call_table answer_call(model *self, const literal *call, const term *pattern) {
    term key[MAX_ARITY + 1] = {call->predicate};
    memcpy(key + 1, pattern, call->count * sizeof *key);
    uint32_t known = names_find_bytes(&self->calls, key, (call->count + 1) * sizeof *key);
    if (known != NONE)
        return self->tables.items[known];
    facts found = {0};
    vec_each (index, &self->graph.rules_of[call->predicate]) {
        const rule *each = &self->options.rules->rules.items[*index];
        term *bindings = rule_new_bindings(each);
        if (model_spend(self, STEPS_PER_CALL) && rule_bind_head(each, pattern, bindings))
            model_collect(self, each, bindings, &found);
        free(bindings);
    }
    call_table table = {self->answers.count, found.count};
    if (found.count > 0) {
        vec_each (cell, &facts_relation(&found, 0)->cells)
            vec_push(&self->answers, *cell);
    }
    self->answer_count += found.count;
    names_add_bytes(&self->calls, key, (call->count + 1) * sizeof *key);
    vec_push(&self->tables, table);
    facts_free(&found);
    return table;
}

static bool solve_by_rules(const match *self, size_t step, const term *pattern) {
    model *owner = self->owner;
    const literal *at = condition_at(self, step);
    if (dependencies_rules_of(&owner->graph, at->predicate)->count == 0)
        return true;
    bool is_deep = owner->depth > DEEPEST_DESCENT;
    if (is_deep || owner->graph.is_recursive[at->predicate])
        derive(owner, at->predicate, is_deep);
    if (owner->evaluated[owner->graph.component[at->predicate]])
        return solve_from(self, step, pattern, &owner->derived, 0);
    call_table table = answer_call(owner, at, pattern);
    for (size_t i = 0; i < table.count; i++) {
        term row[MAX_ARITY]; /* A copy, since later calls may move the answers. */
        for (uint32_t k = 0; k < at->count; k++)
            row[k] = owner->answers.items[table.first + i * at->count + k];
        if (!solve_with_row(self, step, pattern, row))
            return false;
    }
    return model_spend(owner, 0);
}

bool model_match(model *self, const literal *conditions, size_t count, term *bindings,
                 solution_visitor *visit, void *context) {
    return solve_all((match){self, .bindings = bindings, .visit = visit, .context = context},
                     conditions, count);
}

bool model_holds(model *self, const literal *conditions, size_t count, term *bindings) {
    return !model_match(self, conditions, count, bindings, stop, NULL) && model_spend(self, 0);
}

void model_collect(model *self, const rule *query, term *bindings, facts *out) {
    model_match(self, query->body, query->body_count, bindings, collect_head,
                &(collector){self, &query->head, out});
}

model *model_new(const model_options *options) {
    static const theory no_rules;
    model *self = memory_new(1, sizeof *self);
    self->options = *options;
    if (!options->rules)
        self->options.rules = &no_rules;
    if (!options->step_budget)
        self->options.step_budget = DEFAULT_STEP_BUDGET;
    self->kinds = (classes){options->words, options->stated, .common_sense = options->common_sense};
    dependencies_init(&self->graph, self->options.rules, options->words);
    self->evaluated = memory_new(self->graph.members.count, sizeof *self->evaluated);
    return self;
}

void model_forget(model *self, uint64_t step_budget) {
    facts_free(&self->derived);
    names_free(&self->calls);
    if (self->graph.members.count > 0)
        memset(self->evaluated, 0, self->graph.members.count * sizeof *self->evaluated);
    self->steps = self->answer_count = self->tables.count = self->answers.count = 0;
    self->options.step_budget = step_budget;
}

void model_destroy(model *self) {
    if (!self)
        return;
    model_forget(self, 0);
    dependencies_free(&self->graph);
    classes_free(&self->kinds);
    vec_free(&self->agenda);
    vec_free(&self->tables);
    vec_free(&self->answers);
    free(self->evaluated);
    free(self);
}

bool model_is_sound(const model *self, error *err) {
    if (is_within_budget(self))
        return true;
    return fail(err,
                "matching ran past its budget of %" PRIu64
                " steps or %d results; put the conditions that narrow the search first",
                self->options.step_budget, MAX_DERIVED_FACTS);
}

const model_options *model_options_of(const model *self) {
    return &self->options;
}

uint64_t model_steps(const model *self) {
    return self->steps;
}

classes *model_classes(model *self) {
    return &self->kinds;
}

const dependencies *model_dependencies(const model *self) {
    return &self->graph;
}
