/* What WordNet says beyond what a draft keeps, for the files that read it. */
#pragma once

#include "agents/knowledge/compiler/wordnet.h"

enum {
    CLASS_THING = 1,    /* An artifact or a food. */
    CLASS_PHYSICAL = 2, /* Anything that can lie or stand in a room. */
    CLASS_PLACE = 4,
    CLASS_ROOM = 8,
    CLASS_HOUSEHOLD = 16, /* What rooms are furnished with. */
    CLASS_CONTAINER = 32,
    CLASS_DOCUMENT = 64,    /* A message, which in a scene is the paper that bears it. */
    CLASS_INTANGIBLE = 128, /* To WordNet an object, but not one that rooms are stocked with. */
    CLASS_MADE = 256,
    CLASS_FOOD = 512,
    CLASS_PLANT = 1024,
    CLASS_CREATURE = 2048,
    CLASS_FIXTURE = 4096,
};

enum { STRENGTH_OF_A_PART = 50 };

typedef struct {
    uint32_t offset; /* WordNet's own id. */
    bool is_instance, is_part;
    uint32_t classes;
    uint32_t uses; /* Of its most used word, in WordNet's tagged texts. */
    id_list parts;
} synset;

typedef struct {
    knowledge_draft *draft;
    VEC(synset) synsets;  /* Numbered like the draft's concepts. */
    names sense_keys;     /* Pairs of word and its place in the lexicographer's files. */
    id_list keyed_senses; /* Synsets, numbered like those. */
    id_list other_uses;   /* By word: how often the tagged texts have it as no noun. */
    names counted_senses; /* Pairs of word and synset that the tagged texts use. */
    id_list sense_uses;   /* Numbered like those. */
} wordnet;

/* NONE if there is no such word or sense. Senses count from 1. */
uint32_t wordnet_sense(const wordnet *self, const char *word, size_t number);

/* How often the tagged texts use the word in that sense. */
uint32_t wordnet_uses(const wordnet *self, uint32_t word, uint32_t sense);

void wordnet_choose_senses(wordnet *self);
void wordnet_find_priors(wordnet *self);
