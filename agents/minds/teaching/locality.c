#include "agents/minds/teaching/locality.h"

#include "common/base/text.h"
#include "common/logic/scene.h"

/* What is known of a variable, besides the predicate that led to it. */
#define UNBOUND NONE
#define SUBJECT (NONE - 1)
#define ELSEWHERE (NONE - 2)

typedef struct {
    const symbols *words;
    VEC(const rule *) rules; /* Its own, those learned, and their support. */
    VEC(bool) is_perceptual; /* By predicate: whether memory can bear on it. */
    VEC(bool) is_needed;
    id_list *links;
} survey;

static bool may_be_stated(const survey *self, uint32_t predicate) {
    uint32_t arity = symbols_arity(self->words, predicate);
    const char *name = symbols_predicate_name(self->words, predicate);
    return predicate != PREDICATE_ISA &&
           (arity == 2 || scene_has_predicate(name, arity) ||
            scene_tells_time(&(Wits__Clock)WITS__CLOCK__INIT, name, arity));
}

static bool is_perceptual(survey *self, const literal *condition) {
    if (!literal_has_predicate(condition))
        return false;
    vec_extend(&self->is_perceptual, (size_t)condition->predicate + 1);
    vec_extend(&self->is_needed, (size_t)condition->predicate + 1);
    return self->is_perceptual.items[condition->predicate] ||
           may_be_stated(self, condition->predicate);
}

static void mark_perceptual(survey *self) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        vec_each (each, &self->rules)
            for (uint32_t i = 0; i < (*each)->body_count; i++)
                if (!is_perceptual(self, &(*each)->head) && is_perceptual(self, &(*each)->body[i]))
                    has_grown = self->is_perceptual.items[(*each)->head.predicate] = true;
    }
}

static bool is_defined(const survey *self, uint32_t predicate) {
    vec_each (each, &self->rules)
        if ((*each)->head.predicate == predicate)
            return true;
    return false;
}

static void bind_all(const literal *condition, uint32_t *origins, uint32_t origin) {
    for (uint32_t i = 0; i < condition->count; i++)
        if (term_is_variable(condition->args[i]) &&
            origins[term_variable_index(condition->args[i])] == UNBOUND)
            origins[term_variable_index(condition->args[i])] = origin;
}

static bool condition_is_local(survey *self, const literal *condition, uint32_t *origins) {
    if (!is_perceptual(self, condition)) {
        bind_all(condition, origins, ELSEWHERE);
        return true;
    }
    uint32_t origin = condition->count > 0 && term_is_variable(condition->args[0])
                          ? origins[term_variable_index(condition->args[0])]
                          : ELSEWHERE;
    /* Memory has these with the thing held and the door, and not with their first argument. */
    if (origin == UNBOUND || origin == ELSEWHERE ||
        text_is_among(symbols_predicate_name(self->words, condition->predicate),
                      WORDS("holding", LEADS_TO)))
        return false;
    if (origin != SUBJECT)
        id_list_add(self->links, origin);
    self->is_needed.items[condition->predicate] = true;
    bind_all(condition, origins,
             is_defined(self, condition->predicate) ? ELSEWHERE : condition->predicate);
    return true;
}

static bool body_is_local(survey *self, const rule *checked, bool is_query) {
    uint32_t *origins = rule_new_bindings(checked);
    for (uint32_t i = 0; i < checked->variable_count; i++)
        origins[i] = UNBOUND;
    if (checked->head.count > 0 && term_is_variable(checked->head.args[0]))
        origins[term_variable_index(checked->head.args[0])] = SUBJECT;
    if (!is_query)
        bind_all(&checked->head, origins, ELSEWHERE);
    bool is_local = true;
    for (uint32_t i = 0; is_local && i < checked->body_count; i++)
        is_local = condition_is_local(self, &checked->body[i], origins);
    free(origins);
    return is_local;
}

static bool needed_rules_are_local(survey *self) {
    for (size_t i = 0; i < self->rules.count; i++) {
        const rule *each = self->rules.items[i];
        if (!is_perceptual(self, &each->head) || !self->is_needed.items[each->head.predicate])
            continue;
        if (!body_is_local(self, each, false))
            return false;
    }
    return true;
}

static size_t count_needed(const survey *self) {
    size_t count = 0;
    vec_each (is_needed, &self->is_needed)
        count += *is_needed;
    return count;
}

bool query_is_local(const rule *query, const theory *own, const rulebook *book, id_list *links) {
    survey self = {book->words, .links = links};
    vec_each (each, &own->rules)
        vec_push(&self.rules, each);
    vec_each (known, &book->rules) {
        vec_push(&self.rules, &known->learned.general);
        vec_each (each, &known->learned.support.rules)
            vec_push(&self.rules, each);
    }
    mark_perceptual(&self);
    bool is_local = body_is_local(&self, query, true);
    for (size_t needed = 0; is_local && needed < count_needed(&self);) {
        needed = count_needed(&self);
        is_local = needed_rules_are_local(&self);
    }
    vec_free(&self.rules);
    vec_free(&self.is_perceptual);
    vec_free(&self.is_needed);
    return is_local;
}
