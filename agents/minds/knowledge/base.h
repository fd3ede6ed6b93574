/* The compiled commonsense base: a read-only file that every agent maps, so that it costs none of
 * them private memory. A concept is one sense of some words. */
#pragma once

#include "common/buffer.h"

typedef struct knowledge_base knowledge_base;

typedef struct {
    const uint32_t *ids;
    size_t count;
} concept_ids;

enum {
    CONCEPT_PLACE = 1,
    CONCEPT_GENERAL = 2, /* A place as broad as "room", which says nothing of what it holds. */
    CONCEPT_ROOM = 4,    /* A place that an unknown room might be; a drawer or a park is not. */
};

typedef struct {
    const char *name; /* Its most used word. */
    const char *head; /* The word that its source lists first. */
    const char *gloss;
    uint32_t flags;
    concept_ids parents;
    concept_ids contents; /* Of a place: the classes of things that it suggests. */
    concept_ids found_in; /* The reverse. */
} concept_entry;

typedef struct {
    concept_ids senses;
    uint32_t as_thing, as_place; /* The sense that suits each use in a physical scene. */
} word_entry;

knowledge_base *knowledge_open(const char *path, error *err);
void knowledge_close(knowledge_base *self);

uint32_t knowledge_concept_count(const knowledge_base *self);
concept_entry knowledge_concept(const knowledge_base *self, uint32_t id);

/* Words are spelled as by text_folded. */
bool knowledge_find_word(const knowledge_base *self, const char *word, word_entry *out);

/* The words in order of their bytes. */
uint32_t knowledge_word_count(const knowledge_base *self);
const char *knowledge_word_at(const knowledge_base *self, uint32_t index, word_entry *out);

/* NULL unless the word is a plural that no rule makes, such as "mice". */
const char *knowledge_irregular_singular(const knowledge_base *self, const char *word);

/* What a base holds before it is written. All zeroes is an empty draft. */
typedef struct knowledge_draft knowledge_draft;
void knowledge_encode(const knowledge_draft *draft, buffer *out);
