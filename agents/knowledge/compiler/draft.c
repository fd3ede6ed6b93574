#include "agents/knowledge/compiler/draft.h"

/* With names of up to MAX_NAME_BYTES, these keep every offset in a base within 32 bits. */
enum { MAX_NAMES = 10000000, MAX_FACTS = 50000000 };
enum { FEWEST_FACTS_TO_TIDY = 1 << 20, DEEPEST_TAXONOMY = 32 };

void draft_free(knowledge_draft *self) {
    vec_each (each, &self->synsets)
        vec_free(&each->parents);
    vec_each (senses, &self->senses)
        vec_free(senses);
    vec_free(&self->sources);
    vec_free(&self->concepts);
    vec_free(&self->synsets);
    vec_free(&self->words);
    vec_free(&self->senses);
    vec_free(&self->gapless_words);
    vec_free(&self->singulars);
    vec_free(&self->facts);
    names_free(&self->spellings);
    names_free(&self->gapless);
    names_free(&self->plurals);
    names_free(&self->phrases);
    arena_free(&self->memory);
    arena_free(&self->scratch);
}

void draft_begin_source(knowledge_draft *self, source_format format, const char *name) {
    vec_push(&self->sources, (draft_source){arena_text(&self->memory, name), format});
}

static uint16_t current_source(const knowledge_draft *self) {
    return (uint16_t)(self->sources.count - 1);
}

bool draft_check_size(const knowledge_draft *self, error *err) {
    size_t name_count = MAX(self->words.count, self->concepts.count) + names_count(&self->phrases) +
                        self->singulars.count;
    return (name_count <= MAX_NAMES && self->facts.count <= MAX_FACTS) ||
           fail(err, "a base holds at most %d names and %d facts; build it from less", MAX_NAMES,
                MAX_FACTS);
}

uint32_t draft_add_word(knowledge_draft *self, const char *spelling) {
    uint32_t word = names_add(&self->spellings, spelling);
    if (word < self->words.count)
        return word;
    vec_push(&self->words, (draft_word){{NONE, NONE}, current_source(self)});
    const char *gapless = words_without_gaps(&self->scratch, spelling);
    if (strlen(gapless) < strlen(spelling) &&
        names_add(&self->gapless, gapless) == self->gapless_words.count)
        vec_push(&self->gapless_words, word);
    return word;
}

static const char *find_spelling(const void *context, const char *spelling, uint32_t *flags) {
    knowledge_draft *self = (knowledge_draft *)context;
    uint32_t word = names_find(&self->spellings, spelling);
    if (word == NONE) {
        const char *gapless = words_without_gaps(&self->scratch, spelling);
        uint32_t index = names_find(&self->gapless, gapless);
        word = index == NONE ? names_find(&self->spellings, gapless)
                             : self->gapless_words.items[index];
    }
    if (word == NONE || self->words.items[word].as[AS_THING] == NONE)
        return NULL;
    *flags = self->concepts.items[self->words.items[word].as[AS_THING]].flags;
    return names_text(&self->spellings, word);
}

static const char *find_singular(const void *context, const char *plural) {
    const knowledge_draft *self = context;
    uint32_t index = names_find(&self->plurals, plural);
    return index == NONE ? NULL : self->singulars.items[index];
}

lexicon draft_lexicon(knowledge_draft *self) {
    return (lexicon){self, find_spelling, find_singular, &self->scratch, false};
}

uint32_t draft_find_word(knowledge_draft *self, const char *name) {
    lexicon known = draft_lexicon(self);
    const char *spelling = words_read(&known, name);
    return spelling ? names_find(&self->spellings, spelling) : NONE;
}

uint32_t draft_add_concept(knowledge_draft *self, uint32_t word) {
    uint32_t id = (uint32_t)self->concepts.count;
    vec_push(&self->concepts, (draft_concept){word, word, NONE, .source = current_source(self)});
    for (word_role as = AS_THING; as < ROLES; as++)
        if (self->words.items[word].as[as] == NONE)
            self->words.items[word].as[as] = id;
    return id;
}

uint32_t draft_add_sense(knowledge_draft *self, uint32_t word) {
    uint32_t id = draft_add_concept(self, word);
    if (word < self->senses.count)
        vec_push(&self->senses.items[word], id);
    return id;
}

uint32_t draft_concept_named(knowledge_draft *self, const char *name, word_role as) {
    uint32_t word = draft_find_word(self, name);
    return word == NONE ? draft_add_concept(self, draft_add_word(self, name))
                        : self->words.items[word].as[as];
}

uint32_t draft_location_named(knowledge_draft *self, const char *name) {
    /* A plural is often a word of its own, but never the place. */
    lexicon known = draft_lexicon(self);
    uint32_t place = draft_concept_named(self, name, AS_PLACE);
    const char *singular = self->concepts.items[place].flags & (CONCEPT_PLACE | CONCEPT_PHYSICAL)
                               ? NULL
                               : words_singular(&known, name);
    uint32_t other = singular ? draft_concept_named(self, singular, AS_PLACE) : place;
    return self->concepts.items[other].flags & CONCEPT_PLACE ? other : place;
}

void draft_add_plural(knowledge_draft *self, const char *plural, const char *singular) {
    if (names_add(&self->plurals, plural) == self->singulars.count)
        vec_push(&self->singulars, arena_text(&self->memory, singular));
}

void draft_add_fact(knowledge_draft *self, uint32_t subject, fact_relation how, uint32_t object,
                    unsigned strength) {
    vec_push(&self->facts, (knowledge_fact){subject, object, current_source(self), (uint8_t)how,
                                            (uint8_t)strength});
    if (self->facts.count >= MAX(2 * self->tidy_facts, FEWEST_FACTS_TO_TIDY))
        draft_tidy_facts(self);
}

static int compare_claims(const knowledge_fact *a, const knowledge_fact *b) {
    if (a->subject != b->subject)
        return COMPARE(a->subject, b->subject);
    if (a->how != b->how)
        return COMPARE(a->how, b->how);
    return a->object != b->object ? COMPARE(a->object, b->object) : COMPARE(a->source, b->source);
}

static int strongest_first(const void *left, const void *right) {
    const knowledge_fact *a = left;
    const knowledge_fact *b = right;
    int order = compare_claims(a, b);
    return order ? order : COMPARE(b->strength, a->strength);
}

void draft_tidy_facts(knowledge_draft *self) {
    vec_sort(&self->facts, strongest_first);
    uint32_t kept = 0;
    vec_each (fact, &self->facts)
        if (kept == 0 || compare_claims(&self->facts.items[kept - 1], fact) != 0)
            self->facts.items[kept++] = *fact;
    self->tidy_facts = self->facts.count = kept;
}

concept_ids draft_senses(const knowledge_draft *self, uint32_t word) {
    if (word >= self->senses.count)
        return (concept_ids){0};
    return (concept_ids){self->senses.items[word].items, self->senses.items[word].count};
}

static bool is_below(const knowledge_draft *self, uint32_t id, uint32_t category, unsigned depth) {
    if (id == category || !draft_is_synset(self, id) || depth == DEEPEST_TAXONOMY)
        return id == category;
    vec_each (parent, &self->synsets.items[id].parents)
        if (is_below(self, *parent, category, depth + 1))
            return true;
    return false;
}

bool draft_is_below(const knowledge_draft *self, uint32_t id, uint32_t category) {
    return is_below(self, id, category, 0);
}

static bool is_below_any(const knowledge_draft *self, uint32_t id, concept_ids categories) {
    vec_each (category, &categories)
        if (draft_is_below(self, id, *category))
            return true;
    return false;
}

uint32_t draft_sense_below(const knowledge_draft *self, uint32_t word, uint32_t class_word) {
    concept_ids senses = draft_senses(self, word);
    concept_ids categories = draft_senses(self, class_word);
    for (word_role as = AS_THING; senses.count > 0 && as < ROLES; as++)
        if (is_below_any(self, self->words.items[word].as[as], categories))
            return self->words.items[word].as[as];
    vec_each (sense, &senses)
        if (is_below_any(self, *sense, categories))
            return *sense;
    return NONE;
}
