/* Rules, as docs/rules.md defines them, and the checks that make every query end. */
#pragma once

#include "common/logic/terms.h"

enum {
    MAX_RULES = 10000,
    MAX_BODY_LITERALS = 1000,
    MAX_ALTERNATIVES = 256, /* The rules that one with `;` stands for. */
    MAX_RULE_VARIABLES = 1000,
    MAX_EXPRESSION_TERMS = 200
};

typedef enum {
    LITERAL_POSITIVE,
    LITERAL_NEGATIVE,
    LITERAL_EQUAL,
    LITERAL_DIFFERENT,
    LITERAL_IS,
    LITERAL_LESS,
    LITERAL_AT_MOST,
    LITERAL_GREATER,
    LITERAL_AT_LEAST,
    LITERAL_AGGREGATE, /* Only a scenario's own rules and queries have it, so it is never sent. */
} literal_kind;

typedef enum { AGGREGATE_COUNT, AGGREGATE_SUM, AGGREGATE_MIN, AGGREGATE_MAX } aggregate_kind;

/* Ends in NULL. */
extern const char *const aggregate_names[];

/* "=", "is" and so on; empty for the first two kinds. */
extern const char *const literal_signs[LITERAL_AGGREGATE + 1];

typedef struct {
    literal_kind kind;
    uint32_t predicate; /* Of a positive or a negative literal. */
    uint32_t count;
    term *args;      /* For a built-in: the left side, then the right, each in postfix order. */
    bool facts_only; /* Rules for its predicate do not make it true. */

    /* An aggregate's `args` are its result, and then the calculation for each solution. Its goal is
     * the `span` literals that follow it, and these variables are the goal's own. */
    aggregate_kind function;
    uint32_t span, first_local, local_count;
} literal;

/* The next condition of the same conjunction. */
static inline const literal *literal_next(const literal *self) {
    return self + 1 + self->span;
}

static inline bool literal_has_predicate(const literal *self) {
    return self->kind <= LITERAL_NEGATIVE;
}

literal literal_copy(arena *memory, const literal *self);
bool literal_equal(const literal *left, const literal *right);
/* A copy with each variable's value, or TERM_ANY if it has none or `bindings` is NULL. */
literal literal_with_values(arena *memory, const literal *self, const term *bindings);

/* A query is a rule whose head has no predicate, and lists the named variables. */
typedef struct {
    literal head;
    literal *body;
    uint32_t body_count, variable_count;
    const char **variable_names; /* NULL for a rule that was not read from text. */
    uint32_t line, column;
} rule;

/* Just past its body, which is NULL for a condition that was left out. */
static inline const literal *rule_end(const rule *self) {
    return self->body_count > 0 ? self->body + self->body_count : self->body;
}

rule rule_copy(arena *memory, const rule *self);
bool rule_equal(const rule *left, const rule *right);
/* For messages. A goal's own variable is named with LOCAL_MARK in front, which this leaves out. */
#define LOCAL_MARK "_ "
const char *rule_variable_name(const rule *self, uint32_t variable);

/* In its body. */
bool rule_mentions(const rule *self, uint32_t predicate);

/* Whether it states its head outright: no condition looks at any fact. */
bool rule_is_assertion(const rule *self);

/* Binds the head to the bound arguments of a pattern. Returns whether they fit. */
bool rule_bind_head(const rule *self, const term *pattern, term *bindings);

typedef struct {
    term type, category;
} class_edge;

/* All zeroes is an empty theory. */
typedef struct {
    arena memory;
    VEC(rule) rules;
    id_list operational; /* Predicates. */
    VEC(literal) goals;
    VEC(class_edge) classes; /* Its `isa` facts, where facts have nowhere else to go. */
    bool may_aggregate;      /* Its rules are judged on the whole truth, and are never taught. */
} theory;

bool theory_defines(const theory *self, uint32_t predicate);
void theory_add_all(theory *self, const theory *source);
void theory_free(theory *self);

/* Why a theory was refused, in the order in which it is checked. */
typedef enum {
    FAULT_SYNTAX,
    FAULT_UNSAFE,
    FAULT_UNSTRATIFIED,
    FAULT_RECURSIVE_ARITHMETIC
} fault_kind;

typedef struct {
    fault_kind kind;
    uint32_t line, column;
    error cause;         /* With a remedy, and without the position. */
    const rule *culprit; /* Of a fault that a check finds. */
} logic_fault;

const char *fault_kind_name(fault_kind kind);

bool rule_check(const rule *self, logic_fault *fault);
/* For what an agent judges on its memory, where it cannot know that it has counted everything. */
bool rule_check_for_agent(const rule *self, logic_fault *fault);
bool theory_check(const theory *self, const symbols *words, logic_fault *fault);

/* Bindings for a rule's variables, all unbound. The caller frees them. */
term *rule_new_bindings(const rule *self);

/* Which rules define each predicate, and which predicates depend on each other. */
typedef struct {
    size_t predicate_count;
    id_list *rules_of;    /* By predicate. */
    uint32_t *component;  /* By predicate: equal for those that depend on each other. */
    bool *is_recursive;   /* By predicate. */
    VEC(id_list) members; /* By component: its predicates. */
} dependencies;

void dependencies_init(dependencies *self, const theory *rules, const symbols *words);
const id_list *dependencies_rules_of(const dependencies *self, uint32_t predicate);
/* Whether a literal in the body of `owner` depends on that rule's head. */
bool dependencies_is_recursive(const dependencies *self, const rule *owner,
                               const literal *condition);
/* Sets `marked` for each rule that a predicate depends on, its own included. */
void dependencies_mark_rules(const dependencies *self, const theory *rules, uint32_t predicate,
                             bool *marked);
void dependencies_free(dependencies *self);
