/* Actions, the start and the goal. */
#include "analysis/pddl/reader.h"

/* Takes one part of a conjunction. */
typedef bool atom_reader(pddl_reader *self, const pddl_node *atom, bool is_negated);

static bool read_conjunction(pddl_reader *self, const pddl_node *formula, bool is_negated,
                             atom_reader *read) {
    const char *head = pddl_head(formula);
    if (formula->word || (formula->count > 0 && !*head))
        return refuse(self, formula,
                      "expected (predicate argument ...) or (and ...) here; check "
                      "the brackets");
    if (text_equal(head, "not"))
        return formula->count == 2
                   ? read_conjunction(self, &formula->items[1], !is_negated, read)
                   : refuse(self, formula, "`not` takes one fact; write (not (predicate ...))");
    if (formula->count > 0 && !text_equal(head, "and"))
        return read(self, formula, is_negated);
    if (is_negated && formula->count != 2)
        return !pddl_blame_feature(self, formula, "not (and ...)");
    for (uint32_t i = 1; i < formula->count; i++)
        if (!read_conjunction(self, &formula->items[i], is_negated, read))
            return false;
    return true;
}

static bool read_arguments(pddl_reader *self, const pddl_node *atom, uint32_t count, term *out) {
    if (atom->count - 1 != count)
        return refuse(self, atom, "\"%s\" takes %u argument%s, and has %u here; %s",
                      pddl_head(atom), count, text_plural(count), atom->count - 1,
                      atom->count > count ? "remove the rest" : "add the rest");
    for (uint32_t i = 0; i < count; i++) {
        const pddl_node *name = &atom->items[i + 1];
        bool is_variable = name->word && *name->word == '?';
        if (!pddl_look_up(self, is_variable ? &self->variables : &self->objects, name, &out[i]))
            return false;
    }
    return true;
}

/* A domain may have predicates of its own with names such as `assign`. */
static bool is_own(const pddl_scope *scope, const pddl_node *atom) {
    return names_find(&scope->known, pddl_head(atom)) != NONE;
}

static bool read_fact(pddl_reader *self, const pddl_node *atom, bool is_negated, literal *out) {
    uint32_t predicate;
    term args[MAX_ARITY];
    if ((!is_own(&self->predicates, atom) && pddl_blame_feature(self, atom, pddl_head(atom))) ||
        !pddl_look_up(self, &self->predicates, atom->items, &predicate))
        return false;
    uint32_t arity = symbols_arity(&self->task->words, predicate);
    if (!read_arguments(self, atom, arity, args))
        return false;
    *out = pddl_literal(self, is_negated ? LITERAL_NEGATIVE : LITERAL_POSITIVE, predicate, args,
                        arity);
    return true;
}

static bool is_equality(const pddl_node *atom) {
    for (uint32_t i = 0; i < atom->count; i++)
        if (!atom->items[i].word)
            return false;
    return text_equal(pddl_head(atom), "=");
}

static bool is_total_cost(const pddl_node *self) {
    return self->count == 1 && text_equal(pddl_head(self), "total-cost");
}

/* Reads `(function argument ...)` as a fact that gives it this value. */
static bool read_function_call(pddl_reader *self, const pddl_node *call, term value, literal *out) {
    uint32_t predicate;
    term args[MAX_ARITY];
    if (call->count == 0)
        return refuse(self, call, "expected (function argument ...) here; name a function");
    if (((is_total_cost(call) || !is_own(&self->functions, call)) &&
         pddl_blame_feature(self, call, pddl_head(call))) ||
        !pddl_look_up(self, &self->functions, call->items, &predicate))
        return false;
    uint32_t arity = symbols_arity(&self->task->words, predicate);
    if (!read_arguments(self, call, arity - 1, args))
        return false;
    args[arity - 1] = value;
    *out = pddl_literal(self, LITERAL_POSITIVE, predicate, args, arity);
    return true;
}

static bool read_amount(pddl_reader *self, const pddl_node *amount, term *out) {
    const char *text = amount->word ? amount->word : "";
    const char *rest = text + strspn(text, "0123456789");
    long long value = rest > text ? strtoll(text, NULL, 10) : -1;
    if (*rest == '.')
        rest += 1 + strspn(rest + 1, "0");
    if (*rest || value < 0 || value > MAX_ACTION_COST)
        return refuse(self, amount, "a cost must be a whole number from 0 to %d; scale them all",
                      MAX_ACTION_COST);
    *out = pddl_number(self, value);
    return true;
}

static bool read_precondition(pddl_reader *self, const pddl_node *atom, bool is_negated) {
    literal condition;
    term sides[2];
    if (is_equality(atom)) {
        if (!read_arguments(self, atom, 2, sides))
            return false;
        condition =
            pddl_literal(self, is_negated ? LITERAL_DIFFERENT : LITERAL_EQUAL, NONE, sides, 2);
    } else if (!read_fact(self, atom, is_negated, &condition)) {
        return false;
    }
    vec_push(&self->conditions, condition);
    return true;
}

static bool read_cost(pddl_reader *self, const pddl_node *amount, action_schema *schema) {
    term cost;
    if (amount->word) {
        if (!read_amount(self, amount, &cost))
            return false;
    } else {
        literal value;
        cost = term_variable(self->variable_count++);
        if (!read_function_call(self, amount, cost, &value))
            return false;
        vec_push(&self->conditions, value);
    }
    if (schema->cost != pddl_number(self, 0)) {
        term sum[] = {term_variable(self->variable_count++), schema->cost, cost,
                      term_operator('+')};
        vec_push(&self->conditions, pddl_literal(self, LITERAL_IS, NONE, sum, COUNT_OF(sum)));
        cost = sum[0];
    }
    schema->cost = cost;
    return true;
}

static bool read_effect(pddl_reader *self, const pddl_node *atom, bool is_negated) {
    action_schema *schema = vec_last(&self->task->problem.schemas);
    if (!is_negated && atom->count == 3 && pddl_is(atom->items, "increase") &&
        is_total_cost(&atom->items[1]))
        return read_cost(self, &atom->items[2], schema);
    literal change;
    if (!read_fact(self, atom, false, &change))
        return false;
    if (is_negated)
        vec_push(&schema->deletes, change);
    else
        vec_push(&schema->adds, change);
    return true;
}

enum { PARAMETERS, PRECONDITION, EFFECT, ACTION_PARTS };

/* A part that is missing is left as an empty list. */
static bool find_parts(pddl_reader *self, const pddl_node *section, pddl_node *parts) {
    static const char *const keys[] = {":parameters", ":precondition", ":effect", NULL};
    for (uint32_t i = 2; i < section->count; i += 2) {
        const pddl_node *key = &section->items[i];
        size_t part = 0;
        while (part < ACTION_PARTS && !pddl_is(key, keys[part]))
            part++;
        if (part == ACTION_PARTS) {
            pddl_blame_keyword(self, key, key->word ? key->word : pddl_head(key), keys,
                               "an action has :parameters, :precondition and :effect, each with "
                               "one list, so check the brackets");
            return false;
        }
        if (parts[part].line > 0 || i + 1 == section->count)
            return refuse(self, key, "an action takes one list for %s; give it exactly one",
                          key->word);
        parts[part] = key[1];
    }
    return true;
}

bool pddl_read_action(pddl_reader *self, const pddl_node *section) {
    pddl_task *task = self->task;
    const char *name = section->count > 1 ? section->items[1].word : NULL;
    if (!name || *name == ':')
        return refuse(self, section, "this action has no name; put one after :action");
    if (names_add(&self->actions, name) < task->problem.schemas.count)
        return refuse(self, section, "there is another action \"%s\"; rename one", name);
    vec_push(&task->problem.schemas,
             (action_schema){arena_text(&task->memory, name), .cost = pddl_number(self, 0)});
    self->conditions.count = self->variable_count = 0;
    pddl_node parts[ACTION_PARTS] = {{0}};
    if (!find_parts(self, section, parts) || !pddl_read_parameters(self, &parts[PARAMETERS]))
        return false;
    vec_push(&task->parameter_counts, self->variable_count);
    if (!read_conjunction(self, &parts[PRECONDITION], false, read_precondition) ||
        !read_conjunction(self, &parts[EFFECT], false, read_effect))
        return false;
    /* Each variable has a condition of its own, so this bounds them too. */
    if (self->conditions.count > MAX_BODY_LITERALS)
        return refuse(self, section,
                      "an action may have at most %d parameters, conditions and "
                      "costs together; split this one",
                      MAX_BODY_LITERALS);
    vec_last(&task->problem.schemas)->condition =
        (rule){.body = arena_copy(&task->memory, self->conditions.items,
                                  self->conditions.count * sizeof(literal)),
               .body_count = (uint32_t)self->conditions.count,
               .variable_count = self->variable_count};
    pddl_scope_clear(&self->variables);
    return true;
}

static bool read_value(pddl_reader *self, const pddl_node *call, const pddl_node *amount) {
    facts *start = &self->task->problem.start;
    literal fact;
    term value;
    if (is_total_cost(call))
        return read_amount(self, amount, &value);
    if (!read_function_call(self, call, TERM_ANY, &fact) || !read_amount(self, amount, &value))
        return false;
    bool is_first = facts_add(&self->valued, fact.predicate, fact.args, fact.count - 1);
    fact.args[fact.count - 1] = value;
    return !facts_add(start, fact.predicate, fact.args, fact.count) || is_first ||
           refuse(self, call, "this has another value already; keep one");
}

static bool read_initial_fact(pddl_reader *self, const pddl_node *atom, bool is_negated) {
    const pddl_node *parts = atom->items;
    if (atom->count == 3 && pddl_is(parts, "=") && !parts[1].word && !is_negated)
        return read_value(self, &parts[1], &parts[2]);
    if (atom->count == 3 && pddl_is(parts, "at") && !parts[2].word)
        return !pddl_blame_feature(self, atom, "at TIME");
    literal fact;
    if (!read_fact(self, atom, is_negated, &fact))
        return false;
    if (!is_negated)
        facts_add(&self->task->problem.start, fact.predicate, fact.args, fact.count);
    return true;
}

bool pddl_read_init(pddl_reader *self, const pddl_node *section) {
    for (uint32_t i = 1; i < section->count; i++)
        if (!read_conjunction(self, &section->items[i], false, read_initial_fact))
            return false;
    return true;
}

/* The planner's goals are facts, so an equality becomes one that holds from the start or never. */
static bool read_goal_part(pddl_reader *self, const pddl_node *atom, bool is_negated) {
    if (!read_precondition(self, atom, is_negated))
        return false;
    literal wanted = *vec_last(&self->conditions);
    if (!literal_has_predicate(&wanted)) {
        wanted.kind = is_negated ? LITERAL_NEGATIVE : LITERAL_POSITIVE;
        wanted.predicate = symbols_predicate_named(&self->task->words, "=", 2);
        if (wanted.args[0] == wanted.args[1])
            facts_add(&self->task->problem.start, wanted.predicate, wanted.args, 2);
    }
    vec_push(&self->task->problem.goal, wanted);
    return true;
}

bool pddl_read_goal(pddl_reader *self, const pddl_node *section) {
    if (section->count != 2)
        return refuse(self, section, "a goal is one condition; join several with (and ...)");
    return read_conjunction(self, &section->items[1], false, read_goal_part);
}
