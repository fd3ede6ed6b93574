/* One try at a plan: the few things that matter to it, as a problem for the planner. */
#pragma once

#include "agents/minds/goals/domain.h"
#include "agents/minds/goals/forecast.h"
#include "agents/minds/planning/planner.h"

typedef struct {
    bool is_wide;  /* With things that nothing points to, and more of each kind. */
    bool supposes; /* That things will be found. */
} breadth;

/* Something that is yet to be found. */
typedef struct {
    term name;
    term type; /* TERM_ANY for one that is known by its name. */
} supposition;

typedef struct {
    operation how;
    step_kind kind;
    bool on_top;
} schema_source;

typedef struct {
    domain *known;
    const forecast_request *request;
    breadth scope;
    uint32_t copies;    /* Of each kind of thing. */
    bool has_open_type; /* The goal wants an attribute, and does not say of what. */

    /* In the atlas's numbers. */
    id_list places, people, things;
    size_t needed_things; /* How many of the first are there for a reason. */
    id_list types;        /* Terms that some condition asks for. */
    VEC(supposition) unseen;

    VEC(schema_source) sources; /* Numbered like the schemas. */
    planning_problem posed;
    plan_result result;
} problem;

/* cast.c */
/* What the steps of an earlier plan name is among it. */
void problem_cast(problem *self, const literal *earlier, size_t count);
/* Whether a condition of that kind is wanted. */
bool problem_wants(const problem *self, uint32_t predicate, literal_kind sign);

/* start.c */
void problem_state_facts(problem *self);
uint32_t problem_travel_ticks(const problem *self, uint32_t from, uint32_t to);

/* schemas.c */

/* Adds the operations that are built in, which may make more things wanted. */
void problem_add_built_ins(problem *self);
void problem_add_schemas(problem *self);
/* A predicate of the planner's own, which no scenario can spell. */
uint32_t own_predicate(domain *self, const char *name, uint32_t arity);
void problem_state(problem *self, const char *name, const term *args, uint32_t arity);
#define STATE(self, name, ...) \
    problem_state(self, name, (term[]){__VA_ARGS__}, sizeof((term[]){__VA_ARGS__}) / sizeof(term))
/* A condition as the planner has it. */
literal literal_for_planner(domain *self, const literal *condition);

/* blame.c */

/* For a problem whose goal is out of reach. */
void problem_blame(problem *self, forecast *out);
/* For a plan that rests on what was searched for in vain. */
void problem_blame_search(problem *self, forecast *out);

static inline term problem_atom(const problem *self, const char *text) {
    return symbols_atom(&self->known->words, text);
}

static inline term problem_number(const problem *self, int64_t value) {
    return symbols_add(&self->known->words, (constant){CONSTANT_INTEGER, .integer = value});
}
