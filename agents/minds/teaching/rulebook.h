/* The rules that an agent has learned, each with where it came from. None is subsumed by another.
 */
#pragma once

#include "agents/minds/teaching/study.h"
#include "common/storage/archive.h"

#define FORGOTTEN_AS_COVERED "a new rule covers it"
#define FORGOTTEN_AS_CORRECTED "its theory was corrected"

typedef struct {
    learned_rule learned;
    uint32_t serial; /* Counts up, and is never used again. */
    const char *text, *teacher;
    Wits__Origin *origin;
    /* The example, to learn it again from a corrected theory. */
    literal goal;
    facts example;
    uint64_t note;
} known_rule;

/* Set the first three members, and zero the rest. */
typedef struct {
    symbols *words;
    notebook notes;
    taxonomy common_sense;
    VEC(known_rule) rules;
    uint32_t serials;
    names theories;
    id_list versions; /* Numbered like `theories`: the highest learned from. */
} rulebook;

void rulebook_free(rulebook *self);
void archive_rulebook(archive *file, rulebook *self);

typedef struct {
    const theory *rules;
    const Wits__Origin *origin; /* With the hops that it has made to reach this agent. */
    const char *teacher;
    uint64_t note; /* Of the lesson. */
} lesson_source;

/* Takes the rule out of a study that proved its example. Rules from an older version of the same
 * theory go, and are learned again from this one where their examples allow.  */
void rulebook_learn(rulebook *self, study *proved, const lesson_source *source);

/* Takes in the rules of an earlier run, before any lesson. Dormant ones are only noted. */
void rulebook_inherit(rulebook *self, const Wits__Heritage *heritage);

/* Fills in the declarations and the example, which rulebook_inherit reads back. */
void rulebook_describe_grounds(const rulebook *self, const known_rule *known,
                               Wits__LearnedRule *out);

/* Whether a rule that a lesson of this origin would leave in place says all that `learned` does. */
bool rulebook_covers(const rulebook *self, const learned_rule *learned, const Wits__Origin *origin);

/* 0 for a theory that it has learned nothing from. */
uint32_t rulebook_version(const rulebook *self, const char *theory_name);

bool rulebook_defines(const rulebook *self, uint32_t predicate);

/* NULL if no rule has this canonical text. */
const known_rule *rulebook_find(const rulebook *self, const char *text);
