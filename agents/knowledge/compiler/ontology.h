/* Reads an OWL or RDFS ontology into a draft. Statements come in any order and about opaque ids, so
 * those that matter are gathered, and turned into facts at the end. */
#pragma once

#include "agents/knowledge/compiler/draft.h"

typedef struct ontology ontology;

typedef struct {
    enum { RDF_IRI, RDF_BLANK, RDF_LITERAL } form;
    const char *text;
    const char *language; /* Of a literal, or NULL. */
} rdf_term;

ontology *ontology_new(void);
void ontology_destroy(ontology *self);

/* Fails once the ontology is too large. */
bool ontology_add(ontology *self, rdf_term subject, const char *predicate, rdf_term object,
                  error *err);

bool ontology_finish(ontology *self, knowledge_draft *draft, error *err);
