/* What the sensorium's files share. */
#pragma once

#include "agents/minds/concepts/predictions.h"
#include "agents/minds/concepts/sensorium.h"
#include "common/wire/sensations.h"

/* How a thing last looked, sounded and smelled. */
typedef struct {
    id_list by_way[PASSIVE_SENSES];
    id_list whole;        /* Sorted. */
    unsigned ways_sensed; /* A bit for each. */
} impression;

/* The latest try. Feelings that start while it is watched are put down to it. */
typedef struct {
    uint32_t trial; /* NONE before the first. */
    bool is_under_way, was_trusted;
    bool has_changed;         /* Its trial, since that was last noted. */
    bool has_shown, has_hurt; /* It has brought what is sought or avoided; what is avoided. */
    uint64_t watched_until;
    id_list observed;
} attempt;

/* What was last noted of a verb and a thing that the agent had not tried. */
typedef struct {
    prospect_kind kind;
    uint64_t note;
} opinion;

struct sensorium {
    const Wits__Temperament *temperament;
    notebook notes;
    bool doubts_blame;
    uint64_t tick;
    vocabulary words;
    id_list active;

    experience lived;
    uint64_t next_reflection; /* In changes lived. */
    buffer noted_concepts;
    uint64_t concepts_note;
    prediction_list predictions;
    const Wits__Concepts *inherited; /* Borrowed, or NULL. They stay beside its own. */

    names verbs, things;
    VEC(impression) impressions; /* Numbered like `things`. */
    trial_list trials;
    attempt latest;
    uint32_t trial_before; /* That of the try before the latest, or NONE. */
    uint64_t before_watched_until;
    uint32_t warning_count;
    names opinion_keys;
    VEC(opinion) opinions;
};

/* sensorium.c */
uint32_t sensorium_thing(sensorium *self, const char *name);

/* reflection.c */
/* Adds the active sensations to the experience, and now and then looks for concepts in it. */
void reflect(sensorium *self);

/* tries.c */
void try_begin(sensorium *self, const char *verb, const char *thing, const id_list *given);
void try_observe(sensorium *self, uint32_t feeling);
void try_see_outcome(sensorium *self, const Wits__Outcome *outcome);
/* Notes the latest try's trial as it now stands. */
void try_settle(sensorium *self);
Wits__Affordance *trial_describe(const sensorium *self, const trial *known);
/* The same with all that a later run needs to take it up, for a note. */
Wits__Affordance *trial_describe_in_full(const sensorium *self, const trial *known);

/* blame.c */
/* The feeling has started during the latest try, and has been put down to it. */
void blame_latest(sensorium *self, uint32_t feeling);
/* It has started when nothing was being tried, and so has a slow cause. */
void blame_elsewhere(sensorium *self, uint32_t feeling);

/* sensorium_heritage.c */
/* Adds the inherited concepts and predictions that the agent's own do not cover. */
void add_inherited_concepts(const sensorium *self, Wits__Concepts *own);
/* Adds to the predictions in use. */
void heed_inherited_predictions(sensorium *self);
