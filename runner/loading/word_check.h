/* A misspelt word makes a condition false for ever, which nobody notices where that is what was
 * hoped for. So each word that a scenario relies on must be one that something can bring. */
#pragma once

#include "runner/loading/loading.h"
#include "runner/loading/mentions.h"

/* The words that only a user's program could bring, to be judged once it has had its chance. All
 * zeroes is an empty one. */
typedef struct {
    const loaded_scenario *loaded;
    glossary known;
    mention_list pending;
    names seen; /* Folded: every word of the run so far. */
    names warnings;
} word_check;

/* Refuses the first word that nothing can bring. The plan must have its heritages. Call
 * word_check_free in any case. */
bool word_check_begin(word_check *self, const loaded_scenario *loaded, error *err);
void word_check_free(word_check *self);

static inline bool word_check_is_pending(const word_check *self) {
    return self->pending.count > 0;
}

/* Notes every text within the value, and every key. */
void word_check_see(word_check *self, const json_t *value);

/* Explains each word that has not come, and that no program's source holds. The caller owns the
 * list. */
json_t *word_check_finish(word_check *self);
