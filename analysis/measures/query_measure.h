/* A measure of a query's solutions: how many there are, or the sum, mean, least or greatest of one
 * of their variables. */
#pragma once

#include "analysis/measures/verdict.h"
#include "scenario/measures.h"

typedef struct query_measure query_measure;

/* Borrows both. */
NEVER_NULL query_measure *query_measure_new(verdict *judge, const measure_spec *spec);
/* NULL is harmless. */
void query_measure_destroy(query_measure *self);

/* As the judge has the facts now. NAN if it has no value. */
double query_measure_read(query_measure *self);
/* Once this fails, the measure has no value on any later tick. */
bool query_measure_is_sound(const query_measure *self, error *err);
