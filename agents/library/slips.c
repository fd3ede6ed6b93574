#include "slips.h"

#include "agents/knowledge/spelling.h"
#include "common/logic/scene.h"

static bool refuse_slip(commonsense *sense, suggestion hint, error *err) {
    if (!hint.best || text_equal(hint.typed, hint.best))
        return true;
    /* `side` may be an attribute that it has yet to see, though `size` is near. */
    bool is_another_word = spelling_is_known_type(sense, hint.typed) &&
                           commonsense_kind(sense, commonsense_thing(sense, hint.typed)).means !=
                               commonsense_kind(sense, commonsense_thing(sense, hint.best)).means;
    if (is_another_word || !spelling_is_slip(sense, &hint))
        return true;
    error_set(err, "query: the mind knows nothing of \"%s\"", hint.typed);
    suggestion_explain(&hint, err, "correct it");
    return false;
}

static bool check_predicate(const mind *self, const facts *known, uint32_t predicate, error *err) {
    const symbols *words = &self->commons->words;
    const char *name = symbols_predicate_name(words, predicate);
    if (scene_has_predicate(name, symbols_arity(words, predicate)) || predicate == PREDICATE_ISA ||
        facts_relation(known, predicate) || mind_knows_concept(self, predicate))
        return true;
    suggestion hint = {.typed = name};
    for (size_t i = 0; i < scene_predicate_count; i++) {
        if (text_equal(name, scene_predicates[i].name))
            return fail(err, "query: %s takes %u arguments; correct it", name,
                        scene_predicates[i].arity);
        suggestion_consider(&hint, scene_predicates[i].name);
    }
    vec_each (each, &self->own_rules.rules)
        suggestion_consider(&hint, symbols_predicate_name(words, each->head.predicate));
    vec_each (each, &self->rules.rules)
        suggestion_consider(&hint, symbols_predicate_name(words, each->goal.predicate));
    for (uint32_t each = 0; each < known->relations.count; each++)
        if (facts_relation(known, each))
            suggestion_consider(&hint, symbols_predicate_name(words, each));
    return refuse_slip(self->commons->sense, hint, err);
}

/* Of a type, a color or an attribute. */
static bool check_value(const mind *self, const facts *known, const literal *fact, error *err) {
    const symbols *words = &self->commons->words;
    const char *name = symbols_predicate_name(words, fact->predicate);
    const relation *rows = facts_relation(known, fact->predicate);
    if (!rows || fact->count != 2 || !term_is_constant(fact->args[1]) ||
        (scene_has_predicate(name, 2) && !text_is_among(name, WORDS("type", "color"))))
        return true;
    suggestion hint = {.typed = symbols_text(words, fact->args[1])};
    if (!*hint.typed || (fact->predicate == PREDICATE_TYPE &&
                         spelling_is_known_type(self->commons->sense, hint.typed)))
        return true;
    for (uint32_t row = 0; row < rows->count; row++)
        if (relation_row(rows, row)[1] == fact->args[1])
            return true;
    arena memory = {0};
    if (fact->predicate == PREDICATE_TYPE)
        hint.typed = text_folded(&memory, hint.typed);
    for (uint32_t row = 0; row < rows->count; row++)
        suggestion_consider(&hint, symbols_text(words, relation_row(rows, row)[1]));
    bool is_sound = refuse_slip(self->commons->sense, hint, err);
    arena_free(&memory);
    return is_sound;
}

static bool check_names(const mind *self, const literal *fact, error *err) {
    const symbols *words = &self->commons->words;
    const char *predicate = symbols_predicate_name(words, fact->predicate);
    const names *const lists[] = {&self->memory.place_names, &self->memory.thing_names,
                                  &self->memory.person_names};
    uint32_t count = text_is_among(predicate, WORDS("inside", "above", "holding")) ? fact->count
                     : scene_has_predicate(predicate, fact->count)                 ? 1
                                                                                   : 0;
    for (uint32_t i = 0; i < count; i++) {
        suggestion hint = {
            term_is_constant(fact->args[i]) ? symbols_text(words, fact->args[i]) : "", NULL, 0};
        bool is_known = !*hint.typed || text_equal(hint.typed, self->memory.own_name);
        for (size_t k = 0; k < COUNT_OF(lists); k++)
            is_known |= names_find(lists[k], hint.typed) != NONE;
        /* People's names are no English words, and may well be a letter apart. */
        for (size_t k = 0; !is_known && k + 1 < COUNT_OF(lists); k++)
            vec_each (name, &lists[k]->entries)
                suggestion_consider(&hint, name->text);
        if (!refuse_slip(self->commons->sense, hint, err))
            return false;
    }
    return true;
}

bool check_for_slips(const mind *self, const facts *known, const rule *query, error *err) {
    for (const literal *each = query->body; each < rule_end(query); each++)
        if (literal_has_predicate(each) &&
            (!check_predicate(self, known, each->predicate, err) ||
             !check_value(self, known, each, err) || !check_names(self, each, err)))
            return false;
    return true;
}
