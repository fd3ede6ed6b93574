/* A scenario, read and checked. docs/scenarios.md describes its keys. Nothing here depends on the
 * seed: the world draws whatever was left open. */
#pragma once

#include "common/logic/theory.h"
#include "common/space/doors.h"
#include "common/yaml/tree.h"
#include "scenario/smart.h"
#include "wits/control.pb-c.h"

enum { MAX_NESTED_OBJECTS = 64 };
/* The attribute under which an object with `states` shows the one that it is in. */
#define STATE_ATTRIBUTE "state"
#define MAX_TICKS ((uint64_t)1000000000000)

typedef enum { NOWHERE, A_PLACE, AN_AGENT, AN_OBJECT } entity_kind;
#define KIND_BIT(kind) (1U << (kind))
#define ANY_KIND (KIND_BIT(A_PLACE) | KIND_BIT(AN_AGENT) | KIND_BIT(AN_OBJECT))

/* A handle. A scenario's own entities are the first generation of the world's first rows. */
typedef struct {
    entity_kind kind;
    uint32_t index;
    uint32_t generation; /* How many held that row before it. */
} entity;

/* What one name stands for: one entity, or the consecutive copies that a `count` made. */
typedef struct {
    entity first;
    uint32_t count;
    bool is_group;
    const node *source;
} named_entities;

/* Where something starts out. */
typedef struct {
    entity parent;
    bool on_top;
    bool has_spot;
    point spot;
} location;

typedef struct {
    const char *name, *type;
    area area;
    bool has_area, sign;
    uint32_t copy; /* Among those of its entry, from 0. */
    const node *source;
} place_spec;

typedef struct {
    const char *name, *type, *color;
    int64_t size;
    Wits__Lid lid;
    bool fixed;
    bool appears_later;
    Wits__Attribute **attributes; /* Sorted by name. */
    size_t attribute_count;
    const nature *smart; /* NULL for a plain object. */
    location start;
    const node *source;
    const node *properties; /* Its entry, over its type's. */
} object_spec;

/* Another program, in an agent's seat or the world's. */
typedef struct {
    const char **command; /* Ends in NULL. NULL for the built-in one. */
    const char *folder;   /* In which it runs. */
    const char *settings; /* JSON. */
    bool trusts_save;
    const node *source;
} program_spec;

/* What the agents of one entry share. */
typedef struct {
    Wits__Cohort *seats;
    uint32_t first_agent;
    bool wakes_every_tick;
    int64_t speed;
    body_plan body;
    program_spec program;
    bool is_open; /* Someone starts it by hand. */
    const node *source;
} cohort_spec;

static inline bool cohort_is_built_in(const cohort_spec *self) {
    return !self->program.command && !self->is_open;
}

typedef struct {
    const char *name;
    uint32_t cohort;
    bool joins_later;
    location start;
} agent_spec;

/* In an effect: a name or a value, or else a variable of the action's condition. */
typedef struct {
    constant value;
    uint32_t variable; /* NONE for a value. */
} operand;

typedef struct {
    const char *name; /* An attribute, "color" or "lid". */
    operand value;    /* The empty atom removes it. */
} property_change;

typedef enum {
    EFFECT_MOVE,
    EFFECT_SET,
    EFFECT_REMOVE,
    EFFECT_JOIN,
    EFFECT_LEAVE,
    EFFECT_APPEAR
} effect_kind;

typedef struct {
    effect_kind kind;
    operand subject, destination;
    bool on_top;
    property_change *changes;
    size_t change_count;
} effect;

typedef struct {
    uint64_t tick;
    size_t order; /* In the file, which settles ties. */
    effect what;
} scheduled_event;

/* The variables that an action's condition starts with. */
enum { VARIABLE_AGENT, VARIABLE_TARGET, VARIABLE_OTHER, GIVEN_VARIABLES };

/* For a built-in verb, only `ticks` applies. */
typedef struct {
    uint32_t ticks;
    rule condition;
    const char *otherwise; /* The reason given when the condition fails. */
    effect *effects;
    size_t effect_count;
} action_spec;

typedef struct {
    const char *text;
    rule query;
    const node *source;
} query_spec;

typedef struct measure_spec measure_spec; /* In measures.h. */

typedef struct {
    int64_t speed, reach, earshot, sight;
    int64_t ranges[PASSIVE_SENSES];
    uint32_t company; /* How many other agents one sees. */
    uint32_t glance;  /* The fewest objects that a glance takes in. */
    double unseen;    /* The share of facts that anything but an inspection misses. */
} world_settings;

typedef struct {
    arena memory;
    const node *root; /* With includes and settings applied. */
    Wits__Plan *plan; /* The broker's part, without tickets and paths. */
    world_settings settings;
    program_spec outside_world;

    names names;
    VEC(named_entities) named; /* Numbered like `names`. */
    VEC(place_spec) places;
    door_map doors;
    VEC(cohort_spec) cohorts;
    VEC(agent_spec) agents;
    VEC(object_spec) objects;
    VEC(sensation_spec) sensations;
    VEC(scheduled_event) schedule; /* In order of time. */

    names verbs; /* The built-in ones first. */
    VEC(action_spec) actions;
    symbols words;
    theory rules;
    VEC(const node *) rule_sources; /* Numbered like its rules. */
    VEC(const node *) sought_types; /* By any task. */
    VEC(query_spec) expectations;
    VEC(measure_spec) measures;
} scenario_spec;

/* Reads a file with its includes, and applies `KEY=VALUE` settings in order. */
scenario_spec *scenario_load(const char *path, const text_list *settings, error *err);

/* The same, with a last change to the tree before it is checked. */
typedef const node *tree_amender(arena *memory, const node *root, const void *context);
scenario_spec *scenario_load_amended(const char *path, const text_list *settings,
                                     tree_amender *amend, const void *context, error *err);

/* Reads text that has no includes, such as the `scenario` of another scenario's plan. */
scenario_spec *scenario_parse(const char *text, error *err);

/* Reads a tree that has no includes. The tree must outlive the scenario. */
scenario_spec *scenario_read(const node *root, error *err);

/* Reads `tasks` into a profile whose world is the caller's own, so that any name will do. `actions`
 * and `attributes` are lists of the words that this world has. The tasks last until the result is
 * destroyed. */
scenario_spec *scenario_read_tasks(const node *root, Wits__Profile *profile, error *err);

void scenario_destroy(scenario_spec *self);

uint32_t scenario_count(const scenario_spec *self, entity_kind kind);
/* NOWHERE for a name that is unknown, or a group's. */
entity scenario_find(const scenario_spec *self, const char *name);
const char *scenario_name_of(const scenario_spec *self, entity which);
