/* Common sense. */
#include <stdatomic.h>

#include "agents/knowledge/compiler/cache.h"
#include "agents/knowledge/expectation.h"
#include "boundary.h"

struct wits_knowledge {
    open_knowledge opened;
    atomic_size_t holders;
};

wits_knowledge *wits_knowledge_open(const char *path, wits_error *err) {
    error cause;
    open_knowledge opened;
    if (!conclude_as(WITS_NO_KNOWLEDGE, knowledge_load(&opened, path, &cause), &cause, err))
        return NULL;
    wits_knowledge *self = memory_new(1, sizeof *self);
    self->opened = opened;
    atomic_init(&self->holders, 1);
    return self;
}

wits_knowledge *knowledge_hold(wits_knowledge *self) {
    if (self)
        self->holders++;
    return self;
}

void wits_knowledge_free(wits_knowledge *self) {
    if (!self || --self->holders > 0)
        return;
    knowledge_unload(&self->opened);
    free(self);
}

const knowledge_base *knowledge_base_of(const wits_knowledge *self) {
    return self->opened.base;
}

commonsense *knowledge_sense_of(const wits_knowledge *self) {
    return self->opened.sense;
}

static bool check_question(const wits_knowledge *self, const char *type, const char *what,
                           wits_error *err) {
    error cause;
    return conclude(check_given(self, "the knowledge", &cause) && check_name(type, what, &cause),
                    &cause, err);
}

bool wits_knowledge_is_a(wits_knowledge *self, const char *type, const char *category,
                         wits_error *err) {
    if (!check_question(self, type, "the type", err) ||
        !check_question(self, category, "the category", err))
        return false;
    taxonomy classes = commonsense_taxonomy(self->opened.sense);
    return classes.is_a(classes.context, type, category);
}

typedef VEC(wits_score) score_vec;

static int best_first(const void *left, const void *right) {
    const wits_score *a = left;
    const wits_score *b = right;
    return a->value != b->value ? COMPARE(b->value, a->value) : strcmp(a->type, b->type);
}

/* Two senses may have one name, which a caller could not tell apart: the likelier stands for both.
 * Frees the list. */
static wits_scores *ranked(score_vec *found) {
    wits_scores *result = result_new(sizeof *result);
    arena *memory = result_memory(result);
    wits_score *items = arena_new(memory, found->count, sizeof *items);
    names listed = {0};
    vec_sort(found, best_first);
    vec_each (each, found)
        if (each->value > 0 && names_add(&listed, each->type) == result->count)
            items[result->count++] = (wits_score){arena_text(memory, each->type), each->value};
    result->items = items;
    names_free(&listed);
    vec_free(found);
    return result;
}

wits_scores *wits_knowledge_where(wits_knowledge *self, const char *thing, wits_error *err) {
    if (!check_question(self, thing, "the type of thing", err))
        return NULL;
    commonsense *sense = self->opened.sense;
    kind wanted = commonsense_thing(sense, thing);
    id_list places = {0};
    score_vec found = {0};
    commonsense_places_for(sense, wanted, &places);
    vec_each (place, &places)
        vec_push(&found, (wits_score){commonsense_kind(sense, *place).name,
                                      expectation_of(sense, *place, wanted).chance});
    vec_free(&places);
    return ranked(&found);
}

wits_scores *wits_knowledge_holds(wits_knowledge *self, const char *place, wits_error *err) {
    if (!check_question(self, place, "the type of place", err))
        return NULL;
    commonsense *sense = self->opened.sense;
    kind asked = commonsense_place(sense, place);
    const id_list *classes = commonsense_contents(sense, asked);
    score_vec found = {0};
    vec_each (category, classes) {
        kind thing = commonsense_thing_meaning(sense, *category);
        vec_push(&found, (wits_score){commonsense_meaning_name(sense, *category),
                                      expectation_of(sense, asked, thing).chance});
    }
    return ranked(&found);
}
