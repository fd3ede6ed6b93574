/* The regularities in an agent's experience, by the method of Sequeira, Vala and Paiva or the
 * tolerant one. They are a function of the experience so far, so a later report may lack what an
 * earlier one had. docs/concepts.md defines each structure. */
#pragma once

#include "agents/minds/concepts/experience.h"
#include "agents/minds/concepts/statistics.h"

enum { MAX_BASE_FLUENTS = 5000, MAX_CONTEXTS = 1000000, MAX_FLUENTS = 10000, MAX_CHAINS = 1000000 };
enum { MAX_CHAIN_LINKS = 4 };
/* For the tolerant method: the steps by which one member of a base fluent may follow the other, and
 * by which an effect may follow the start of a cause that is over. */
enum { MAX_LAG = 5, CONTEXT_REACH = 20 };

typedef struct {
    double scope_phi, base_phi, context_phi;
    uint64_t least_count;
    double alpha;
} concept_settings;

concept_settings concept_default_settings(void);

typedef struct {
    const char *stream, *token;
    uint32_t id; /* In the experience. */
} named_sensation;

typedef struct {
    const char *first, *second;
    contingency changes;
} scope;

typedef struct {
    uint32_t first, second; /* Positions in `sensations`. */
    contingency start, stop;
    /* By how many steps the second starts later, and lasts longer. Always 0 by the paper's method.
     */
    int32_t lag, lingers;
} base_fluent;

typedef struct {
    uint32_t cause, effect; /* Base fluents. */
    contingency table;
} context;

typedef VEC(id_list) id_lists;

/* Every list is sorted, texts by their bytes, and a structure's id is its position. Texts are
 * borrowed from the experience. All zeroes is an empty report. */
typedef struct {
    VEC(named_sensation) sensations;
    VEC(scope) scopes;
    VEC(base_fluent) base_fluents;
    VEC(context) contexts;
    id_lists role_groups; /* Of base fluents. */
    id_lists fluents;     /* Of positions in `sensations`. */
    id_lists successors;  /* By fluent: those that it links to. */
    id_lists chains;      /* Of fluents. */
} concept_report;

/* Fails only past a limit. Free the report either way. */
bool concepts_find(const experience *lived, const concept_settings *settings, concept_report *out,
                   error *err);
/* The same without role groups and chains, which only restate the contexts and the links. */
bool concepts_find_links(const experience *lived, const concept_settings *settings,
                         concept_report *out, error *err);
void concept_report_free(concept_report *self);
