/* A goal, the actions that an agent knows, and which of them bear on it. Each domain has symbols of
 * its own, so that a plan never depends on who else shares the process. */
#pragma once

#include "agents/minds/goals/know_how.h"
#include "common/logic/substitution.h"
#include "common/logic/theory.h"

/* An action, or the goal. Each part has the variables of those before it, and perhaps more. */
typedef struct {
    const char *verb;
    uint32_t ticks;
    uint32_t skill; /* NONE unless `when` is a known skill's. */
    rule when;
    rule implied; /* In the planner's own words, for what is built in. */
    rule then;
    uint64_t waived; /* Conditions that are taken for accidents, as bits. */
    bool is_built_in, is_relevant;
} operation;

typedef struct {
    symbols words;
    arena memory;
    taxonomy common_sense;
    theory rules;
    names rule_texts;
    operation goal;
    VEC(operation) skills;

    /* What might have to be made true, with TERM_ANY for each variable. */
    VEC(literal) wanted;
    id_list rules_used;
    uint32_t inside, above, holding, open, closed; /* Predicates. */
} domain;

void domain_init(domain *self, taxonomy common_sense);
void domain_free(domain *self);
bool domain_add_rules(domain *self, const char *text, error *err);
bool domain_read_skill(domain *self, const Wits__Skill *skill, operation *out, error *err);
/* Reads more conditions, which go on from the variables of those `before`. */
bool domain_read_more(domain *self, const char *text, const rule *before, rule *out, error *err);
/* Reads the skills and the goal, and works out what is wanted for it. */
bool domain_open(domain *self, const know_how *known, const char *goal, const char *rules,
                 error *err);

void domain_want(domain *self, const literal *condition);
void domain_want_all(domain *self, const rule *conditions);
/* `pattern` has TERM_ANY for its variables. */
bool effect_helps(domain *self, const operation *owner, const literal *effect,
                  const literal *pattern);
/* Whether a relevant skill could bring it about. */
bool domain_can_make(domain *self, const literal *pattern);

bool domain_is_a(domain *self, term type, term category);
/* inside, above or holding. */
bool literal_is_whereabouts(const domain *self, const literal *fact);
/* What only an inspection shows of a thing. */
bool literal_is_attribute(const domain *self, const literal *fact);
/* What it is about: its first argument, or what is held. TERM_ANY if it has none. */
term literal_subject(const domain *self, const literal *fact);
/* Where whereabouts put their subject. */
term literal_holder(const domain *self, const literal *fact);

static inline bool operation_makes(const operation *self, term subject) {
    return term_is_variable(subject) &&
           term_variable_index(subject) >= self->implied.variable_count;
}

static inline bool operation_waives(const operation *self, uint32_t condition) {
    return condition < 64 && self->waived >> condition & 1;
}
