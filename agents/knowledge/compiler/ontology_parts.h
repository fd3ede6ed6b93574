/* What the ontology's files share: the statements gathered so far. */
#pragma once

#include "agents/knowledge/compiler/ontology.h"

/* Anything that has an id. Texts are numbers in the ontology's `texts`, or NONE. */
typedef struct {
    uint32_t label, comment;
    uint32_t property, filler; /* Of a restriction: resources. */
    uint32_t value;            /* Or a text in place of the filler. */
    uint32_t concept_id;       /* NONE until it has one. */
    uint8_t label_rank;        /* Higher is better. */
    bool is_class, is_blank;
    bool is_compared, is_namesake; /* With WordNet; and found to be only spelled like its word. */
    bool may_be_none;              /* A cardinality of 0 denies the fact, or at most allows it. */
} resource;

typedef enum {
    STATED_SUBCLASS,
    STATED_EQUIVALENT,
    STATED_SYNONYM, /* The object is a text. */
    STATED_PROPERTY,
    STATED_VALUE, /* A property whose object is a text. */
} statement_kind;

typedef struct {
    statement_kind what;
    uint32_t subject, object;
    uint32_t property; /* A resource, for the last two kinds. */
} statement;

struct ontology {
    names ids;
    VEC(resource) resources; /* Numbered like `ids`. */
    names texts;
    VEC(statement) statements;
    arena scratch;
};

typedef struct {
    const char *name;
    fact_relation how;
    bool reversed;
} known_property;

/* What a property with this name or label says, or NULL. */
const known_property *ontology_property_named(arena *scratch, const char *name);

/* What follows an IRI's last slash or hash. */
const char *ontology_local_name(const char *iri);

/* A name in the spelling of text_folded, with the words of CamelCase parted. */
char *ontology_words(arena *scratch, const char *name);
