/* A commonsense base while sources are being read into it. All zeroes is an empty draft. WordNet,
 * if it is wanted, comes first. Sources meet through words: a name that an earlier source has means
 * that source's concept. */
#pragma once

#include "agents/knowledge/base.h"
#include "agents/knowledge/words.h"
#include "common/base/names.h"

typedef enum { SOURCE_WORDNET, SOURCE_YAML, SOURCE_ONTOLOGY, SOURCE_CONCEPTNET } source_format;

typedef struct {
    const char *name;
    source_format format;
} draft_source;

typedef struct {
    uint32_t name, head; /* Words. */
    uint32_t gloss;      /* A phrase, or NONE. */
    uint32_t kinds;
    uint16_t flags, source;
} draft_concept;

typedef struct {
    uint32_t as[ROLES]; /* Concepts. */
    uint32_t source;
} draft_word;

/* What only WordNet's concepts have. */
typedef struct {
    id_list parents;
    uint32_t domain; /* The lexicographer's file, such as that of foods. */
} draft_synset;

typedef struct {
    VEC(draft_source) sources; /* The last is the one being read. */
    VEC(draft_concept) concepts;
    VEC(draft_synset) synsets; /* Numbered like the first concepts. */
    names spellings;
    VEC(draft_word) words; /* Numbered like `spellings`. */
    VEC(id_list) senses;   /* Numbered like the first words, which are WordNet's. */
    names gapless;         /* The spellings that have gaps, without them. */
    id_list gapless_words; /* Numbered like those. */
    names plurals;
    text_list singulars; /* Numbered like `plurals`. */
    names phrases;
    VEC(knowledge_fact) facts;
    size_t tidy_facts; /* How many there were when repeats were last dropped. */
    arena memory;
    arena scratch; /* Whoever reads a source resets this as it goes. */
} knowledge_draft;

void draft_free(knowledge_draft *self);

/* Whatever is added from now on is this source's. */
void draft_begin_source(knowledge_draft *self, source_format format, const char *name);

/* Fails once the draft is larger than a base may be. */
bool draft_check_size(const knowledge_draft *self, error *err);

/* By its exact spelling. A new word means nothing yet: both of its senses are NONE. */
uint32_t draft_add_word(knowledge_draft *self, const char *spelling);

/* Allows for gaps and plurals. NONE if there is no such word. */
uint32_t draft_find_word(knowledge_draft *self, const char *name);
lexicon draft_lexicon(knowledge_draft *self);

/* A concept that is called by this word, whose senses stay as they are unless it had none. */
uint32_t draft_add_concept(knowledge_draft *self, uint32_t word);

/* A further sense of one of WordNet's words, which goes on meaning what it did. */
uint32_t draft_add_sense(knowledge_draft *self, uint32_t word);

/* The concept that a name means, which is a new one if the name is new. */
uint32_t draft_concept_named(knowledge_draft *self, const char *name, word_role as);

/* Where things are said to be: a place, or else a thing that holds or carries them. */
uint32_t draft_location_named(knowledge_draft *self, const char *name);

void draft_add_plural(knowledge_draft *self, const char *plural, const char *singular);
void draft_add_fact(knowledge_draft *self, uint32_t subject, fact_relation how, uint32_t object,
                    unsigned strength);

/* Sorts the facts as a base has them, and keeps the strongest of those that a source repeats. */
void draft_tidy_facts(knowledge_draft *self);

static inline bool draft_is_synset(const knowledge_draft *self, uint32_t id) {
    return id < self->synsets.count;
}
static inline const char *draft_concept_name(const knowledge_draft *self, uint32_t id) {
    return names_text(&self->spellings, self->concepts.items[id].name);
}
/* The senses of one of WordNet's words. Any other word, and NONE, has none. */
concept_ids draft_senses(const knowledge_draft *self, uint32_t word);

/* Whether WordNet has the concept at or below that class. */
bool draft_is_below(const knowledge_draft *self, uint32_t id, uint32_t category);

/* The sense of `word` that WordNet has below some sense of `class_word`, or NONE. The word's usual
 * sense is tried first. */
uint32_t draft_sense_below(const knowledge_draft *self, uint32_t word, uint32_t class_word);

/* Joins up what the sources said. Call it once, after the last of them. */
void draft_link(knowledge_draft *self);

/* The contents of a base's file. */
void draft_encode(const knowledge_draft *self, buffer *out);
