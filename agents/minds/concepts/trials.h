/* What came of doing something to a thing while it had a certain appearance. An agent keeps a
 * bounded number of these, and expects the same from what resembles them. */
#pragma once

#include "agents/minds/concepts/vocabulary.h"

enum { MAX_TRIALS = 500 };

/* Each try moves the rate towards 1 or 0. From a half up, the sensation is expected. */
typedef struct {
    uint32_t sensation;
    double rate;
} outcome_rate;

typedef struct {
    uint32_t verb, thing;
    id_list appearance; /* Sorted. */
    VEC(outcome_rate) outcome;
    /* Feelings of which no try could show whether it causes them: they were on already, or they may
     * have come of an earlier try. */
    id_list masked;
    uint32_t tries;   /* 0 for what was told, or taken from a look-alike. */
    double novelty;   /* How unlike the other trials it was at first. */
    double pace;      /* The share of the way that the latest try moves the rates. */
    uint32_t warning; /* Its number among the harms that the agent has suffered, from 1; or 0. */
    uint64_t note;
} trial;

typedef VEC(trial) trial_list;

bool trial_is_alike(const trial *known, uint32_t verb, const id_list *appearance);

/* NONE if there is none. */
uint32_t trials_find(const trial_list *self, uint32_t verb, uint32_t thing,
                     const id_list *appearance);

/* When the list is full, this replaces the most ordinary harmless trial, but never `spared`. */
uint32_t trials_add(trial_list *self, const vocabulary *words, trial added, uint32_t spared);

/* Takes every outcome to have failed to come, until trial_observe says otherwise. `given` is what
 * the thing itself gives this time. */
void trial_begin(trial *self, const vocabulary *words, const id_list *given,
                 const id_list *felt_already);
/* At most once a try for each sensation. */
void trial_observe(trial *self, uint32_t sensation);

/* Whether its latest try had something that the earlier ones lacked. */
bool trial_has_changed(const trial *self);

/* A thing that has turned harmful casts doubt on all that look just like it. */
void trials_spread_doubt(trial_list *self, uint32_t changed);

bool trial_expects(const trial *self, uint32_t sensation);
bool trial_harms(const trial *self, const vocabulary *words);

/* Grows with the tries, and falls when they disagree on what the agent seeks or avoids. */
double trial_confidence(const trial *self, const vocabulary *words);

/* Jaccard's index of two sorted lists. `weights`, by sensation, may be NULL. */
double trial_likeness(const id_list *a, const id_list *b, const double *weights);

void trials_free(trial_list *self);
