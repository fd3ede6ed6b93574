/* Occurrence rates: how often an agent has seen each type of thing in each type of place. Common
 * sense gives its pairs a rate of 1; only what the agent adds to that is stored. */
#pragma once

#include "agents/minds/knowledge/commonsense.h"
#include "common/names.h"

typedef struct {
    kind place, thing;
    bool is_own; /* Whether `rate` replaces the prior. */
    double rate;
    double guessed; /* Sightings in rooms whose type is only a guess. */
    uint64_t note;
} rate_entry;

/* Set `sense`, and zero the rest. */
typedef struct {
    commonsense *sense;
    names pairs; /* Meanings of place and thing. */
    VEC(rate_entry) entries;
    id_list place_kinds; /* Those that the agent has heard of, one for each meaning. */
} rate_table;

void rates_free(rate_table *self);

/* Makes a type of place a candidate for unknown rooms. Returns the agent's first name for it. */
kind rates_know_of(rate_table *self, kind place);

/* Each returns the pair's entry, which is valid until the next change. */
rate_entry *rates_set(rate_table *self, kind place, kind thing, double rate);
rate_entry *rates_count(rate_table *self, kind place, kind thing, double sightings, bool guessed);

/* The entry's rate with everything counted. */
double rates_total(const rate_table *self, const rate_entry *entry);

typedef struct {
    double rate;
    meaning category; /* The type or class that the rate belongs to. */
    uint64_t note;    /* 0 for a prior. */
} rate_evidence;

/* The rate of the thing's exact type if there is one, else that of its most specific class. */
rate_evidence rates_lookup(const rate_table *self, kind place, kind thing, bool with_guesses);

/* How much a place suggests any kind of `wanted`: as above, or else by a kind below it. */
rate_evidence rates_likelihood(const rate_table *self, kind place, kind wanted);

typedef struct {
    kind place;
    const char *name;
    double score;
} place_score;

typedef VEC(place_score) score_list;

/* The paper's rule: each type of place scores the sum of its rates for the kinds seen. Guessed
 * sightings do not count, so a guess cannot reinforce itself. Lists the types that score, best
 * first and then by name. */
void rates_classify_by_sum(const rate_table *self, const id_list *seen, score_list *out);
