/* What common sense's files share. */
#pragma once

#include "agents/knowledge/expectation.h"
#include "agents/knowledge/words.h"
#include "common/base/names.h"
#include "common/base/pair_index.h"

/* What speaks for a thing being in a place: that the place holds `sign`, or a kind of it. */
typedef struct {
    meaning sign;
    float if_listed, if_kind_listed;
} clue;

/* How strongly a place lists a class, and its likeliest kind below that class. */
typedef struct {
    meaning held;
    float listed, kind_listed;
    meaning likeliest_kind;
} holding;

typedef struct {
    kind_entry entry;
    bool pinned;
    /* The rest is filled when first asked for. */
    id_list classes, contents;
    bool has_classes, has_contents, has_holdings;
    VEC(clue) clues;
    meaning namesake; /* The place that its name begins with, or NONE. It comes with the clues. */
    VEC(holding) holdings; /* Sorted by `held`. */
    fixture_list fixtures;
    double mass;
    double commonness; /* It comes with the clues too. */
    bool has_suggested, has_neighbours;
    id_list suggested, neighbours; /* Kinds of place. */
} kind_state;

typedef struct {
    meaning from, to;
} edge;

/* What has been asked of one kind and another. Agents ask the same few things at every step. */
typedef struct {
    bool has_is_a, has_likeness, has_expected;
    bool is_a;
    double likeness;
    expectation expected;
    const char *is_a_source, *prior_source; /* NULL until they are noted. */
} kinship;

struct commonsense {
    const knowledge_base *base;
    uint32_t concept_count;
    names spellings[ROLES]; /* As asked for, folded or not. */
    id_list kind_of[ROLES]; /* Numbered like those. */
    names by_meaning;       /* Pairs of meaning and role. */
    id_list kind_by_meaning;
    VEC(kind_state *) kinds;
    names memo_keys;
    VEC(double) memos; /* Numbered like those. */
    id_list memo_key;
    names own_meanings; /* Names that the base does not have. */
    names defined;
    id_list pins[ROLES]; /* Numbered like `defined`: a meaning, or NONE. */
    VEC(edge) added_parents, added_contents;
    pair_index asked;      /* Pairs of kinds. */
    VEC(kinship) kinships; /* Numbered like those. */
    names origins;
    arena memory, scratch;
};

/* It lasts until the next call. */
kinship *commonsense_kinship(commonsense *self, kind one, kind other);

lexicon commonsense_lexicon(commonsense *self);

/* A class may be meant in any sense that it heads, so that both of WordNet's foods are "food". */
bool stands_for(const commonsense *self, kind category, meaning which);

/* Whether a place has the contents of this class of it. */
bool inherits_contents(const commonsense *self, kind place, meaning category);

/* Whether some source says outright where this sense is found. */
bool senses_is_listed(const commonsense *self, meaning sense);

/* Whether someone who names a thing by this word may mean this sense, and not the usual one. */
bool senses_is_rival(const commonsense *self, const word_entry *word, meaning sense);
