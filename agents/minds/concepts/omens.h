/* What learned concepts add to a trial: feelings that it cannot have shown, because they were
 * there already or came too late, but which go with or follow what the thing gave. */
#pragma once

#include "agents/minds/concepts/concepts.h"
#include "agents/minds/concepts/trials.h"

typedef struct {
    uint32_t feeling;
    id_list signs;    /* Sensations from things. More than half of them foretell the feeling. */
    bool comes_later; /* It is from a context, not a fluent. */
} omen;

typedef VEC(omen) omen_list;

/* `word_at` gives the vocabulary's number for each of the report's sensations. */
void omens_add_fluents(omen_list *self, const concept_report *report, const uint32_t *word_at,
                       const vocabulary *words);
void omens_add_contexts(omen_list *self, const concept_report *report, const uint32_t *word_at,
                        const vocabulary *words);

bool omens_foretell(const omen_list *self, const trial *tried, uint32_t feeling);

void omens_free(omen_list *self);
