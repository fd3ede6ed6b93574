/* What the parts of the PDDL reader share. Each function that takes a section gets all of it. */
#pragma once

#include "analysis/pddl/pddl.h"
#include "analysis/pddl/syntax.h"

/* The declared names of one kind, each with a term or a predicate. */
typedef struct {
    const char *kind, *remedy; /* For a name that is missing. */
    names known;
    id_list meanings;
} pddl_scope;

typedef struct {
    pddl_task *task;
    pddl_source source;
    const char *domain_name;
    bool has_metric;
    pddl_scope types, objects, predicates, functions, variables;
    names actions, unions;
    facts valued; /* The calls of functions that have been given a value. */
    /* Of the action in hand. */
    VEC(literal) conditions;
    uint32_t variable_count;
} pddl_reader;

#define refuse(reader, ...) pddl_refuse(&(reader)->source, __VA_ARGS__)

/* features.c */
bool pddl_read_requirements(pddl_reader *self, const pddl_node *section);
/* Whether the word belongs to a feature that is not supported. If so, the error names it. */
bool pddl_blame_feature(pddl_reader *self, const pddl_node *at, const char *word);
/* Blames a feature, or else explains that the word is not among those allowed. */
void pddl_blame_keyword(pddl_reader *self, const pddl_node *at, const char *word,
                        const char *const *allowed, const char *remedy);

/* declarations.c */
void pddl_scope_clear(pddl_scope *scope);
bool pddl_look_up(pddl_reader *self, const pddl_scope *scope, const pddl_node *name, uint32_t *out);
void pddl_declare_object_type(pddl_reader *self);
bool pddl_read_types(pddl_reader *self, const pddl_node *section);
bool pddl_read_objects(pddl_reader *self, const pddl_node *section);
bool pddl_read_predicates(pddl_reader *self, const pddl_node *section);
bool pddl_read_functions(pddl_reader *self, const pddl_node *section);
/* Declares the variables of the action in hand, with a condition for the type of each. */
bool pddl_read_parameters(pddl_reader *self, const pddl_node *list);

/* formulas.c */
bool pddl_read_action(pddl_reader *self, const pddl_node *section);
bool pddl_read_init(pddl_reader *self, const pddl_node *section);
bool pddl_read_goal(pddl_reader *self, const pddl_node *section);

static inline literal pddl_literal(pddl_reader *self, literal_kind kind, uint32_t predicate,
                                   const term *args, uint32_t count) {
    return (literal){kind, predicate, count,
                     arena_copy(&self->task->memory, args, count * sizeof *args)};
}

static inline term pddl_number(pddl_reader *self, int64_t value) {
    return symbols_add(&self->task->words, (constant){CONSTANT_INTEGER, .integer = value});
}
