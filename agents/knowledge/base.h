/* The compiled commonsense base: a read-only file that every agent maps, so that it costs none of
 * them private memory. A concept is one sense of some words, and a fact is what one source says of
 * a concept. */
#pragma once

#include "common/base/buffer.h"

typedef struct knowledge_base knowledge_base;

/* Rises whenever the file's layout changes, or what agents make of it. */
enum { KNOWLEDGE_FORMAT_VERSION = 3 };
enum { DATED_KNOWLEDGE_FORMAT = 2 };

typedef enum {
    RELATION_IS_A,
    RELATION_PASSES_FOR, /* An is-a that holds for the subject alone, and brings no priors. */
    RELATION_HAS_KIND,   /* The reverse of is-a, for places only. */
    RELATION_FOUND_IN,
    RELATION_HOLDS, /* The reverse. */
    RELATION_ON,
    RELATION_UNDER,
    RELATION_NEAR,
    RELATION_PART_OF,
    RELATION_COLOR, /* This and the next have a phrase for their object, not a concept. */
    RELATION_USED_FOR,
    RELATION_SAME_AS, /* In drafts only: a base has one concept for the two. */
    RELATIONS
} fact_relation;

static inline bool relation_takes_phrase(unsigned how) {
    return how == RELATION_COLOR || how == RELATION_USED_FOR;
}

enum { FULL_STRENGTH = 100 };

/* The two uses of a word. */
typedef enum { AS_THING, AS_PLACE, ROLES } word_role;

typedef struct {
    uint32_t subject, object;
    uint16_t source;
    uint8_t how;      /* A relation. */
    uint8_t strength; /* Of FULL_STRENGTH. For a place: in how many such places the thing is
                         expected. */
} knowledge_fact;

typedef struct {
    const knowledge_fact *items;
    size_t count;
} fact_range;

enum {
    CONCEPT_PLACE = 1,
    CONCEPT_GENERAL = 2,  /* A place as broad as "room", which says nothing of what it holds. */
    CONCEPT_ROOM = 4,     /* A place that an unknown room might be; a drawer is not. */
    CONCEPT_PHYSICAL = 8, /* It can lie or stand in a room. */
    CONCEPT_CONTAINER = 16,
    CONCEPT_BY_HEAD_WORD = 32, /* No source says what this thing is, so its name had to. */
    CONCEPT_MADE = 64,
    CONCEPT_FOOD = 128,
    CONCEPT_PLANT = 256,
    CONCEPT_CREATURE = 512,
    CONCEPT_FIXTURE = 1024, /* Furniture and the like, which stays put and is hard to miss. */
    CONCEPT_COMMON = 2048,  /* A type of place that is met far more often than most. */
    /* Two senses that share none of these cannot be one thing. A dated base has none of them. */
    CONCEPT_REALMS = CONCEPT_MADE | CONCEPT_FOOD | CONCEPT_PLANT | CONCEPT_CREATURE,
};

/* A place with more kinds than this under it is too broad to suggest anything. */
enum { MOST_KINDS_OF_A_SPECIFIC_PLACE = 40 };

static inline bool concept_is_specific_place(uint32_t flags) {
    return (flags & (CONCEPT_PLACE | CONCEPT_GENERAL)) == CONCEPT_PLACE;
}

typedef struct {
    const char *name; /* Its most used word. */
    const char *head; /* The word that its source lists first. */
    const char *gloss;
    uint32_t flags;
    uint32_t kinds; /* How many concepts lie below it. */
    uint32_t source;
} concept_entry;

typedef struct {
    const uint32_t *items;
    size_t count;
} concept_ids;

typedef struct {
    const char *spelling;
    concept_ids senses;          /* WordNet's in its order, and then other sources'. */
    uint32_t as_thing, as_place; /* The sense that suits each use in a physical scene. */
    uint32_t source;             /* Which had the last say on those two. */
} word_entry;

knowledge_base *knowledge_open(const char *path, error *err);
void knowledge_close(knowledge_base *self);

/* Whether the file starts like a base of any version. */
bool knowledge_is_base(slice start);

/* Whether Wits 0.1.0 built it. A run, a sweep or a mind keeps its base and must come out as it did,
 * so agents that are given such a base reason as that release's did. */
bool knowledge_is_dated(const knowledge_base *self);

/* The whole file. */
slice knowledge_bytes(const knowledge_base *self);

uint32_t knowledge_concept_count(const knowledge_base *self);
concept_entry knowledge_concept(const knowledge_base *self, uint32_t id);

/* In order of object, then of source. */
fact_range knowledge_facts(const knowledge_base *self, uint32_t subject, fact_relation how);
fact_range knowledge_all_facts(const knowledge_base *self);
const char *knowledge_object_name(const knowledge_base *self, const knowledge_fact *fact);

uint32_t knowledge_source_count(const knowledge_base *self);
const char *knowledge_source_name(const knowledge_base *self, uint32_t source);

/* Words are spelled as by text_folded. One that differs only in its gaps (see words.h) will do. */
bool knowledge_find_word(const knowledge_base *self, const char *word, word_entry *out);

/* The words in alphabetical order. */
uint32_t knowledge_word_count(const knowledge_base *self);
word_entry knowledge_word_at(const knowledge_base *self, uint32_t index);

/* NULL unless the word is a plural that no rule makes, such as "mice". */
const char *knowledge_irregular_singular(const knowledge_base *self, const char *word);
