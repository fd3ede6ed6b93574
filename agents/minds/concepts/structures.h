/* The stages of a report, each of which reads those before it. */
#pragma once

#include "agents/minds/concepts/concepts.h"

/* Bounds the time of a stage whose work can explode. */
#define WORK_BUDGET ((uint64_t)500000000)

/* contexts.c */
bool find_contexts(const experience *lived, const concept_settings *settings, concept_report *out,
                   error *err);
void find_role_groups(concept_report *out);

/* fluents.c */
bool find_fluents(concept_report *out, error *err);

/* chains.c */
bool find_links(concept_report *out, error *err);
bool find_chains(concept_report *out, error *err);

/* concepts.c */
id_lists id_lists_new(size_t count);
void id_lists_free(id_lists *self);
id_list id_list_copy(const id_list *self);
int compare_id_lists(const void *left, const void *right);
