#include "analysis/minds/rule_places.h"

#include "common/logic/parse.h"

/* A place is often named after its type. */
static bool is_a_kind(symbols *words, const literal *condition, uint32_t position) {
    if (!literal_has_predicate(condition))
        return false;
    return condition->predicate == PREDICATE_ISA ||
           (position == 1 && (condition->predicate == PREDICATE_TYPE ||
                              condition->predicate == symbols_predicate_named(words, "color", 2)));
}

static void search_literal(const scenario_spec *scenario, symbols *words, const literal *condition,
                           id_list *out) {
    for (uint32_t i = 0; i < condition->count; i++) {
        if (!term_is_constant(condition->args[i]) || is_a_kind(words, condition, i))
            continue;
        entity found = scenario_find(scenario, symbols_text(words, condition->args[i]));
        if (found.kind == A_PLACE)
            id_list_add(out, found.index);
    }
}

static id_list search_clause(const scenario_spec *scenario, const char *clause) {
    id_list places = {0};
    symbols words;
    theory parsed = {0};
    logic_fault ignored;
    symbols_init(&words);
    theory_parse(&parsed, NULL, &words, clause, &ignored);
    vec_each (each, &parsed.rules) {
        search_literal(scenario, &words, &each->head, &places);
        for (uint32_t i = 0; i < each->body_count; i++)
            search_literal(scenario, &words, &each->body[i], &places);
    }
    theory_free(&parsed);
    symbols_free(&words);
    return places;
}

void place_finder_add(place_finder *self, const char *clause, text_list *out) {
    uint32_t index = names_add(&self->clauses, clause);
    if (index == self->named.count)
        vec_push(&self->named, search_clause(self->scenario, clause));
    vec_each (place, &self->named.items[index])
        vec_push(out, scenario_name_of(self->scenario, (entity){A_PLACE, *place}));
}

void place_finder_free(place_finder *self) {
    vec_each (places, &self->named)
        vec_free(places);
    vec_free(&self->named);
    names_free(&self->clauses);
}
