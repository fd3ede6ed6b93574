/* What a scenario makes happen: by an agent's action, at a given tick, or by a law. */
#pragma once

#include "common/logic/substitution.h"
#include "common/logic/theory.h"
#include "scenario/entity.h"

enum { MAX_COPIES_AT_ONCE = 100000 };

/* A name or a value, or else a variable of the condition. */
typedef struct {
    constant value;
    uint32_t variable; /* NONE for a value. */
} operand;

typedef struct {
    const char *name; /* An attribute, or else "type", "color", "size" or "lid". */
    operand value;    /* The empty atom removes it. */
} property_change;

typedef enum {
    EFFECT_MOVE,
    EFFECT_SET,
    EFFECT_REMOVE,
    EFFECT_APPEAR,
    EFFECT_SPAWN,
    EFFECT_TIE,
    EFFECT_UNTIE,
    EFFECT_JOIN,
    EFFECT_LEAVE,
} effect_kind;

typedef struct {
    effect_kind kind;
    operand subject;
    /* Where to, or the other end of a tie. If it is the empty atom, the place is drawn from `any`,
     * or failing that is where the prototype starts. */
    operand destination;
    named_entities any;
    bool on_top;
    property_change *changes;
    size_t change_count;

    /* By number: the object's prototype, the entry under `agents`, or the network. Where a variable
     * gives an object's type, one more prototype follows for each entry under `types`. */
    uint32_t source, source_count;
    operand copies;
    uint32_t made; /* The variable by which later effects name what this one makes, or NONE. */
} effect;

typedef struct {
    effect *items;
    size_t count;
} effect_list;

typedef struct {
    uint64_t tick;
    size_t order; /* In the file, which settles ties. */
    effect what;
    named_entities subjects; /* It happens to each in turn. If they are NOWHERE, it happens once. */
} scheduled_event;

/* A built-in verb has no effects. */
typedef struct {
    uint32_t ticks;
    rule condition;
    const char *otherwise; /* The reason given when the condition fails. */
    effect_list effects;
    const node *source; /* NULL unless it is under `actions`. */
} action_spec;

typedef struct {
    const char *name;
    uint64_t every;
    double chance;
    rule condition;
    uint32_t *each; /* The columns of the condition's head that `for each` names. */
    size_t each_count;
    effect_list effects;
    const node *source;
} law_spec;
