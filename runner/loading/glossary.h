/* The words that a scenario can bring into a run by itself, by what each stands for. */
#pragma once

#include "common/base/text.h"
#include "scenario/scenario.h"

typedef enum {
    WORD_NAME,
    WORD_TYPE,
    WORD_COLOR,
    WORD_VALUE, /* Its scope is the attribute. */
    WORD_STREAM,
    WORD_TOKEN, /* Its scope is the stream. */
    WORD_KEY,   /* A type that something here has, or is a kind of. */
    WORD_VERB,
    WORD_FAILURE,
    WORD_EVENT,
    WORD_PREDICATE, /* With its arity, as in color/2. */
    WORD_CONCEPT,
    WORD_LESSON_REASON,
    WORD_TITLE,
    WORD_TASK,
    WORD_TOPIC,
    WORD_ACT,
    WORD_BOUNCE_CAUSE,
    WORD_NUMBER, /* Such as a tick. No word is one. */
    WORD_LABEL,  /* A constant in the head of a rule, which is there to be matched. */
    WORD_ANY,
    WORD_KINDS,
} word_kind;

typedef struct {
    word_kind kind;
    const char *text;
    const char *scope; /* NULL for any. */
    bool is_folded;    /* It is compared in the spelling of text_folded. */
} used_word;

/* All zeroes is an empty one. */
typedef struct {
    const scenario_spec *scenario;
    names keys;
    VEC(used_word) words;
    names open_scopes; /* Attributes that an effect sets from a variable, and so to anything. */
    names spare;       /* Folded words of objects that have a count of 0, and of types. */
    names attributes;  /* That something starts with, shows or asks about. */
    bool has_theories;
    arena memory;
} glossary;

/* It includes the concepts of the plan's heritages. */
void glossary_init(glossary *self, scenario_spec *scenario);
void glossary_free(glossary *self);

bool glossary_has(glossary *self, used_word sought);
/* It goes through every word, so it is for those that are missing. */
suggestion glossary_suggest(const glossary *self, used_word missing);
