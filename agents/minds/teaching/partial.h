/* Reasoning from a memory that has gaps. A literal is true, false or unknown: what the facts and
 * rules derive is true, and the rest is false only once it is settled that nothing unseen could
 * change that. So a negation never holds on ignorance. */
#pragma once

#include "common/logic/model.h"

typedef struct partial_model partial_model;

/* `options->is_settled` says whether every true instance of a pattern is among the stated facts. If
 * not, it may record what would have to be looked at. */
partial_model *partial_new(const model_options *options);
void partial_destroy(partial_model *self);

/* What is known to be true. */
model *partial_truths(partial_model *self);

/* Whether the conditions hold if all that is unknown is false. */
bool partial_holds_at_best(partial_model *self, const rule *query);

/* Whether the conditions have no solution beyond the true ones, whatever is still unseen. */
bool partial_is_settled(partial_model *self, const literal *conditions, size_t count,
                        term *bindings);
