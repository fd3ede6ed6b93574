/* What WordNet says beyond what a draft keeps, for the files that read it. */
#pragma once

#include "agents/minds/knowledge/wordnet.h"

enum {
    CLASS_THING = 1,    /* An artifact or a food. */
    CLASS_PHYSICAL = 2, /* Anything that can lie or stand in a room. */
    CLASS_PLACE = 4,
    CLASS_ROOM = 8,
    CLASS_HOUSEHOLD = 16, /* What rooms are furnished with. */
};

typedef struct {
    uint32_t offset; /* WordNet's own id. */
    bool is_instance;
    uint32_t classes;
    uint32_t uses;  /* Of its most used word, in WordNet's tagged texts. */
    uint32_t kinds; /* How many senses lie below it. */
    id_list parts;
} synset;

typedef struct {
    knowledge_draft *draft;
    VEC(synset) synsets;      /* Numbered like the draft's concepts. */
    id_list first_sense_uses; /* By word. */
} wordnet;

/* NONE if there is no such word or sense. Senses count from 1. */
uint32_t wordnet_sense(const wordnet *self, const char *word, size_t number);

void wordnet_choose_senses(wordnet *self);
void wordnet_find_priors(wordnet *self);
