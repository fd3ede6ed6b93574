/* How well a topic fits the words of a question. */
#pragma once

#include "analysis/why/stems.h"
#include "analysis/why/topic.h"
#include "common/base/names.h"

enum { MOST_QUESTION_WORDS = 32 };

/* A bit for each word of the question. */
typedef uint32_t word_set;

typedef struct {
    stems words;
    word_set fillers;       /* These need not be met. */
    bool is_about_a_belief; /* It says "believe" or the like. */
    /* Texts recur from note to note, so each is compared once. */
    names texts;
    VEC(struct text_fit) fits;
    arena memory, scratch;
} wording;

/* The agent's name may be among the words. Free it even if this fails. */
bool wording_init(wording *self, const char *words, const char *agent, error *err);
void wording_free(wording *self);

/* Whether it has no words but fillers. */
bool wording_is_open(const wording *self);

/* Whether this word of it is more than a filler. */
bool wording_needs(wording *self, const char *word);

typedef struct {
    bool is_whole;  /* Every word is met. */
    unsigned score; /* 0 if none is. */
} fit;

fit wording_fit(wording *self, const topic *about);
