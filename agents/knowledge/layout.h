/* A base's file: a header, then the tables and pools in the order of their counts there, in the
 * writer's byte order. A text is an offset into the pool of texts. */
#pragma once

#include "agents/knowledge/base.h"

#define KNOWLEDGE_MAGIC "WITSKNOW"

typedef struct {
    char magic[sizeof KNOWLEDGE_MAGIC - 1];
    uint32_t version;
    uint32_t concept_count, word_count, plural_count, fact_count, source_count, id_count;
    uint32_t text_bytes;
} file_header;

typedef struct {
    uint32_t name, head, gloss, kinds;
    uint16_t flags, source;
} stored_concept;

/* Sorted by words_compare. `senses` is an offset into the pool of ids: a length, then the ids. */
typedef struct {
    uint32_t text, senses, as_thing, as_place, source;
} stored_word;

/* Sorted likewise. */
typedef struct {
    uint32_t text, singular;
} stored_plural;

/* Where the pool of texts begins. It ends the file. */
static inline size_t layout_pool_start(const file_header *header) {
    return sizeof *header + header->concept_count * sizeof(stored_concept) +
           header->word_count * sizeof(stored_word) + header->plural_count * sizeof(stored_plural) +
           header->fact_count * sizeof(knowledge_fact) +
           ((size_t)header->source_count + header->id_count) * sizeof(uint32_t);
}
