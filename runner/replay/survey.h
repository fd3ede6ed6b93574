/* How far a run got, by its journal. */
#pragma once

#include "common/wire/wire.h"
#include "wits/journal.pb-c.h"

typedef struct {
    uint64_t usable_bytes;  /* Without an ending, a cut or damage. 0 if the run must begin again. */
    uint64_t tick;          /* The present, after those. */
    Wits__Opening *opening; /* These are NULL if it has none. */
    Wits__Closing *closing;
    bool is_damaged;
} journal_survey;

/* Checks every checksum, but unpacks only the first and the last blocks. If it finds damage, it
 * says where in `err`, fills in what came before, and fails. */
bool survey_journal(journal_survey *self, const char *path, arena *memory, error *err);

/* Keeps a copy of all that is not usable beside the journal, and returns its path. */
const char *survey_set_aside(const journal_survey *self, const char *path, arena *memory,
                             error *err);
