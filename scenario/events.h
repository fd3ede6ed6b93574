/* The kinds of entry in a run's log, and among them the built-in verbs. What a scenario may write,
 * what `expect` and `measures` see, and how the log words them all follow from these two tables. */
#pragma once

#include "scenario/scenario.h"
#include "wits/events.pb-c.h"

typedef struct {
    const char *name;
    /* The fields of `wits log --json` that are its arguments in `expect`, after the tick. A field
     * that holds a list gives one fact for each member. The list ends in NULL. */
    const char *fields[5];
    const char *filters[7]; /* The fields by which a measure can pick it. */
    /* In the log. %o is the object, %x the other, %p the place, %i a preposition, %d the action
     * that failed and %r the reason. NULL if the entry is worded by what it holds. */
    const char *sentence;
    bool may_be_an_action; /* A scenario's own may have this name, and has the same arguments. */
} event_kind;

typedef struct {
    event_kind event;   /* Its name is the verb. */
    uint32_t ticks;     /* By default. 0 if the action itself settles how long it takes. */
    unsigned targets;   /* The KIND_BITs of what it can be done to; 0 if it takes no target. */
    const char *second; /* The key that gives a step its other argument, or NULL. */
    unsigned others;    /* The KIND_BITs of that argument. */
} verb_spec;

/* A scenario numbers its verbs in this order, and then its own actions. */
extern const verb_spec built_in_verbs[];
extern const uint32_t built_in_verb_count;
/* The verbs that are more than a piece of work, and so have code outside the world's table. */
enum { VERB_GO, VERB_SAY, VERB_WAIT };

/* For an action that a scenario defines. */
extern const verb_spec defined_action;

/* NULL past the last. */
const event_kind *event_kind_at(size_t index);
/* NULL for a name that is in neither table. */
const event_kind *event_kind_find(const char *name);
unsigned event_kind_arity(const event_kind *self);
/* Whether each of its fields is a plain text of the world's own event, so that laws can ask for it.
 */
bool event_kind_is_plain(const event_kind *self);
/* NULL for a field that is not plain. */
const char *event_plain_field(const Wits__Event *event, const char *field);

/* One of the scenario's `changes` has taken effect, or the decision of an agent that `thinks`.
 * Both are in the log, but are no facts. */
#define THOUGHT_EVENT "has thought"
#define REVISION_EVENT "settings changed"
