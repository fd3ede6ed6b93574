/* The variables that have a value before a query is matched. */
#pragma once

#include "common/logic/terms.h"

/* The variables that every action starts with. */
enum { VARIABLE_AGENT, VARIABLE_TARGET, VARIABLE_OTHER, GIVEN_VARIABLES };
extern const char *const given_variables[GIVEN_VARIABLES];
/* In an agent's queries, this variable is the agent. */
#define SELF_VARIABLE "Self"
/* In a task that was requested, this one is who asked. */
#define ASKER_VARIABLE "Asker"

typedef struct {
    const char *variable;
    constant value;
} binding;

typedef struct {
    binding *items;
    size_t count;
} binding_list;

/* NULL if the list has no such variable. */
const constant *binding_find(binding_list known, const char *variable);
/* Text that cannot be read is left as it is. */
char *query_substitute(arena *memory, const char *text, binding_list known);
