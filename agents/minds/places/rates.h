/* Occurrence rates: how often an agent has seen each type of thing in each type of place. Common
 * sense gives its pairs a rate of 1; only what the agent adds to that is stored. */
#pragma once

#include "agents/knowledge/expectation.h"
#include "common/base/names.h"
#include "common/base/pair_index.h"

typedef struct {
    kind place, thing;
    bool is_own; /* Whether `rate` replaces the prior. */
    double rate;
    double sightings; /* The rate without its prior. */
    double guessed;   /* Sightings in rooms whose type is only a guess. */
    uint64_t note;
} rate_entry;

typedef struct {
    kind type; /* NONE while unknown. */
    uint32_t visits;
    bool guessed;
} room_visits;

/* What the agent has of one type of place. */
typedef struct {
    id_list entries;
    uint64_t certain_visits, guessed_visits;
    meaning type;
} type_record;

typedef enum { RULE_BALANCED, RULE_SUM } classifier_rule;

/* Set `sense`, and zero the rest. */
typedef struct {
    commonsense *sense;
    pair_index pairs; /* Meanings of place and thing. */
    VEC(rate_entry) entries;
    id_list place_kinds;   /* Those that the agent has heard of, one for each meaning. */
    id_list vouched_types; /* The meanings of those for which it has more than a guess. */
    VEC(type_record) records;
    VEC(room_visits) rooms;
    classifier_rule rule;
    bool may_deny; /* Whether any rate of its own has been 0, which overrules common sense. */
} rate_table;

void rates_free(rate_table *self);

/* Makes a type of place a candidate for unknown rooms. Returns the agent's first name for it. */
kind rates_know_of(rate_table *self, kind place);
/* The same for a type that is only a guess. */
kind rates_guess_of(rate_table *self, kind place);

/* Each returns the pair's entry, which is valid until the next change. */
rate_entry *rates_set(rate_table *self, kind place, kind thing, double rate);
rate_entry *rates_count(rate_table *self, kind place, kind thing, double sightings, bool guessed);

/* Says how things stand with one room. The caller numbers its rooms from 0. */
void rates_set_visits(rate_table *self, uint32_t room, room_visits now);

/* For visits to rooms that the caller has no number for. */
void rates_add_visits(rate_table *self, kind place, uint64_t certain, uint64_t guessed);

/* The entry's rate with everything counted. */
double rates_total(const rate_table *self, const rate_entry *entry);

typedef struct {
    double rate;
    meaning category; /* The type or class that the rate belongs to. */
    uint64_t note;    /* 0 for a prior. */
} rate_evidence;

/* The rate of the thing's exact type if there is one, else that of its most specific class. */
rate_evidence rates_lookup(const rate_table *self, kind place, kind thing, bool with_guesses);

/* What common sense expects, unless the agent was given a rate of 0 in its stead. */
expectation rates_expectation(const rate_table *self, kind place, kind thing);

/* The chance that such a place holds any kind of `wanted`: common sense, giving way to the share of
 * visits on which one was seen. Where nothing suggests the thing it is small but never 0, and
 * shrinks with every visit to such a place. */
double rates_chance(const rate_table *self, kind place, kind wanted);
/* That chance, with its grounds. */
rate_evidence rates_prospect(const rate_table *self, kind place, kind wanted);

/* Empty if the agent has nothing of that type. */
const type_record *rates_record(const rate_table *self, kind place);

/* How often the agent has been in a type of place. Rates that it was given come without visits, so
 * this is at least the most sightings of any one kind there. */
double rates_visits(const rate_table *self, kind place, bool with_guesses);
