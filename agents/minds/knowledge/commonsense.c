#include "agents/minds/knowledge/commonsense.h"

#include "agents/minds/knowledge/words.h"
#include "common/names.h"
#include "common/text.h"

typedef enum { AS_THING, AS_PLACE, ROLES } role;

typedef struct {
    kind_entry entry;
    bool pinned;
    id_list classes, contents; /* Filled when first asked for. */
    bool has_classes, has_contents;
} kind_state;

typedef struct {
    meaning from, to;
} edge;

struct commonsense {
    const knowledge_base *base;
    uint32_t concept_count;
    names spellings[ROLES]; /* As asked for, folded or not. */
    id_list kind_of[ROLES]; /* Numbered like those. */
    names by_meaning;       /* Pairs of meaning and role. */
    id_list kind_by_meaning;
    VEC(kind_state *) kinds;
    names own_meanings; /* Names that the base does not have. */
    names defined;
    id_list pins; /* Numbered like `defined`: a id, or NONE. */
    VEC(edge) added_parents, added_contents;
    arena memory;
};

commonsense *commonsense_new(const knowledge_base *base) {
    commonsense *self = memory_new(1, sizeof *self);
    self->base = base;
    self->concept_count = knowledge_concept_count(base);
    return self;
}

void commonsense_destroy(commonsense *self) {
    if (!self)
        return;
    for (role as = AS_THING; as < ROLES; as++) {
        names_free(&self->spellings[as]);
        vec_free(&self->kind_of[as]);
    }
    vec_each (state, &self->kinds) {
        vec_free(&(*state)->classes);
        vec_free(&(*state)->contents);
    }
    vec_free(&self->kinds);
    vec_free(&self->kind_by_meaning);
    vec_free(&self->pins);
    vec_free(&self->added_parents);
    vec_free(&self->added_contents);
    names_free(&self->by_meaning);
    names_free(&self->own_meanings);
    names_free(&self->defined);
    arena_free(&self->memory);
    free(self);
}

/* Whether the scenario or the base has these very words, in the singular or the plural. */
static bool read_exactly(commonsense *self, const char *name, role as, kind_state *state) {
    text_list forms = {0};
    words_list_singulars(self->base, &self->memory, name, &forms);
    bool found = false;
    for (size_t i = 0; !found && i < forms.count; i++) {
        word_entry word;
        uint32_t definition = names_find(&self->defined, forms.items[i]);
        bool in_base = knowledge_find_word(self->base, forms.items[i], &word);
        found = in_base || definition != NONE;
        if (!found)
            continue;
        state->pinned = definition != NONE && self->pins.items[definition] != NONE;
        state->entry.word = forms.items[i];
        state->entry.standing = in_base ? KIND_KNOWN : KIND_DEFINED;
        if (state->pinned)
            state->entry.means = self->pins.items[definition];
        else if (in_base)
            state->entry.means = as == AS_PLACE ? word.as_place : word.as_thing;
        else
            state->entry.means =
                self->concept_count + names_add(&self->own_meanings, forms.items[i]);
    }
    vec_free(&forms);
    return found;
}

static kind add_kind(commonsense *self, const kind_state *state) {
    vec_push(&self->kinds, arena_copy(&self->memory, state, sizeof *state));
    return (kind)self->kinds.count - 1;
}

/* A compound that nobody knows is taken for a kind of its last words. */
static kind read_name(commonsense *self, const char *name, role as) {
    kind_state state = {.entry = {name, .word = ""}};
    if (read_exactly(self, name, as, &state))
        return add_kind(self, &state);
    state.entry.means = self->concept_count + names_add(&self->own_meanings, name);
    state.entry.standing = KIND_UNKNOWN;
    for (const char *space = strchr(name, ' '); space && state.entry.standing == KIND_UNKNOWN;
         space = strchr(space + 1, ' ')) {
        kind_state head = {0};
        if (!read_exactly(self, space + 1, as, &head))
            continue;
        state.entry.standing = KIND_BY_HEAD_WORD;
        state.entry.word = head.entry.word;
        vec_push(&state.classes, state.entry.means);
        vec_push(&state.classes, head.entry.means);
    }
    return add_kind(self, &state);
}

static kind kind_named(commonsense *self, const char *spelling, role as) {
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

static kind kind_meaning(commonsense *self, meaning which, role as) {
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

static void add_classes_above(const commonsense *self, id_list *classes) {
    for (size_t i = 0; i < classes->count; i++) {
        meaning lower = classes->items[i];
        vec_each (added, &self->added_parents)
            if (added->from == lower)
                id_list_add(classes, added->to);
        concept_ids parents = knowledge_concept(self->base, lower).parents;
        for (size_t k = 0; k < parents.count; k++)
            id_list_add(classes, parents.ids[k]);
    }
}

const id_list *commonsense_classes(commonsense *self, kind which) {
    kind_state *state = self->kinds.items[which];
    if (!state->has_classes) {
        state->has_classes = true;
        id_list_add(&state->classes, state->entry.means);
        add_classes_above(self, &state->classes);
    }
    return &state->classes;
}

bool commonsense_is_room(const commonsense *self, kind place) {
    meaning which = commonsense_kind(self, place).means;
    vec_each (added, &self->added_contents)
        if (added->from == which)
            return true;
    return knowledge_concept(self->base, which).flags & CONCEPT_ROOM;
}

/* A class may be meant in any sense that it heads, so that both of WordNet's foods are "food". */
bool commonsense_is_a(commonsense *self, kind which, kind category) {
    const kind_state *wanted = self->kinds.items[category];
    bool any_sense = !wanted->pinned && wanted->entry.standing == KIND_KNOWN;
    const id_list *classes = commonsense_classes(self, which);
    vec_each (above, classes) {
        if (*above == wanted->entry.means ||
            (any_sense &&
             text_equal(knowledge_concept(self->base, *above).head, wanted->entry.word)))
            return true;
    }
    return false;
}

const id_list *commonsense_contents(commonsense *self, kind place) {
    kind_state *state = self->kinds.items[place];
    if (state->has_contents)
        return &state->contents;
    state->has_contents = true;
    const id_list *classes = commonsense_classes(self, place);
    vec_each (above, classes) {
        vec_each (added, &self->added_contents)
            if (added->from == *above)
                id_list_add(&state->contents, added->to);
        concept_ids listed = knowledge_concept(self->base, *above).contents;
        for (size_t i = 0; i < listed.count; i++)
            id_list_add(&state->contents, listed.ids[i]);
    }
    return &state->contents;
}

void commonsense_places_for(commonsense *self, kind thing, id_list *out) {
    const id_list *classes = commonsense_classes(self, thing);
    vec_each (above, classes) {
        vec_each (added, &self->added_contents)
            if (added->to == *above)
                id_list_add(out, kind_meaning(self, added->from, AS_PLACE));
        concept_ids places = knowledge_concept(self->base, *above).found_in;
        for (size_t i = 0; i < places.count; i++)
            id_list_add(out, kind_meaning(self, places.ids[i], AS_PLACE));
    }
}

static bool find_pin(commonsense *self, const Wits__TypeDefinition *type, uint32_t *pin,
                     error *err) {
    word_entry word = {0};
    word_entry category = {0};
    *pin = NONE;
    if (!type->sense_number && !*type->sense_class)
        return true;
    if (!knowledge_find_word(self->base, type->name, &word))
        return fail(err,
                    "common sense has no word \"%s\", so it has no sense to pin; use `is a` to add "
                    "the type",
                    type->name);
    if (type->sense_number && type->sense_number <= word.senses.count)
        *pin = word.senses.ids[type->sense_number - 1];
    knowledge_find_word(self->base, type->sense_class, &category);
    for (size_t i = 0; *pin == NONE && i < word.senses.count; i++) {
        id_list classes = {0};
        vec_push(&classes, word.senses.ids[i]);
        add_classes_above(self, &classes);
        for (size_t k = 0; k < category.senses.count; k++)
            if (id_list_has(&classes, category.senses.ids[k]))
                *pin = word.senses.ids[i];
        vec_free(&classes);
    }
    return *pin != NONE ||
           fail(err, "\"%s\" has no such sense; `wits kb senses \"%s\"` lists its %zu", type->name,
                type->name, word.senses.count);
}

/* A head word's class is the kind's own; as an edge, it also serves the kinds defined below it. */
static meaning linked_meaning(commonsense *self, const char *name, role as) {
    kind named = kind_named(self, name, as);
    const kind_state *state = self->kinds.items[named];
    if (state->entry.standing == KIND_BY_HEAD_WORD)
        vec_push(&self->added_parents, (edge){state->classes.items[0], state->classes.items[1]});
    return state->entry.means;
}

static void add_edges(commonsense *self, const Wits__TypeDefinition *type) {
    meaning as_thing = linked_meaning(self, type->name, AS_THING);
    meaning as_place = linked_meaning(self, type->name, AS_PLACE);
    for (size_t i = 0; i < type->n_is_a; i++) {
        edge things = {as_thing, linked_meaning(self, type->is_a[i], AS_THING)};
        edge places = {as_place, linked_meaning(self, type->is_a[i], AS_PLACE)};
        vec_push(&self->added_parents, things);
        /* The definition does not say which use it means, so it holds for a place if it can. */
        if (knowledge_concept(self->base, places.to).flags & CONCEPT_PLACE)
            vec_push(&self->added_parents, places);
    }
    for (size_t i = 0; i < type->n_found_in; i++) {
        edge listed = {linked_meaning(self, type->found_in[i], AS_PLACE), as_thing};
        vec_push(&self->added_contents, listed);
    }
}

bool commonsense_define(commonsense *self, Wits__TypeDefinition *const *types, size_t count,
                        size_t *faulty, error *err) {
    for (*faulty = 0; *faulty < count; ++*faulty) {
        uint32_t pin;
        if (!find_pin(self, types[*faulty], &pin, err))
            return false;
        if (names_add(&self->defined, types[*faulty]->name) == self->pins.count)
            vec_push(&self->pins, pin);
    }
    for (size_t i = 0; i < count; i++)
        add_edges(self, types[i]);
    return true;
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
