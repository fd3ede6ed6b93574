/* Which of a word's senses a thing has, going by the places in which it lies. */
#pragma once

#include "agents/knowledge/commonsense.h"

typedef struct {
    meaning taken;
    uint32_t number; /* Among the word's senses, from 1. It is 0 if the usual sense is taken. */
    meaning rival;   /* A sense that the places do not rule out, or NONE. */
} sense_choice;

/* `thing` is a word that the base has. `places` are kinds of place. */
sense_choice senses_choose(commonsense *self, kind thing, const id_list *places);
