#include "agents/minds/teaching/judgement.h"

static bool is_complete(void *context, uint32_t predicate, const term *pattern) {
    judgement *self = context;
    if (!rulebook_defines(self->book, predicate))
        return recollection_is_complete(&self->recalled, predicate, pattern);
    bool settled = true;
    for (size_t i = 0; settled && i < self->book->rules.count; i++) {
        const rule *general = &self->book->rules.items[i].learned.general;
        if (!self->by_rule[i] || general->head.predicate != predicate)
            continue;
        term *bindings = rule_new_bindings(general);
        settled =
            !rule_bind_head(general, pattern, bindings) ||
            partial_is_settled(self->by_rule[i], general->body, general->body_count, bindings);
        free(bindings);
    }
    return settled && !id_list_has(&self->negated, predicate);
}

static bool is_asked(const rule *query, const theory *own, uint32_t predicate) {
    vec_each (each, &own->rules)
        if (rule_mentions(each, predicate))
            return true;
    return rule_mentions(query, predicate);
}

/* What the agent's own theory negates, directly or through its rules. */
static void list_negated(judgement *self, const theory *own) {
    dependencies graph;
    dependencies_init(&graph, own, self->book->words);
    bool *under_negation = memory_new(own->rules.count, sizeof *under_negation);
    vec_each (each, &own->rules) {
        for (uint32_t i = 0; i < each->body_count; i++) {
            if (each->body[i].kind != LITERAL_NEGATIVE)
                continue;
            id_list_add(&self->negated, each->body[i].predicate);
            dependencies_mark_rules(&graph, own, each->body[i].predicate, under_negation);
        }
    }
    vec_each (known, &self->book->rules) {
        for (size_t i = 0; i < own->rules.count; i++)
            if (under_negation[i] && rule_mentions(&own->rules.items[i], known->goal.predicate))
                id_list_add(&self->negated, known->goal.predicate);
    }
    free(under_negation);
    dependencies_free(&graph);
}

static void add_matches(judgement *self, size_t index) {
    const rule *general = &self->book->rules.items[index].learned.general;
    facts matches = {0};
    term *bindings = rule_new_bindings(general);
    model_collect(partial_truths(self->by_rule[index]), general, bindings, &matches);
    const relation *rows = facts_relation(&matches, 0);
    for (uint32_t row = 0; rows && row < rows->count; row++)
        facts_add(&self->with_concepts, general->head.predicate, relation_row(rows, row),
                  rows->arity);
    free(bindings);
    facts_free(&matches);
}

void judgement_init(judgement *self, const atlas *memory, const excerpt *part, const rulebook *book,
                    const theory *own, const rule *query, moment since) {
    *self =
        (judgement){.book = book, .by_rule = memory_new(book->rules.count, sizeof *self->by_rule)};
    recollection_init(&self->recalled, memory, part, book->words, since);
    model_options options = recollection_options(&self->recalled, own);
    for (size_t i = 0; i < book->rules.count; i++) {
        const known_rule *each = &book->rules.items[i];
        if (!is_asked(query, own, each->goal.predicate))
            continue;
        model_options for_rule = recollection_options(&self->recalled, &each->learned.support);
        self->by_rule[i] = partial_new(&for_rule);
    }
    facts_add_from(&self->with_concepts, &self->recalled.known, NULL);
    for (size_t i = 0; i < book->rules.count; i++)
        if (self->by_rule[i])
            add_matches(self, i);
    list_negated(self, own);
    options.stated = &self->with_concepts;
    options.is_settled = is_complete;
    options.context = self;
    self->beliefs = partial_new(&options);
}

void judgement_free(judgement *self) {
    for (size_t i = 0; i < self->book->rules.count; i++)
        partial_destroy(self->by_rule[i]);
    partial_destroy(self->beliefs);
    free(self->by_rule);
    vec_free(&self->negated);
    facts_free(&self->with_concepts);
    recollection_free(&self->recalled);
}

typedef struct {
    const recollection *recalled;
    const known_rule *used;
    cause_list *causes;
} citation;

static void cite(const citation *self, const literal *condition, const term *bindings) {
    literal fact = literal_with_values(self->recalled->memory->notes.memory, condition, bindings);
    recollection_cite(self->recalled, &fact, self->causes);
}

static bool cite_solution(void *context, const term *bindings) {
    const citation *self = context;
    const rule *general = &self->used->learned.general;
    notebook_gather(&self->recalled->memory->notes, self->causes, self->used->note);
    for (uint32_t i = 0; i < general->body_count; i++)
        cite(self, &general->body[i], bindings);
    return false;
}

const known_rule *judgement_rule_behind(judgement *self, const literal *condition,
                                        const term *bindings, cause_list *causes) {
    term pattern[MAX_ARITY];
    for (uint32_t i = 0; literal_has_predicate(condition) && i < condition->count; i++)
        pattern[i] = term_resolve(condition->args[i], bindings);
    const known_rule *found = NULL;
    for (size_t i = 0; !found && i < self->book->rules.count; i++) {
        const rule *general = &self->book->rules.items[i].learned.general;
        if (!self->by_rule[i] || general->head.predicate != condition->predicate)
            continue;
        term *own = rule_new_bindings(general);
        model *truths = partial_truths(self->by_rule[i]);
        citation grounds = {&self->recalled, &self->book->rules.items[i], causes};
        if (rule_bind_head(general, pattern, own) &&
            !model_match(truths, general->body, general->body_count, own, cite_solution,
                         &grounds) &&
            model_spend(truths, 0))
            found = grounds.used;
        free(own);
    }
    cite(&(citation){&self->recalled, found, causes}, condition, bindings);
    return found;
}

bool judgement_is_sound(judgement *self, error *err) {
    for (size_t i = 0; i < self->book->rules.count; i++)
        if (self->by_rule[i] && !model_is_sound(partial_truths(self->by_rule[i]), err))
            return false;
    return model_is_sound(partial_truths(self->beliefs), err);
}
