/* What agents believe, folded from their notes. `wits mind` and minds.sqlite both show this.
 * Agents that believe the same thing share its bytes, so a belief costs about 50 of its own. */
#pragma once

#include "common/wire/wire.h"
#include "wits/notes.pb-c.h"

/* Each with the message that it holds, and what it is named by. */
typedef enum {
    BELIEF_PLACE,      /* Place, by name. */
    BELIEF_THING,      /* Thing, by name. */
    BELIEF_HEARSAY,    /* Sighting, by thing. */
    BELIEF_VISITS,     /* Visits, by type of place. */
    BELIEF_RATE,       /* Score, by type of place and then the score's type. */
    BELIEF_TASK,       /* TaskReport, by number. */
    BELIEF_LESSON,     /* LessonReport, by conversation. */
    BELIEF_RULE,       /* LearnedRule, by text. */
    BELIEF_CONCEPTS,   /* Concepts. */
    BELIEF_AFFORDANCE, /* Affordance, by verb, thing and appearance. */
    BELIEF_SKILL,      /* Skill, by verb. */
    BELIEF_KINDS,
} belief_kind;

typedef struct {
    belief_kind kind;
    const char *name;
    const void *content;
    /* Of the note that it comes from: */
    uint64_t tick, note;
    Wits__Source source;
    const char *origin;
    uint32_t uses; /* Of a rule. */
} belief;

typedef VEC(belief) belief_list;

typedef struct ledger ledger;

NEVER_NULL ledger *ledger_new(void);
void ledger_destroy(ledger *self);

void ledger_add_note(ledger *self, uint32_t agent, uint64_t tick, const Wits__Note *note);

/* The same, but only for what the agent has never noted. */
void ledger_add_default(ledger *self, uint32_t agent, const Wits__Note *note);

void ledger_forget(ledger *self, uint32_t agent);

/* In the order in which they were first noted. They last until the next call on the ledger. */
const belief_list *ledger_beliefs(ledger *self, uint32_t agent);

/* Who taught a rule. The origin of an inherited one is a run. */
static inline const char *belief_teacher(const belief *known) {
    const Wits__LearnedRule *learned = known->content;
    return known->source == WITS__SOURCE__SOURCE_INHERITED ? learned->teacher : known->origin;
}
