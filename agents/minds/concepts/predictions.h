/* What learned concepts add to a trial: feelings that it cannot have shown, because they were
 * there already or came too late, but which go with or follow what the thing gave. */
#pragma once

#include "agents/minds/concepts/concepts.h"
#include "agents/minds/concepts/trials.h"

typedef struct {
    uint32_t feeling;
    id_list signs;    /* Sensations from things. More than half of them foretell the feeling. */
    bool comes_later; /* It is from a context, not a fluent. */
} prediction;

typedef VEC(prediction) prediction_list;

/* `word_at` gives the vocabulary's number for each of the report's sensations. */
void predictions_add_fluents(prediction_list *self, const concept_report *report,
                             const uint32_t *word_at, const vocabulary *words);
void predictions_add_contexts(prediction_list *self, const concept_report *report,
                              const uint32_t *word_at, const vocabulary *words);

bool predictions_foretell(const prediction_list *self, const trial *tried, uint32_t feeling);

void predictions_free(prediction_list *self);
