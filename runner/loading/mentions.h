/* The words that a scenario waits for, looks for or counts, and so relies on something to bring. */
#pragma once

#include "runner/loading/glossary.h"

typedef struct {
    used_word sought;
    const node *source;
    /* It may rightly be missing: a theory serves many scenarios, and an expectation that needs it
     * fails for all to see. So it is refused only if it is plainly misspelt. */
    bool may_be_missing;
    /* It is what a body, a need or a job is ready for, and these are shared among scenarios that
     * each have use for a part. */
    bool may_be_unused;
} mention;

typedef VEC(mention) mention_list;

/* The texts live as long as the scenario. */
void mentions_list(scenario_spec *scenario, glossary *known, mention_list *out);
