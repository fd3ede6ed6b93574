#include "agents/knowledge/commonsense_parts.h"

#include "common/base/text.h"
#include <math.h>

commonsense *commonsense_new(const knowledge_base *base) {
    commonsense *self = memory_new(1, sizeof *self);
    self->base = base;
    self->concept_count = knowledge_concept_count(base);
    return self;
}

void commonsense_destroy(commonsense *self) {
    if (!self)
        return;
    for (word_role as = AS_THING; as < ROLES; as++) {
        names_free(&self->spellings[as]);
        vec_free(&self->kind_of[as]);
        vec_free(&self->pins[as]);
    }
    names_free(&self->memo_keys);
    vec_free(&self->memos);
    vec_free(&self->memo_key);
    vec_each (state, &self->kinds) {
        vec_free(&(*state)->classes);
        vec_free(&(*state)->contents);
        vec_free(&(*state)->clues);
        vec_free(&(*state)->holdings);
        vec_free(&(*state)->fixtures);
        vec_free(&(*state)->suggested);
        vec_free(&(*state)->neighbours);
    }
    pair_index_free(&self->asked);
    vec_free(&self->kinships);
    vec_free(&self->kinds);
    vec_free(&self->kind_by_meaning);
    vec_free(&self->added_parents);
    vec_free(&self->added_contents);
    names_free(&self->by_meaning);
    names_free(&self->own_meanings);
    names_free(&self->defined);
    names_free(&self->origins);
    arena_free(&self->memory);
    arena_free(&self->scratch);
    free(self);
}

bool commonsense_is_dated(const commonsense *self) {
    return knowledge_is_dated(self->base);
}

static const char *find_spelling(const void *context, const char *spelling, uint32_t *flags) {
    const commonsense *self = context;
    word_entry word;
    bool in_base = knowledge_find_word(self->base, spelling, &word);
    *flags = in_base ? knowledge_concept(self->base, word.as_thing).flags : 0;
    uint32_t definition = names_find(&self->defined, spelling);
    if (definition == NONE)
        return in_base ? word.spelling : NULL;
    *flags |= CONCEPT_PHYSICAL;
    return names_text(&self->defined, definition);
}

static const char *find_singular(const void *context, const char *plural) {
    return knowledge_irregular_singular(((const commonsense *)context)->base, plural);
}

lexicon commonsense_lexicon(commonsense *self) {
    arena_reset(&self->scratch);
    return (lexicon){self, find_spelling, find_singular, &self->scratch,
                     commonsense_is_dated(self)};
}

/* The word is the scenario's or the base's. */
static kind_state read_word(commonsense *self, const char *name, const char *spelling,
                            word_role as) {
    uint32_t definition = names_find(&self->defined, spelling);
    meaning pin = definition == NONE ? NONE : self->pins[as].items[definition];
    kind_state state = {{name, pin, KIND_KNOWN, spelling}, .pinned = pin != NONE};
    word_entry word;
    if (state.pinned) {
        state.entry.origin = pin < self->concept_count ? KIND_KNOWN : KIND_DEFINED;
        return state;
    }
    if (!knowledge_find_word(self->base, spelling, &word)) {
        state.entry.means = self->concept_count + names_add(&self->own_meanings, spelling);
        state.entry.origin = KIND_DEFINED;
        return state;
    }
    state.entry.means = as == AS_PLACE ? word.as_place : word.as_thing;
    if (definition == NONE &&
        knowledge_concept(self->base, state.entry.means).flags & CONCEPT_BY_HEAD_WORD)
        state.entry.origin = KIND_BY_HEAD_WORD;
    return state;
}

static kind add_kind(commonsense *self, const kind_state *state) {
    vec_push(&self->kinds, arena_copy(&self->memory, state, sizeof *state));
    return (kind)self->kinds.count - 1;
}

static void add_parent(commonsense *self, kind_state *state, const char *word, word_role as) {
    if (word)
        id_list_add(&state->classes, read_word(self, word, word, as).entry.means);
}

/* A compound that no source describes is taken for a kind of its head word. That is done here even
 * if the base has it so, because the scenario may have given the head word another sense. */
static kind read_name(commonsense *self, const char *name, word_role as) {
    lexicon known = commonsense_lexicon(self);
    const char *spelling = words_read(&known, name);
    kind_state state = {.entry = {name, NONE, KIND_UNKNOWN, ""}};
    if (spelling)
        state = read_word(self, name, spelling, as);
    else
        state.entry.means = self->concept_count + names_add(&self->own_meanings, name);
    bool is_described = state.entry.origin < KIND_BY_HEAD_WORD;
    compound parts = is_described ? (compound){0} : words_split(&known, spelling ? spelling : name);
    if (parts.head) {
        state.entry.origin = KIND_BY_HEAD_WORD;
        state.entry.word = parts.head;
        vec_push(&state.classes, state.entry.means);
        add_parent(self, &state, parts.head, as);
        add_parent(self, &state, parts.filling, as);
    }
    return add_kind(self, &state);
}

static kind kind_named(commonsense *self, const char *spelling, word_role as) {
    uint32_t known = names_find(&self->spellings[as], spelling);
    if (known != NONE)
        return self->kind_of[as].items[known];
    const char *name = text_folded(&self->memory, spelling);
    known = names_find(&self->spellings[as], name);
    kind found = known == NONE ? read_name(self, name, as) : self->kind_of[as].items[known];
    names_add(&self->spellings[as], name);
    names_add(&self->spellings[as], spelling);
    while (self->kind_of[as].count < names_count(&self->spellings[as]))
        vec_push(&self->kind_of[as], found);
    return found;
}

kind commonsense_thing(commonsense *self, const char *name) {
    return kind_named(self, name, AS_THING);
}
kind commonsense_place(commonsense *self, const char *name) {
    return kind_named(self, name, AS_PLACE);
}
kind_entry commonsense_kind(const commonsense *self, kind which) {
    return self->kinds.items[which]->entry;
}

const char *commonsense_meaning_name(const commonsense *self, meaning which) {
    if (which < self->concept_count)
        return knowledge_concept(self->base, which).name;
    return which - self->concept_count < names_count(&self->own_meanings)
               ? names_text(&self->own_meanings, which - self->concept_count)
               : "";
}

static kind kind_meaning(commonsense *self, meaning which, word_role as) {
    uint32_t index = names_add_pair(&self->by_meaning, which, as);
    if (index == self->kind_by_meaning.count) {
        const char *name = commonsense_meaning_name(self, which);
        kind found =
            which < self->concept_count
                ? add_kind(self, &(kind_state){{name, which, KIND_KNOWN, name}, .pinned = true})
                : kind_named(self, name, as);
        vec_push(&self->kind_by_meaning, found);
    }
    return self->kind_by_meaning.items[index];
}

kind commonsense_thing_meaning(commonsense *self, meaning which) {
    return kind_meaning(self, which, AS_THING);
}

kind commonsense_place_meaning(commonsense *self, meaning which) {
    return kind_meaning(self, which, AS_PLACE);
}

/* A list without repeats. A crowd's taxonomy can put thousands of classes above one. */
typedef struct {
    id_list *list;
    names members;
} meaning_set;

static void set_add(meaning_set *self, meaning which) {
    enum { LONGEST_SCANNED_LIST = 32 };
    if (self->list->count <= LONGEST_SCANNED_LIST) {
        id_list_add(self->list, which);
        return;
    }
    while (names_count(&self->members) < self->list->count)
        names_add_pair(&self->members, self->list->items[names_count(&self->members)], 0);
    if (names_add_pair(&self->members, which, 0) == self->list->count)
        vec_push(self->list, which);
}

void commonsense_add_classes_above(const commonsense *self, id_list *classes) {
    meaning_set found = {.list = classes};
    for (size_t i = 0; i < classes->count; i++) {
        meaning lower = classes->items[i];
        vec_each (added, &self->added_parents)
            if (added->from == lower)
                set_add(&found, added->to);
        fact_range parents = knowledge_facts(self->base, lower, RELATION_IS_A);
        vec_each (parent, &parents)
            set_add(&found, parent->object);
    }
    names_free(&found.members);
}

const id_list *commonsense_classes(commonsense *self, kind which) {
    kind_state *state = self->kinds.items[which];
    if (!state->has_classes) {
        state->has_classes = true;
        id_list_add(&state->classes, state->entry.means);
        commonsense_add_classes_above(self, &state->classes);
    }
    return &state->classes;
}

bool commonsense_is_room(const commonsense *self, kind place) {
    meaning which = commonsense_kind(self, place).means;
    vec_each (added, &self->added_contents)
        if (added->from == which)
            return true;
    uint32_t flags = knowledge_concept(self->base, which).flags;
    return flags & CONCEPT_ROOM && (!(flags & CONCEPT_GENERAL) || commonsense_is_dated(self));
}

bool commonsense_is_common(const commonsense *self, kind place) {
    return knowledge_concept(self->base, commonsense_kind(self, place).means).flags &
           CONCEPT_COMMON;
}

kinship *commonsense_kinship(commonsense *self, kind one, kind other) {
    enum { MOST_KINSHIPS_KEPT = 100000 };
    if (self->kinships.count == MOST_KINSHIPS_KEPT) {
        pair_index_free(&self->asked);
        self->kinships.count = 0;
    }
    uint32_t index = pair_index_add(&self->asked, one, other);
    vec_extend(&self->kinships, (size_t)index + 1);
    return &self->kinships.items[index];
}

double *commonsense_memo(commonsense *self, kind place, const id_list *things) {
    enum { MOST_MEMOS_KEPT = 20000 };
    if (self->memos.count == MOST_MEMOS_KEPT) {
        names_free(&self->memo_keys);
        self->memos.count = 0;
    }
    id_list *key = &self->memo_key;
    key->count = 0;
    vec_push(key, place);
    vec_each (thing, things)
        vec_push(key, *thing);
    uint32_t index = names_add_bytes(&self->memo_keys, key->items, key->count * sizeof(kind));
    if (index == self->memos.count)
        vec_push(&self->memos, NAN);
    return &self->memos.items[index];
}

bool stands_for(const commonsense *self, kind category, meaning which) {
    const kind_state *wanted = self->kinds.items[category];
    bool any_sense = !wanted->pinned && wanted->entry.origin == KIND_KNOWN;
    return which == wanted->entry.means ||
           (any_sense && text_equal(knowledge_concept(self->base, which).head, wanted->entry.word));
}

static bool is_below(commonsense *self, kind which, kind category) {
    const id_list *classes = commonsense_classes(self, which);
    vec_each (above, classes)
        if (stands_for(self, category, *above))
            return true;
    fact_range loosely = knowledge_facts(self->base, classes->items[0], RELATION_PASSES_FOR);
    vec_each (fact, &loosely)
        if (fact->object == commonsense_kind(self, category).means)
            return true;
    return false;
}

bool commonsense_is_a(commonsense *self, kind which, kind category) {
    kinship *known = commonsense_kinship(self, which, category);
    if (!known->has_is_a)
        known->is_a = is_below(self, which, category);
    known->has_is_a = true;
    return known->is_a;
}

bool inherits_contents(const commonsense *self, kind place, meaning category) {
    /* A crowd has something to say even of "area" and "object", which would fit every place. */
    if (category == commonsense_kind(self, place).means || category >= self->concept_count)
        return true;
    concept_entry above = knowledge_concept(self->base, category);
    vec_each (added, &self->added_contents)
        if (added->from == category)
            return true;
    return above.flags & CONCEPT_PLACE ? concept_is_specific_place(above.flags)
                                       : above.kinds <= MOST_KINDS_OF_A_SPECIFIC_PLACE;
}

const id_list *commonsense_contents(commonsense *self, kind place) {
    kind_state *state = self->kinds.items[place];
    if (state->has_contents)
        return &state->contents;
    state->has_contents = true;
    const id_list *classes = commonsense_classes(self, place);
    meaning_set found = {.list = &state->contents};
    vec_each (above, classes) {
        if (!inherits_contents(self, place, *above))
            continue;
        vec_each (added, &self->added_contents)
            if (added->from == *above)
                set_add(&found, added->to);
        fact_range listed = knowledge_facts(self->base, *above, RELATION_HOLDS);
        vec_each (fact, &listed)
            set_add(&found, fact->object);
    }
    names_free(&found.members);
    return &state->contents;
}

void commonsense_places_for(commonsense *self, kind thing, id_list *out) {
    const id_list *classes = commonsense_classes(self, thing);
    vec_each (above, classes) {
        vec_each (added, &self->added_contents)
            if (added->to == *above)
                id_list_add(out, kind_meaning(self, added->from, AS_PLACE));
        fact_range places = knowledge_facts(self->base, *above, RELATION_FOUND_IN);
        vec_each (fact, &places)
            id_list_add(out, kind_meaning(self, fact->object, AS_PLACE));
    }
}

const id_list *commonsense_neighbours(commonsense *self, kind place) {
    kind_state *state = self->kinds.items[place];
    if (state->has_neighbours)
        return &state->neighbours;
    state->has_neighbours = true;
    vec_each (above, commonsense_classes(self, place)) {
        fact_range near = knowledge_facts(self->base, *above, RELATION_NEAR);
        vec_each (fact, &near)
            if (knowledge_concept(self->base, fact->object).flags & CONCEPT_PLACE)
                id_list_add(&state->neighbours, kind_meaning(self, fact->object, AS_PLACE));
        if (state->neighbours.count > 0)
            break;
    }
    return &state->neighbours;
}

const id_list *commonsense_rooms_for(commonsense *self, kind thing) {
    kind_state *state = self->kinds.items[thing];
    if (state->has_suggested)
        return &state->suggested;
    state->has_suggested = true;
    id_list places = {0};
    commonsense_places_for(self, thing, &places);
    vec_each (place, &places) {
        if (!commonsense_is_room(self, *place))
            continue;
        /* A guess is passed on by name, so it must be what that name means. */
        kind_entry entry = commonsense_kind(self, *place);
        kind named = commonsense_place(self, entry.name);
        if (commonsense_kind(self, named).means == entry.means)
            vec_push(&state->suggested, named);
    }
    vec_free(&places);
    return &state->suggested;
}

static bool taxonomy_is_a(void *context, const char *type, const char *category) {
    commonsense *self = context;
    kind as_place = commonsense_place(self, type);
    kind as_thing = commonsense_thing(self, type);
    if (commonsense_is_a(self, as_thing, commonsense_thing(self, category)))
        return true;
    /* Facts do not say whether a type is a place's. Synonyms for one place must match all the same.
     */
    meaning place = commonsense_kind(self, as_place).means;
    return knowledge_concept(self->base, place).flags & CONCEPT_PLACE &&
           place == commonsense_kind(self, commonsense_place(self, category)).means;
}

static void taxonomy_list_classes(void *context, const char *type, text_list *out) {
    const id_list *classes = commonsense_classes(context, commonsense_thing(context, type));
    for (size_t i = 1; i < classes->count; i++)
        vec_push(out, commonsense_meaning_name(context, classes->items[i]));
}

taxonomy commonsense_taxonomy(commonsense *self) {
    return (taxonomy){self, taxonomy_is_a, taxonomy_list_classes};
}
