/* Which classes a type belongs to, by `isa` facts and by common sense, remembered as it is asked.
 */
#pragma once

#include "common/logic/facts.h"
#include "common/logic/taxonomy.h"

/* Set the first three members and zero the rest. */
typedef struct {
    symbols *words;
    const facts *stated;
    taxonomy common_sense;
    names asked; /* Types. */
    VEC(struct class_list *) answers;
} classes;

/* Both add their work to `steps`. */
bool classes_include(classes *self, term type, term category, uint64_t *steps);
/* The type itself, then every class above it. */
const id_list *classes_of(classes *self, term type, uint64_t *steps);

void classes_free(classes *self);
