/* A commonsense base while a source is being read into it. All zeroes is an empty draft. */
#pragma once

#include "agents/minds/knowledge/base.h"
#include "common/names.h"

typedef struct {
    uint32_t name, head; /* Words. */
    const char *gloss;
    uint32_t flags;
    id_list parents, contents, found_in;
} draft_concept;

typedef struct {
    id_list senses;
    uint32_t as_thing, as_place;
} draft_word;

struct knowledge_draft {
    VEC(draft_concept) concepts;
    names spellings;
    VEC(draft_word) words; /* Numbered like `spellings`. */
    names plurals;
    text_list singulars; /* Numbered like `plurals`. */
    arena memory;
};

uint32_t draft_add_word(knowledge_draft *self, const char *spelling);
void draft_add_prior(knowledge_draft *self, uint32_t place, uint32_t thing);
void draft_free(knowledge_draft *self);
