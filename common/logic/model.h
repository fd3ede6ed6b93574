/* What is true, given facts and checked rules: their stratified least model, worked out as matches
 * need it. A recursive predicate is derived whole and bottom-up, so recursion of any shape ends.
 * Any other is derived for the arguments that it is asked about, once. */
#pragma once

#include "common/logic/classes.h"
#include "common/logic/facts.h"
#include "common/logic/taxonomy.h"
#include "common/logic/theory.h"

enum { DEFAULT_STEP_BUDGET = 100000000, MAX_DERIVED_FACTS = 5000000 };

/* All of it is borrowed, and must not change while the model lives. */
typedef struct {
    symbols *words;
    const facts *stated;
    const theory *rules; /* May be NULL. */
    taxonomy common_sense;
    uint64_t step_budget; /* 0 for the default. */

    /* For partial knowledge: whether nothing unknown could make this pattern true. A negation
     * holds only if so. It may use the model. NULL means that what is not known is false. */
    bool (*is_settled)(void *context, uint32_t predicate, const term *pattern);
    void *context;

    /* For large sets of facts: conditions are tried cheapest first, and so solutions come in no
     * order that can be relied on. This lists every type that the facts give to anything. */
    const id_list *types_in_use;
    /* A predicate of two arguments whose rows are too many to keep. The function, which may be
     * NULL, appends those that fit. */
    uint32_t listed_predicate;
    void (*list_rows)(void *context, const term *pattern, id_list *out);
} model_options;

typedef struct model model;

model *model_new(const model_options *options);
void model_destroy(model *self);
/* Drops all that was derived, and the count of steps, so that the facts may have changed. */
void model_forget(model *self, uint64_t step_budget);

/* Called with the bindings filled in. Returns whether to look for more. */
typedef bool solution_visitor(void *context, const term *bindings);

/* Visits the solutions of safe conditions, some perhaps twice, and leaves `bindings` as it found
 * them. Returns false if a visitor stopped it, or if the budget ran out: see model_is_sound. */
bool model_match(model *self, const literal *conditions, size_t count, term *bindings,
                 solution_visitor *visit, void *context);

bool model_holds(model *self, const literal *conditions, size_t count, term *bindings);

/* Collects the distinct values of a query's or a rule's head, as predicate 0 of `out`. */
void model_collect(model *self, const rule *query, term *bindings, facts *out);

/* Counts work that a caller does on the model's behalf. Returns whether budget is left. */
bool model_spend(model *self, uint64_t steps);

/* Running out of budget is an error, never "false": check this before trusting any result. */
bool model_is_sound(const model *self, error *err);

uint64_t model_steps(const model *self);
/* Starts the count of steps again, unless the budget has run out. */
void model_renew_budget(model *self);

const model_options *model_options_of(const model *self);
classes *model_classes(model *self);
const dependencies *model_dependencies(const model *self);
