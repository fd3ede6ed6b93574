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
    return settled;
}

static bool is_asked(const rule *query, uint32_t predicate) {
    for (uint32_t i = 0; i < query->body_count; i++)
        if (query->body[i].predicate == predicate && query->body[i].kind == LITERAL_POSITIVE)
            return true;
    return false;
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

void judgement_init(judgement *self, const atlas *memory, const rulebook *book, const theory *own,
                    const rule *query, moment since) {
    *self =
        (judgement){.book = book, .by_rule = memory_new(book->rules.count, sizeof *self->by_rule)};
    recollection_init(&self->recalled, memory, book->words, since);
    model_options options = recollection_options(&self->recalled, own);
    for (size_t i = 0; i < book->rules.count; i++) {
        const known_rule *each = &book->rules.items[i];
        if (!is_asked(query, each->goal.predicate))
            continue;
        model_options for_rule = recollection_options(&self->recalled, &each->learned.support);
        self->by_rule[i] = partial_new(&for_rule);
    }
    facts_add_from(&self->with_concepts, &self->recalled.known, NULL);
    for (size_t i = 0; i < book->rules.count; i++)
        if (self->by_rule[i])
            add_matches(self, i);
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
    facts_free(&self->with_concepts);
    recollection_free(&self->recalled);
}

const known_rule *judgement_rule_behind(judgement *self, const literal *condition,
                                        const term *bindings) {
    term pattern[MAX_ARITY];
    for (uint32_t i = 0; literal_has_predicate(condition) && i < condition->count; i++)
        pattern[i] = term_resolve(condition->args[i], bindings);
    const known_rule *found = NULL;
    for (size_t i = 0; !found && i < self->book->rules.count; i++) {
        const rule *general = &self->book->rules.items[i].learned.general;
        if (!self->by_rule[i] || general->head.predicate != condition->predicate)
            continue;
        term *own = rule_new_bindings(general);
        if (rule_bind_head(general, pattern, own) &&
            model_holds(partial_truths(self->by_rule[i]), general->body, general->body_count, own))
            found = &self->book->rules.items[i];
        free(own);
    }
    return found;
}

bool judgement_is_sound(judgement *self, error *err) {
    for (size_t i = 0; i < self->book->rules.count; i++)
        if (self->by_rule[i] && !model_is_sound(partial_truths(self->by_rule[i]), err))
            return false;
    return model_is_sound(partial_truths(self->beliefs), err);
}
