/* One pass over a run's journal, for all that is wanted at its end. It can begin while the run is
 * still going. */
#pragma once

#include "analysis/measures/account.h"
#include "analysis/measures/measuring.h"
#include "analysis/measures/verdict.h"
#include "analysis/minds/minds_writer.h"
#include "runner/loading/word_check.h"

typedef struct {
    const char *folder;
    bool wants_account;
    verdict judge;
    word_check *words;
    /* These are NULL until the journal has been opened. */
    story *told;
    minds_writer *minds; /* NULL for a large run. */
    account *deeds;      /* NULL if no account is wanted. */
    measuring *measured; /* NULL if the scenario has no measures. */
} review;

void review_init(review *self, scenario_spec *scenario, taxonomy common_sense, word_check *words,
                 const char *folder, bool wants_account);
/* All zeroes is harmless. */
void review_free(review *self);

/* Takes in one more record of a journal that is being written, if it has one. */
bool review_keep_up(review *self);

/* Takes in the rest. */
bool review_finish(review *self, error *err);

/* For a run that did not reach its end, and so has neither. */
void review_drop_account_and_measures(review *self);
