/* What a scenario says of types: their senses, their classes and their places. */
#include "agents/knowledge/commonsense_parts.h"

static bool is_kind_of_word(const commonsense *self, meaning sense, const char *class_name) {
    word_entry category;
    if (!knowledge_find_word(self->base, class_name, &category))
        return false;
    id_list classes = {0};
    vec_push(&classes, sense);
    commonsense_add_classes_above(self, &classes);
    bool found = !commonsense_is_dated(self) && id_list_has(&classes, category.as_thing);
    vec_each (each, &category.senses)
        found |= id_list_has(&classes, *each);
    vec_free(&classes);
    return found;
}

static bool find_pin(commonsense *self, const Wits__TypeDefinition *type, uint32_t *pin,
                     error *err) {
    word_entry word = {0};
    *pin = NONE;
    if (!type->sense_number && !*type->sense_class)
        return true;
    if (!knowledge_find_word(self->base, type->name, &word) || word.senses.count == 0)
        return fail(err,
                    "common sense has no word \"%s\", so it has no sense to pin; use `is a` to add "
                    "the type",
                    type->name);
    if (type->sense_number && type->sense_number <= word.senses.count)
        *pin = word.senses.items[type->sense_number - 1];
    for (size_t i = 0; *pin == NONE && i < word.senses.count; i++)
        if (is_kind_of_word(self, word.senses.items[i], type->sense_class))
            *pin = word.senses.items[i];
    return *pin != NONE ||
           fail(err, "\"%s\" has no such sense; `wits kb senses \"%s\"` lists its %zu", type->name,
                type->name, word.senses.count);
}

/* The base's word that a class is, or is a kind of. Its spelling is NULL if there is none. */
static word_entry word_of_class(commonsense *self, const char *name) {
    lexicon known = commonsense_lexicon(self);
    const char *spelling = words_read(&known, name);
    spelling = spelling ? spelling : words_split(&known, name).head;
    word_entry found = {0};
    if (spelling)
        knowledge_find_word(self->base, spelling, &found);
    return found;
}

static uint32_t realms_of(const commonsense *self, meaning which) {
    return knowledge_concept(self->base, which).flags & CONCEPT_REALMS;
}

/* A hammer can serve as a weapon, a fern as decor, a snail as food and a horse as a vehicle. But no
 * spice is a weapon, and no jaguar a car. */
static bool could_be(const commonsense *self, meaning usual, word_entry category) {
    enum { FEWEST_KINDS_OF_A_USE = 300 };
    uint32_t own = realms_of(self, usual);
    uint32_t wanted = realms_of(self, category.as_thing);
    if (!own || !wanted || own & wanted)
        return true;
    if (own & CONCEPT_PLANT)
        return !(wanted & CONCEPT_CREATURE);
    if (own & CONCEPT_CREATURE && wanted & CONCEPT_MADE)
        return knowledge_concept(self->base, category.as_thing).kinds >= FEWEST_KINDS_OF_A_USE;
    return own & CONCEPT_CREATURE && wanted & CONCEPT_FOOD;
}

/* `is a` says which sense is meant: the one that the base has below such a class, or else one of
 * the scenario's own. NONE if the usual sense will do. */
static meaning sense_by_classes(commonsense *self, const Wits__TypeDefinition *type) {
    word_entry word;
    if (commonsense_is_dated(self) || !knowledge_find_word(self->base, type->name, &word))
        return NONE;
    meaning found = NONE;
    bool clashes = false;
    for (size_t i = 0; i < type->n_is_a; i++) {
        word_entry category = word_of_class(self, type->is_a[i]);
        if (!category.spelling)
            continue;
        if (is_kind_of_word(self, word.as_thing, category.spelling))
            return NONE;
        vec_each (sense, &word.senses)
            if (found == NONE && is_kind_of_word(self, *sense, category.spelling))
                found = *sense;
        clashes |= !could_be(self, word.as_thing, category);
    }
    return found == NONE && clashes
               ? self->concept_count + names_add(&self->own_meanings, type->name)
               : found;
}

/* A head word's class is the kind's own; as an edge, it also serves the kinds defined below it. */
static meaning linked_meaning(commonsense *self, const char *name, word_role as) {
    kind named = as == AS_PLACE ? commonsense_place(self, name) : commonsense_thing(self, name);
    const kind_state *state = self->kinds.items[named];
    if (state->entry.origin == KIND_BY_HEAD_WORD && state->classes.count > 1)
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
        meaning as_thing = pin == NONE ? sense_by_classes(self, types[*faulty]) : pin;
        if (names_add(&self->defined, types[*faulty]->name) < self->pins[AS_THING].count)
            continue;
        bool is_place = knowledge_concept(self->base, as_thing).flags & CONCEPT_PLACE;
        vec_push(&self->pins[AS_THING], as_thing);
        vec_push(&self->pins[AS_PLACE], is_place ? as_thing : pin);
    }
    for (size_t i = 0; i < count; i++)
        add_edges(self, types[i]);
    return true;
}
