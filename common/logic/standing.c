#include "common/logic/standing.h"

/* Tracing one change costs about this many steps of plain matching. */
enum { STEPS_PER_CHANGE = 4, LEAST_CHANGES_KEPT = 16 };

/* Rows with open arguments. What has changed of a predicate fits one of its patterns. */
typedef names patterns;

typedef struct {
    model *truth;
    const facts *changed;
    patterns *touched; /* By predicate. */
    bool *is_traced;
} tracer;

static void add_pattern(patterns *self, const term *pattern, uint32_t arity) {
    names_add_bytes(self, pattern, arity * sizeof *pattern);
}

static void read_pattern(const name_entry *entry, term *out) {
    memcpy(out, entry->text, entry->length);
}

/* Binds the condition's open variables to the known arguments of a row, and lists them in `bound`.
 */
static bool bind(const literal *condition, const term *row, term *bindings, id_list *bound) {
    /* A thing is also of the classes above its type, so only the thing is compared. */
    uint32_t count = condition->predicate == PREDICATE_TYPE ? 1 : condition->count;
    for (uint32_t i = 0; i < count; i++) {
        term known = term_resolve(condition->args[i], bindings);
        if (row[i] == TERM_ANY || known == row[i] || condition->args[i] == TERM_ANY)
            continue;
        if (known != TERM_ANY)
            return false;
        bindings[term_variable_index(condition->args[i])] = row[i];
        vec_push(bound, term_variable_index(condition->args[i]));
    }
    return true;
}

/* One change, on its way from a condition to its rule's head. */
typedef struct {
    tracer *owner;
    const rule *through;
    const literal *origin;
    term *bindings;
    id_list bound;
    patterns *out;
} trail;

static bool is_listed(const model_options *options, uint32_t predicate) {
    return options->list_rows && predicate == options->listed_predicate;
}

static bool leads_on(const trail *self, const literal *condition) {
    if (condition->kind != LITERAL_POSITIVE || condition->predicate == PREDICATE_TYPE ||
        condition == self->origin ||
        dependencies_rules_of(model_dependencies(self->owner->truth), condition->predicate)->count >
            0)
        return false;
    bool has[2] = {false, false}; /* An open variable, and a bound one. */
    for (uint32_t i = 0; i < condition->count; i++)
        if (term_is_variable(condition->args[i]))
            has[term_resolve(condition->args[i], self->bindings) != TERM_ANY] = true;
    return has[0] && has[1];
}

/* A stated condition that had to hold along with the origin, and that leads from a bound variable
 * to an open one. NULL if there is none. */
static const literal *find_bridge(const trail *self) {
    const literal *end = rule_end(self->through);
    for (const literal *each = self->through->body; each < end;) {
        if (leads_on(self, each))
            return each;
        bool holds_origin = each < self->origin && self->origin < literal_next(each);
        each = holds_origin ? each + 1 : literal_next(each);
    }
    return NULL;
}

/* The rows that fit now, or that did before. */
static void list_bridge_rows(const trail *self, const literal *bridge, id_list *out) {
    const model_options *options = model_options_of(self->owner->truth);
    term pattern[MAX_ARITY];
    for (uint32_t i = 0; i < bridge->count; i++)
        pattern[i] = term_resolve(bridge->args[i], self->bindings);
    if (is_listed(options, bridge->predicate))
        options->list_rows(options->context, pattern, out);
    const facts *sources[] = {options->stated, self->owner->changed};
    for (size_t k = 0; k < COUNT_OF(sources); k++) {
        row_scan scan = row_scan_start(facts_relation(sources[k], bridge->predicate), pattern, 0);
        for (const term *row; (row = row_scan_next(&scan, &(uint64_t){0}));)
            for (uint32_t i = 0; i < bridge->count; i++)
                vec_push(out, row[i]);
    }
}

static void reach_head(trail *self);

static void follow(trail *self, const literal *condition, const term *row) {
    size_t before = self->bound.count;
    if (model_spend(self->owner->truth, 1) && bind(condition, row, self->bindings, &self->bound))
        reach_head(self);
    while (self->bound.count > before)
        self->bindings[self->bound.items[--self->bound.count]] = TERM_ANY;
}

/* An open argument claims more than has changed, which is safe. So the trail ends as soon as it
 * knows one variable of the head, or can go no further. */
static void reach_head(trail *self) {
    const literal *head = &self->through->head;
    term pattern[MAX_RULE_VARIABLES];
    pattern[0] = TERM_ANY;
    bool is_narrow = false;
    for (uint32_t i = 0; i < head->count; i++) {
        pattern[i] = term_resolve(head->args[i], self->bindings);
        is_narrow |= term_is_variable(head->args[i]) && pattern[i] != TERM_ANY;
    }
    const literal *bridge = is_narrow ? NULL : find_bridge(self);
    if (!bridge) {
        add_pattern(self->out, pattern, head->count);
        return;
    }
    id_list rows = {0};
    list_bridge_rows(self, bridge, &rows);
    for (size_t i = 0; i < rows.count; i += bridge->count)
        follow(self, bridge, &rows.items[i]);
    vec_free(&rows);
}

static const patterns *trace_predicate(tracer *self, uint32_t predicate);

static void trace_rule(tracer *self, const rule *through, patterns *out) {
    trail way = {self, through, .bindings = rule_new_bindings(through), .out = out};
    for (uint32_t i = 0; i < through->body_count; i++) {
        way.origin = &through->body[i];
        if (!literal_has_predicate(way.origin))
            continue;
        const relation *stated = facts_relation(self->changed, way.origin->predicate);
        for (uint32_t row = 0; stated && row < stated->count; row++)
            follow(&way, way.origin, relation_row(stated, row));
        const patterns *derived = trace_predicate(self, way.origin->predicate);
        for (size_t k = 0; k < derived->entries.count; k++) {
            term pattern[MAX_ARITY];
            read_pattern(&derived->entries.items[k], pattern);
            follow(&way, way.origin, pattern);
        }
    }
    vec_free(&way.bound);
    free(way.bindings);
}

/* A change can go round a recursion any number of times, so all of its predicates count as touched.
 */
static void trace_component(tracer *self, uint32_t predicate) {
    const dependencies *graph = model_dependencies(self->truth);
    const model_options *options = model_options_of(self->truth);
    const id_list *members = &graph->members.items[graph->component[predicate]];
    bool is_recursive = graph->is_recursive[predicate];
    patterns found = {0};
    vec_each (member, members)
        self->is_traced[*member] = true;
    vec_each (member, members) {
        vec_each (index, dependencies_rules_of(graph, *member))
            trace_rule(self, &options->rules->rules.items[*index],
                       is_recursive ? &found : &self->touched[predicate]);
    }
    term open[MAX_ARITY];
    memset(open, 0xff, sizeof open);
    vec_each (member, members)
        if (names_count(&found) > 0)
            add_pattern(&self->touched[*member], open, symbols_arity(options->words, *member));
    names_free(&found);
}

static const patterns *trace_predicate(tracer *self, uint32_t predicate) {
    static const patterns untouched;
    if (dependencies_rules_of(model_dependencies(self->truth), predicate)->count == 0)
        return &untouched;
    if (!self->is_traced[predicate])
        trace_component(self, predicate);
    return &self->touched[predicate];
}

static void trace_query(const standing_query *self, model *truth, patterns *out) {
    size_t count = model_dependencies(truth)->predicate_count;
    tracer tracing = {truth, &self->changed, memory_new(count, sizeof(patterns)),
                      memory_new(count, sizeof(bool))};
    trace_rule(&tracing, self->query, out);
    for (size_t i = 0; i < count; i++)
        names_free(&tracing.touched[i]);
    free(tracing.touched);
    free(tracing.is_traced);
}

static void drop_solutions(standing_query *self, const term *pattern) {
    id_list taken = {0};
    size_t count = facts_remove(&self->solutions, 0, pattern, self->on_change ? &taken : NULL);
    for (size_t i = 0; taken.count > 0 && i < count; i++)
        self->on_change(self->context, &taken.items[i * self->query->head.count], false);
    vec_free(&taken);
}

static void match_again(standing_query *self, model *truth, const term *pattern) {
    drop_solutions(self, pattern);
    const relation *rows = facts_relation(&self->solutions, 0);
    uint32_t first_new = rows ? rows->count : 0;
    term *bindings = rule_new_bindings(self->query);
    rule_bind_head(self->query, pattern, bindings);
    model_collect(truth, self->query, bindings, &self->solutions);
    free(bindings);
    rows = facts_relation(&self->solutions, 0);
    for (uint32_t row = first_new; self->on_change && rows && row < rows->count; row++)
        self->on_change(self->context, relation_row(rows, row), true);
}

/* Returns false once that has proved dearer than starting over. */
static bool follow_changes(standing_query *self, model *truth) {
    patterns touched = {0};
    trace_query(self, truth, &touched);
    size_t done = 0;
    uint64_t most_steps = 2 * self->full_cost + (uint64_t)LEAST_CHANGES_KEPT * STEPS_PER_CHANGE;
    for (; done < touched.entries.count && model_steps(truth) <= most_steps; done++) {
        term pattern[MAX_RULE_VARIABLES];
        read_pattern(&touched.entries.items[done], pattern);
        match_again(self, truth, pattern);
    }
    bool is_done = done == touched.entries.count && model_spend(truth, 0);
    names_free(&touched);
    return is_done;
}

void standing_note_change(standing_query *self, uint32_t predicate, const term *args,
                          uint32_t arity) {
    if (!self->is_traceable)
        return;
    facts_add(&self->changed, predicate, args, arity);
    self->is_traceable =
        self->changed.count <= LEAST_CHANGES_KEPT + self->full_cost / STEPS_PER_CHANGE;
}

void standing_update(standing_query *self, model *truth) {
    if (!self->is_traceable || (self->changed.count > 0 && !follow_changes(self, truth))) {
        term open[MAX_RULE_VARIABLES];
        memset(open, 0xff, MAX(1, self->query->head.count) * sizeof *open);
        model_forget(truth, model_options_of(truth)->step_budget);
        match_again(self, truth, open);
        self->full_cost = model_steps(truth);
    }
    facts_free(&self->changed);
    self->is_traceable = true;
}

void standing_clear(standing_query *self) {
    term open[MAX_RULE_VARIABLES];
    memset(open, 0xff, sizeof open);
    drop_solutions(self, open);
    facts_free(&self->solutions);
    facts_free(&self->changed);
    self->is_traceable = false;
}
