/* Reading English names: gaps, plurals and compounds. A gap is a space, a hyphen or an apostrophe,
 * which writers put in or leave out as they please. */
#pragma once

#include "common/base/arena.h"

/* The words that a reader knows: a draft's, or a base's with a scenario's. */
typedef struct {
    const void *context;
    /* Its own spelling of a word, with the flags of the thing that it names; or NULL. */
    const char *(*find)(const void *context, const char *word, uint32_t *flags);
    const char *(*irregular_singular)(const void *context, const char *word);
    arena *scratch;
    bool is_dated; /* See knowledge_is_dated. */
} lexicon;

/* The known word that a name is, or is the plural of. NULL if there is none. */
const char *words_read(const lexicon *known, const char *name);

/* The same, but never the name itself. */
const char *words_singular(const lexicon *known, const char *name);

/* Known words, or NULL. */
typedef struct {
    const char *head;    /* What it is a kind of: the end of "oak door", the start of "tin of X". */
    const char *filling; /* That X, if the head is a container. */
    const char *modifier; /* What comes before the head. */
} compound;

compound words_split(const lexicon *known, const char *name);

char *words_without_gaps(arena *memory, const char *name);
int words_compare_without_gaps(const char *left, const char *right);
/* The same order, with ties broken. */
int words_compare(const char *left, const char *right);
