/* The rule language within a scenario: `rules`, `expect`, and the queries of actions and tasks. */
#include "common/logic/parse.h"
#include "common/logic/scene.h"
#include "scenario/events.h"
#include "scenario/reader.h"

/* Only in unquoted text on one line does a position in the text give a position in the file. */
bool explain_fault(reader *self, const node *text, const logic_fault *fault) {
    node at = *text;
    if (text->line > 0 && text->column == 0) { /* The text is a whole file. */
        at.line = fault->line;
        at.column = fault->column;
        return node_fail(&at, self->err, "%s", fault->cause.message);
    }
    if (!text->quoted)
        at.column += fault->column - 1;
    node_explain(&at, self->err, "%s", fault->cause.message);
    if (text->quoted)
        error_append(self->err, " (line %u, column %u of this text)", fault->line, fault->column);
    size_t opened = 0;
    for (const char *letter = text->text; *letter; letter++)
        opened += (size_t)((*letter == '(') - (*letter == ')'));
    if (!text->quoted && opened > 0)
        error_append(self->err, "; within YAML's [ ] or { }, put a query in double quotes");
    return false;
}

/* A capital letter starts a variable, which would match anything where a name was meant. */
bool tidy_rule(reader *self, const node *source, rule *tidied, uint32_t given_count) {
    symbols *words = &self->out->words;

    rule_fold_argument(tidied, words, symbols_predicate_named(words, "color", 2), 1);
    rule_fold_argument(tidied, words, symbols_predicate_named(words, "classify", 4), 3);
    rule_fold_argument(tidied, words, symbols_predicate_named(words, "failed", 4), 2);
    rule_fold_argument(tidied, words, symbols_predicate_named(words, "sense", 4), 2);
    rule_fold_argument(tidied, words, symbols_predicate_named(words, "sense", 4), 3);
    for (uint32_t i = given_count; i < tidied->variable_count; i++) {
        const char *name = rule_variable_name(tidied, i);
        if (names_find(&self->out->names, name) == NONE)
            continue;
        logic_fault fault = {.line = tidied->line, .column = tidied->column};
        error_set(
            &fault.cause,
            "%s reads as a variable here, as it starts with a capital; write '%s' for the name",
            name, name);
        return explain_fault(self, source, &fault);
    }
    return true;
}

bool read_query(reader *self, const node *text, const char *const *given, uint32_t given_count,
                rule *out) {
    const char *query = "";
    logic_fault fault;
    if (!read_logic_text(self, text, &query))
        return false;
    if (!query_parse(out, self->memory, &self->out->words, query, given, given_count, &fault))
        return explain_fault(self, text, &fault);
    return tidy_rule(self, text, out, given_count);
}

bool is_perceivable(const reader *self, uint32_t predicate) {
    const char *name = symbols_predicate_name(&self->out->words, predicate);
    uint32_t arity = symbols_arity(&self->out->words, predicate);
    return scene_has_predicate(name, arity) ||
           scene_tells_time(self->out->plan->clock, name, arity) ||
           (arity == 2 &&
            (names_find(&self->out->attributes, name) != NONE || text_equal(name, LEADS_TO)));
}

static bool is_event(reader *self, const char *name, uint32_t arity) {
    const event_kind *event = event_kind_find(name);
    if (event)
        return arity == event_kind_arity(event);
    arena_reset(&self->scratch);
    const char *verb = text_folded(&self->scratch, name);
    uint32_t number = names_find(&self->out->verbs, verb);
    return number != NONE && number >= built_in_verb_count &&
           text_equal(name, text_joined(&self->scratch, verb)) &&
           arity == event_kind_arity(&defined_action.event);
}

static bool is_known(reader *self, uint32_t predicate, bool allow_events) {
    const char *name = symbols_predicate_name(&self->out->words, predicate);
    uint32_t arity = symbols_arity(&self->out->words, predicate);
    /* An outside world may have attributes and events of its own, which only the run can show. */
    bool may_be_the_worlds =
        self->out->outside_world.command && !event_kind_find(name) &&
        (arity == 2 || (allow_events && arity == event_kind_arity(&defined_action.event)));
    return names_find_pair(&self->helpers, predicate, 0) != NONE ||
           is_perceivable(self, predicate) || (allow_events && is_event(self, name, arity)) ||
           may_be_the_worlds;
}

static void suggest_predicate(reader *self, bool allow_events, suggestion *hint) {
    const scenario_spec *out = self->out;
    vec_each (each, &out->rules.rules)
        suggestion_consider(hint, symbols_predicate_name(&out->words, each->head.predicate));
    for (size_t i = 0; i < scene_predicate_count; i++)
        suggestion_consider(hint, scene_predicates[i].name);
    vec_each (known, &self->out->attributes.entries)
        suggestion_consider(hint, known->text);
    for (const char *const *name = WORDS(LEADS_TO, "tick"); *name; name++)
        suggestion_consider(hint, *name);
    for (size_t i = 0; allow_events && event_kind_at(i); i++)
        suggestion_consider(hint, event_kind_at(i)->name);
    for (uint32_t verb = built_in_verb_count; allow_events && verb < names_count(&out->verbs);
         verb++)
        suggestion_consider(hint, text_joined(self->memory, names_text(&out->verbs, verb)));
}

bool check_predicates(reader *self, const node *source, const rule *query, bool allow_events) {
    for (uint32_t i = 0; i < query->body_count; i++) {
        const literal *condition = &query->body[i];
        if (!literal_has_predicate(condition) || is_known(self, condition->predicate, allow_events))
            continue;
        suggestion hint = {.typed =
                               symbols_predicate_name(&self->out->words, condition->predicate)};
        suggest_predicate(self, allow_events, &hint);
        node_explain(source, self->err, "nothing here can make %s true with %u argument%s",
                     hint.typed, condition->count, text_plural(condition->count));
        const event_kind *event = allow_events ? event_kind_find(hint.typed) : NULL;
        if (event) {
            error_append(self->err, "; write %s(tick", event->name);
            for (const char *const *field = event->fields; *field; field++)
                error_append(self->err, ", %s", *field);
            error_append(self->err, ")");
        } else if (scene_tells_time(&(Wits__Clock){0}, hint.typed, condition->count)) {
            error_append(self->err, "; add a clock, as in `clock: {tick: 1 min}`");
        } else if (hint.best && text_equal(hint.best, hint.typed)) {
            error_append(self->err, "; check the number of arguments");
        } else {
            suggestion_explain(&hint, self->err,
                               "give something that attribute, or define it under `rules`");
        }
        return false;
    }
    return true;
}

static bool parse_rules(reader *self, const node *source) {
    scenario_spec *out = self->out;
    theory *all = &out->rules;
    logic_fault fault;
    const char *text = "";
    if (!read_logic_text(self, source, &text))
        return false;
    if (!theory_parse(all, NULL, &out->words, text, &fault))
        return explain_fault(self, source, &fault);
    if (all->classes.count > 0)
        return node_fail(source, self->err,
                         "isa has no meaning under `rules`; write `is a` under `types`");
    if (all->goals.count > 0)
        return node_fail(source, self->err,
                         "a goal has no meaning under `rules`; write a query under `expect`");
    while (out->rule_sources.count < all->rules.count) {
        names_add_pair(&self->helpers, all->rules.items[out->rule_sources.count].head.predicate, 0);
        vec_push(&out->rule_sources, source);
    }
    return true;
}

bool read_rules(reader *self, const node *rules) {
    theory *all = &self->out->rules;
    all->may_aggregate = true;
    for (size_t i = 0; i < node_item_count(rules); i++)
        if (!parse_rules(self, node_item(rules, i)))
            return false;
    self->out->has_own_leads_to =
        names_find(&self->out->attributes, LEADS_TO) != NONE ||
        theory_defines(all, symbols_predicate_named(&self->out->words, LEADS_TO, 2));
    const node **sources = self->out->rule_sources.items;
    logic_fault fault;
    if (!theory_check(all, &self->out->words, &fault))
        return explain_fault(self, sources[fault.culprit - all->rules.items], &fault);
    for (size_t i = 0; i < all->rules.count; i++)
        if (!tidy_rule(self, sources[i], &all->rules.items[i], 0) ||
            !check_predicates(self, sources[i], &all->rules.items[i], true))
            return false;
    return true;
}

bool read_expectations(reader *self, const node *expect) {
    for (size_t i = 0; i < node_item_count(expect); i++) {
        query_spec expected = {node_item(expect, i)->text, .source = node_item(expect, i)};
        if (!read_query(self, expected.source, NULL, 0, &expected.query) ||
            !check_predicates(self, expected.source, &expected.query, true))
            return false;
        vec_push(&self->out->expectations, expected);
    }
    return true;
}
