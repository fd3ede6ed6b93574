/* One agent's sensations and all that it learns from them: concepts, and what things afford. */
#pragma once

#include "agents/minds/notes/notebook.h"
#include "common/storage/archive.h"

typedef struct sensorium sensorium;

/* Borrows the temperament. */
/* Without `doubts_blame`, what is once blamed for a harm stays so, as in Wits 0.1.0. */
sensorium *sensorium_new(const Wits__Temperament *temperament, notebook notes, bool doubts_blame);
void sensorium_destroy(sensorium *self);
/* Restores into one that is fresh from sensorium_new. */
void archive_sensorium(archive *file, sensorium *self);

/* Takes in the concepts and affordances of an earlier run, before any percept. Borrows them. */
void sensorium_inherit(sensorium *self, const Wits__Heritage *heritage);
/* Only the part that a snapshot leaves out, for a sensorium that has been restored. */
void sensorium_borrow_concepts(sensorium *self, const Wits__Heritage *heritage);

/* Ticks that are left out are taken to repeat the last sensations. */
void sensorium_perceive(sensorium *self, uint64_t tick, const Wits__Percept *percept);

/* How many of these it feels. */
size_t sensorium_count_felt(sensorium *self, Wits__Sensation *const *list, size_t count);
/* Whether all of its `when` is felt, and none of its `seek`. */
bool sensorium_has_need(sensorium *self, const Wits__Need *need);

/* Whether it has a feeling that it avoids. */
bool sensorium_is_unwell(const sensorium *self);

/* Whether the latest try has brought something that the agent avoids. */
bool sensorium_is_hurt(const sensorium *self);

/* For how many more ticks the latest try may yet show what it does; 0 once it has. */
uint32_t sensorium_suspense(const sensorium *self);

/* How many harms the agent has suffered, and the nth of them, from 1. NULL if that is forgotten.
 * `note` is set to the one that it rests on. */
uint32_t sensorium_warning_count(const sensorium *self);
Wits__Affordance *sensorium_warning(const sensorium *self, uint32_t number, uint64_t *note);
void sensorium_hear_warning(sensorium *self, const Wits__Message *message);

typedef enum {
    PROSPECT_UNSENSED, /* It has given no stimulus. */
    PROSPECT_HARMFUL,
    PROSPECT_USELESS,
    PROSPECT_UNKNOWN,
    PROSPECT_PROMISING,
} prospect_kind;

typedef struct {
    prospect_kind kind;
    double confidence; /* From 0 to 1. For the unknown: how unlike any trial it is. */
    bool is_distant;   /* Coming closer may tell more. */
    const char *like;  /* The thing whose trial it rests on, which may be itself; or NULL. */
    uint64_t note;
} prospect;

/* What one verb would do to each of many things. It lasts until the sensorium next changes. */
typedef struct appraisal appraisal;

/* Without a need, nothing is promising. */
appraisal *appraisal_new(sensorium *of, const char *verb, const Wits__Need *need);
prospect appraise(appraisal *self, const char *thing);
void appraisal_destroy(appraisal *self);

/* For when nothing else meets the need. Gives another chance to one kind of thing that would, and
 * that may have been blamed for another's harm. Returns whether there was one. */
bool sensorium_reconsider(sensorium *self, const Wits__Need *need);
