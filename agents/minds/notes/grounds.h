/* Notes of what common sense was relied on for, each with the sources that say so. */
#pragma once

#include "agents/knowledge/commonsense.h"
#include "agents/minds/notes/notebook.h"

/* Returns the note, or 0 unless `which` is a narrower kind of `category`. */
uint64_t note_is_a(commonsense *self, const notebook *notes, kind which, kind category);

/* Why what is known of `listed` bears on `thing`, which may be NONE: one is a kind of the other. */
uint64_t note_kinship(commonsense *self, const notebook *notes, kind thing, meaning listed);

/* Notes that a place tends to hold something. It is added to `latest`, which may be NULL, if that
 * is a prior of this place from the same source. */
NEVER_NULL Wits__Note *note_prior(commonsense *self, const notebook *notes, kind place,
                                  meaning held, Wits__Note *latest);
