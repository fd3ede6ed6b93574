/* What is made of a run once it has ended: its verdicts, result.json, measures and minds. */
#pragma once

#include "runner/launch/launch.h"
#include "runner/results/background_task.h"
#include "runner/results/review.h"

/* Set the first four members, and zero the rest. */
typedef struct {
    loaded_scenario *loaded;
    launch_result *launched;
    word_check *words;
    bool wants_account;

    review found;
    background_task *reviewer; /* While it keeps up with the run; or NULL. */
    const Wits__Closing *closing;
    const char *digest;
    bool failed_to_measure;
    json_t *expectations, *unknown_words;
    size_t unmet;
    json_t *result; /* NULL if the journal could not be read. */
} conclusion;

/* Call one of these once the run has its folder. The second suits launch_options.on_prepared: it
 * reads a large run's journal while the run goes on, since a core is often idle then. */
void conclusion_begin(conclusion *self);
void conclusion_follow(void *context);

/* Judges the run and writes its files. Unmet expectations are explained on stderr. */
exit_status conclusion_reach(conclusion *self, error *err);
void conclusion_free(conclusion *self);

bool timing_has_touched(const Wits__Closing *closing);
