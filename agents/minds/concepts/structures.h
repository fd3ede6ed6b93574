/* The stages of a report, each of which reads those before it. */
#pragma once

#include "agents/minds/concepts/concepts.h"
#include "agents/minds/concepts/episodes.h"

/* Bounds the time of a stage whose work can explode. */
#define WORK_BUDGET ((uint64_t)500000000)

#define OMIT_REPEATS "leave out streams that only repeat others"

/* paper_pairs.c, paper_contexts.c */
bool find_by_paper(const experience *lived, const concept_settings *settings, concept_report *out,
                   error *err);
bool find_paper_contexts(const experience *lived, const concept_settings *settings,
                         concept_report *out, error *err);

/* tolerant.c, tolerant_pairs.c */
bool find_by_tolerant(const experience *lived, const concept_settings *settings,
                      concept_report *out, error *err);
bool find_tolerant_pairs(const experience *lived, const history *past,
                         const concept_settings *settings, concept_report *out, error *err);
episode_match meetings_of(const history *past, const concept_report *report,
                          const base_fluent *pair);

/* roles.c */
void find_role_groups(concept_report *out);

/* fluents.c */
bool find_fluents(concept_report *out, error *err);

/* chains.c */
bool find_links(concept_report *out, error *err);
bool find_chains(concept_report *out, error *err);

/* concepts.c */
double pairs_among(size_t count);
bool share_a_sensation(const base_fluent *a, const base_fluent *b);
/* These fail past their limits. */
bool concepts_add_fluent(concept_report *out, base_fluent pair, error *err);
bool concepts_add_context(concept_report *out, context link, error *err);
id_lists id_lists_new(size_t count);
void id_lists_free(id_lists *self);
