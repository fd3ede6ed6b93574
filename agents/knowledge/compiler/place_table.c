#include "agents/knowledge/compiler/place_table.h"

#include "common/base/text.h"
#include "common/yaml/read.h"

enum { ALWAYS = 97, USUALLY = 85, OFTEN = 50, SOMETIMES = 20, RARELY = 5 };

/* A key whose values are each a fact about the entry. */
typedef struct {
    const char *key;
    fact_relation how;
    unsigned strength;
} fact_key;

typedef struct {
    const char *key, *entry_title;
    word_role as;
    const char *const *entry_keys;
} section;

static const fact_key fact_keys[] = {
    {"is a", RELATION_IS_A, FULL_STRENGTH},   {"usually", RELATION_HOLDS, USUALLY},
    {"often", RELATION_HOLDS, OFTEN},         {"sometimes", RELATION_HOLDS, SOMETIMES},
    {"found in", RELATION_FOUND_IN, USUALLY}, {"on", RELATION_ON, OFTEN},
    {"under", RELATION_UNDER, OFTEN},         {"near", RELATION_NEAR, OFTEN},
    {"part of", RELATION_PART_OF, USUALLY},   {"color", RELATION_COLOR, USUALLY},
    {"used for", RELATION_USED_FOR, USUALLY}, {"always", RELATION_HOLDS, ALWAYS},
    {"rarely", RELATION_HOLDS, RARELY},
};

static const section sections[] = {
    {"types", "a type", AS_THING,
     (const char *const[]){"sense", "synonyms", "is a", "found in", "on", "under", "near",
                           "part of", "color", "used for", NULL}},
    {"places", "a place", AS_PLACE,
     (const char *const[]){"sense", "synonyms", "common", "is a", "always", "usually", "often",
                           "sometimes", "rarely", "near", "part of", "used for", NULL}},
};

typedef struct {
    knowledge_draft *draft;
    const section *within;
    const char *name; /* Of the entry being read. */
    const node *entry;
    names added_keys;     /* Pairs of word and class. */
    id_list added_senses; /* Numbered like those. */
    error *err;
} place_table;

/* The word's other use follows along, unless it has a sense of its own. */
static void set_sense(place_table *self, uint32_t word, uint32_t id) {
    knowledge_draft *draft = self->draft;
    draft_word *entry = &draft->words.items[word];
    word_role other = self->within->as == AS_THING ? AS_PLACE : AS_THING;
    bool is_a_place = entry->as[AS_PLACE] != NONE &&
                      draft->concepts.items[entry->as[AS_PLACE]].flags & CONCEPT_PLACE;
    /* "Blacksmith" may name a place, and is still a person. */
    bool is_a_thing = draft_is_synset(draft, entry->as[AS_THING]) && !is_a_place;
    if (entry->as[other] == entry->as[self->within->as] &&
        !(other == AS_THING ? is_a_thing : is_a_place))
        entry->as[other] = id;
    entry->as[self->within->as] = id;
    entry->source = (uint32_t)draft->sources.count - 1;
}

static bool read_sense(place_table *self) {
    knowledge_draft *draft = self->draft;
    const node *sense = node_get(self->entry, "sense");
    const char *wanted = NULL;
    if (!sense || !node_folded(&draft->scratch, sense, &wanted, self->err))
        return !sense;
    if (text_equal(wanted, "new")) {
        uint32_t word = draft_add_word(draft, self->name);
        set_sense(self, word, draft_add_concept(draft, word));
        return true;
    }
    if (draft->synsets.count == 0)
        return true; /* Without WordNet, a word has one sense. */
    uint32_t word = draft_find_word(draft, self->name);
    concept_ids senses = draft_senses(draft, word);
    if (senses.count == 0)
        return node_fail(sense, self->err,
                         "WordNet has no word \"%s\", so it has no sense to pin; use `is a` to add "
                         "the type",
                         self->name);
    int64_t number = 0;
    uint32_t pin = node_is_integer(sense, &number) && number >= 1 && (size_t)number <= senses.count
                       ? senses.items[number - 1]
                       : draft_sense_below(draft, word, draft_find_word(draft, wanted));
    if (pin == NONE)
        return node_fail(sense, self->err,
                         "\"%s\" has no such sense; `wits kb senses \"%s\"` lists its %zu",
                         self->name, self->name, senses.count);
    set_sense(self, word, pin);
    return true;
}

static bool read_synonyms(place_table *self) {
    knowledge_draft *draft = self->draft;
    uint32_t id = draft_concept_named(draft, self->name, self->within->as);
    if (self->within->as == AS_PLACE) {
        draft->concepts.items[id].flags |= CONCEPT_PLACE | CONCEPT_ROOM;
        draft->concepts.items[id].name = draft_find_word(draft, self->name); /* For guesses. */
    }
    bool is_common = false;
    if (!node_bool(node_get(self->entry, "common"), &is_common, self->err))
        return false;
    draft->concepts.items[id].flags |= is_common ? CONCEPT_COMMON : 0;
    const node *list = node_get(self->entry, "synonyms");
    for (size_t i = 0; i < node_item_count(list); i++) {
        const char *name = "";
        if (!node_folded(&draft->scratch, node_item(list, i), &name, self->err))
            return false;
        uint32_t word = draft_add_word(draft, name);
        uint32_t former = draft->words.items[word].as[self->within->as];
        if (former == id)
            continue;
        /* What was said under that name comes along, unless it is WordNet's. */
        if (former != NONE && !draft_is_synset(draft, former))
            draft_add_fact(draft, former, RELATION_SAME_AS, id, FULL_STRENGTH);
        set_sense(self, word, id);
    }
    return true;
}

/* A thing may name its sense by a class, as in "bow (weapon)". If WordNet has no such sense, the
 * word gains one. */
static uint32_t thing_named(place_table *self, const char *name) {
    knowledge_draft *draft = self->draft;
    const char *bracket = strstr(name, " (");
    size_t length = strlen(name);
    if (!bracket || name[length - 1] != ')')
        return draft_concept_named(draft, name, AS_THING);
    const char *plain = arena_text_part(&draft->scratch, name, (size_t)(bracket - name));
    const char *category = arena_text_part(&draft->scratch, bracket + 2, strlen(bracket) - 3);
    uint32_t word = draft_find_word(draft, plain);
    uint32_t class_word = draft_find_word(draft, category);
    if (draft_senses(draft, word).count == 0 || class_word == NONE)
        return draft_concept_named(draft, plain, AS_THING);
    uint32_t sense = draft_sense_below(draft, word, class_word);
    if (sense != NONE)
        return sense;
    uint32_t index = names_add_pair(&self->added_keys, word, class_word);
    if (index == self->added_senses.count) {
        sense = draft_add_sense(draft, word);
        vec_push(&self->added_senses, sense);
        draft_add_fact(draft, sense, RELATION_IS_A, draft->words.items[class_word].as[AS_THING],
                       FULL_STRENGTH);
    }
    return self->added_senses.items[index];
}

static bool add_fact(place_table *self, const fact_key *said, const node *item) {
    knowledge_draft *draft = self->draft;
    const char *value = "";
    if (!node_folded(&draft->scratch, item, &value, self->err))
        return false;
    uint32_t id = draft_concept_named(draft, self->name, self->within->as);
    if (said->how == RELATION_HOLDS) {
        uint32_t thing = thing_named(self, value);
        draft_add_fact(draft, thing, RELATION_FOUND_IN, id, said->strength);
        return true;
    }
    uint32_t object = relation_takes_phrase(said->how) ? names_add(&draft->phrases, value)
                      : said->how == RELATION_FOUND_IN
                          ? draft_location_named(draft, value)
                          : draft_concept_named(draft, value, self->within->as);
    /* A place that nobody has heard of is one that an unknown room might be. */
    if (said->how == RELATION_FOUND_IN && !draft_is_synset(draft, object))
        draft->concepts.items[object].flags |= CONCEPT_PLACE | CONCEPT_ROOM;
    if (said->how == RELATION_IS_A && object != id && draft_is_below(draft, object, id))
        return node_fail(item, self->err,
                         "WordNet has \"%s\" as a kind of \"%s\"; if you mean another sense, pin "
                         "it with `sense`",
                         value, self->name);
    draft_add_fact(draft, id, said->how, object, said->strength);
    return true;
}

static bool read_facts(place_table *self) {
    for (const fact_key *said = fact_keys; said < fact_keys + COUNT_OF(fact_keys); said++) {
        const node *list = node_get(self->entry, said->key);
        for (size_t i = 0; i < node_item_count(list); i++)
            if (!add_fact(self, said, node_item(list, i)))
                return false;
    }
    return true;
}

static bool read_entries(place_table *self, const node *root, bool (*read)(place_table *)) {
    for (self->within = sections; self->within < sections + COUNT_OF(sections); self->within++) {
        const node *entries = node_get(root, self->within->key);
        if (!node_check_map(entries, "entries by name", self->err))
            return false;
        for (size_t i = 0; entries && i < entries->count; i++) {
            arena_reset(&self->draft->scratch);
            self->entry = entries->values[i];
            if (!node_folded(&self->draft->scratch, entries->keys[i], &self->name, self->err) ||
                !node_check_keys(self->entry, self->within->entry_title, self->within->entry_keys,
                                 self->err) ||
                !read(self))
                return false;
        }
    }
    return true;
}

bool place_table_read(knowledge_draft *draft, const node *const *roots, size_t count,
                      const char *name, error *err) {
    static const char *const keys[] = {"source", "types", "places", NULL};
    for (const node *const *root = roots; root < roots + count; root++) {
        if (!node_check_keys(*root, "a file of knowledge", keys, err) ||
            !node_name(node_get(*root, "source"), &name, err))
            return false;
        if (!node_get(*root, "types") && !node_get(*root, "places"))
            return node_fail(*root, err,
                             "this file holds no knowledge; give it `types` or `places`");
    }
    if (draft->sources.count == 0 || !text_equal(vec_last(&draft->sources)->name, name))
        draft_begin_source(draft, SOURCE_YAML, name);
    /* Every word gets its meaning before any is used, so the order of entries does not matter. */
    static bool (*const passes[])(place_table *) = {read_sense, read_synonyms, read_facts};
    place_table self = {draft, .err = err};
    bool read = true;
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++)
        for (size_t i = 0; read && i < count; i++)
            read = read_entries(&self, roots[i], passes[pass]);
    names_free(&self.added_keys);
    vec_free(&self.added_senses);
    return read && draft_check_size(draft, err);
}
