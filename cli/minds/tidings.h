/* What a person is told of `--minds` before the run starts. */
#pragma once

#include "common/names.h"
#include "common/wire.h"

/* All zeroes is empty. The agents' names are borrowed. */
typedef struct {
    text_list heirs;
    text_list empty_handed; /* They were there, but learned nothing that moves. */
    text_list newcomers;    /* Only in this scenario. */
    text_list left_behind;  /* Only in the earlier run. */
    size_t rates, rules, concepts, affordances;
    names dormant;          /* Each rule in words, with the places that it lacks. */
    VEC(text_list) holders; /* Numbered like those. */
} tidings;

void tidings_add_heir(tidings *self, const char *agent, const Wits__Heritage *heritage);

/* Prints them on stderr, or fails if no name matched. */
bool tidings_tell(const tidings *self, const char *path, error *err);
void tidings_free(tidings *self);
