/* Whether an ontology's class is the word of WordNet's that it is spelled like. Only its classes
 * can tell: a Table below Furniture is, and one below WebPageElement is not. */
#pragma once

#include "agents/knowledge/compiler/draft.h"

/* A name such as "thing" or "domain concept", which anything could be a kind of. */
bool agreement_is_vacuous(knowledge_draft *draft, const char *class_name);

typedef struct {
    enum {
        CLASS_IS_SILENT,  /* WordNet cannot say what such a class is. */
        CLASS_AGREES,     /* With `sense`. */
        CLASS_DIFFERS,    /* But a class above it may still agree. */
        CLASS_CONTRADICTS /* It is a particular thing, and the word is something else. */
    } how;
    uint32_t sense;
} agreement;

agreement agreement_with(knowledge_draft *draft, uint32_t word, const char *class_name);
