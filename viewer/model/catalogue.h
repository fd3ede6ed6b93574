/* A story's entries, numbered from 1, to be found by agent, kind and tick. */
#pragma once

#include "analysis/story/story.h"
#include "viewer/model/scratch.h"

typedef struct catalogue catalogue;

/* Borrows both. */
catalogue *catalogue_new(scratch *store, const names *agents);
void catalogue_destroy(catalogue *self);

/* Returns its number. */
uint64_t catalogue_add(catalogue *self, const story_entry *entry);

typedef struct {
    uint32_t agent; /* Who did, heard, was given or underwent it; NONE for anyone. */
    /* Ends in NULL. A routine note is of the kinds `note` and `note.FIELD`, and a death of `remove`
     * and `remove.agent`. NULL picks all but the routine notes. */
    const char *const *kinds;
    uint64_t from_tick, to_tick;
    uint64_t after; /* A number, or 0 to begin at the beginning. */
    uint64_t limit; /* 0 for none. */
    bool newest_first;
    const char *const *but; /* Kinds to leave out; or NULL. */
    bool with_notes;        /* Without `kinds`, it picks the routine notes too. */
} catalogue_search;

/* It must not use the catalogue. */
typedef void catalogue_visitor(void *context, uint64_t number, const story_entry *entry);

/* Returns whether the limit left some out. */
bool catalogue_find(catalogue *self, catalogue_search search, catalogue_visitor *visit,
                    void *context);

/* Those that it has entries of. The fine ones are such as `note.intent`. */
const names *catalogue_kinds(const catalogue *self);
const names *catalogue_fine_kinds(const catalogue *self);

/* It lasts until the next call. Its kind is NULL if there is none, or the index has failed. */
story_entry catalogue_get(catalogue *self, uint64_t number);
