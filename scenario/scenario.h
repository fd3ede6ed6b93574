/* A scenario, read and checked. docs/scenarios.md describes its keys. Nothing here depends on the
 * seed: the world draws whatever was left open. */
#pragma once

#include "common/base/pair_index.h"
#include "common/logic/theory.h"
#include "common/space/doors.h"
#include "common/yaml/tree.h"
#include "scenario/effects.h"
#include "scenario/smart.h"
#include "wits/control.pb-c.h"

enum {
    MAX_NESTED_OBJECTS = 64,
    MAX_OBJECTS_IN_A_PLACE = 20000,
    MAX_AGENTS = 1000000,
    MAX_OBJECTS = 1000000,
    MAX_TIES = 10000000,
    MOST_CELLS_STAGED = 10000, /* For a world that is another program. */

};
/* The attribute under which an object with `states` shows the one that it is in. */
#define STATE_ATTRIBUTE "state"
#define MAX_TICKS ((uint64_t)1000000000000)

/* Where something starts out. */
typedef struct {
    entity parent;
    uint32_t choices; /* If not 0, it is drawn from this many, of which `parent` is the first. */
    bool on_top;
    bool has_spot;
    point spot;
} location;

typedef struct {
    const char *name, *type;
    area area;
    bool has_area, sign;
    uint32_t copy; /* Among those of its entry, from 0. */
    uint32_t room; /* For agents. 0 for any number. */
    attribute_list attributes;
    const node *source;
} place_spec;

/* Its cells are places too, numbered row by row after all others. See map.h. */
typedef struct {
    place_spec cell; /* With the grid's name, and the first cell's area. */
    uint32_t first, width, height;
    bool has_diagonals, wraps;
    char *names; /* Room for each cell's, which is written when it is first wanted. */
    size_t name_size;
} grid_spec;

typedef struct {
    const char *name; /* NULL in a prototype whose copies are named after their type. */
    const char *type, *color;
    int64_t size;
    Wits__Lid lid;
    bool fixed;
    bool appears_later;
    bool is_door;    /* Between the place where it starts, */
    uint32_t beyond; /* and this one. */
    const char *key; /* A name or a type, or NULL. */
    uint32_t room;   /* For agents that act on it. 0 for any number. */
    attribute_list attributes;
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
    bool trusts_save, speaks_json, connects_by_tcp;
    const node *source;
} program_spec;

/* What the agents of one entry share. */
typedef struct {
    Wits__Cohort *seats;
    uint32_t first_agent;
    const char *type, *color;
    attribute_list attributes;
    const char **shows;   /* Ends in NULL. */
    location start;       /* Of a newborn that is given no other. It may be NOWHERE. */
    bool is_spawned;      /* By some effect. */
    uint64_t per_process; /* 0 if the entry does not say. */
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

/* Two-way ties among agents. Each is the fact `name(A, B)`. */
typedef struct {
    const char *name;
    id_list members; /* Agents, in the order by which they are numbered. */
    enum { TIES_LISTED, TIES_RANDOM, TIES_SMALL_WORLD, TIES_SCALE_FREE } shape;
    id_list listed; /* Pairs of agents. */
    uint32_t neighbours, links;
    double rewire;
} network_spec;

typedef struct {
    const char *text;
    rule query;
    const node *source;
} query_spec;

typedef VEC(query_spec) query_list;

/* A reward's `when`. */
typedef struct {
    uint32_t cohort, reward;
    rule query;
    bool has_self; /* It is then the first variable. */
} reward_query;

typedef struct {
    const Wits__Task *task;
    const node *source;
} task_source;

typedef struct measure_spec measure_spec; /* In measures.h. */

typedef struct {
    int64_t speed, reach, earshot, sight;
    int64_t ranges[PASSIVE_SENSES];
    uint32_t company; /* How many other agents one sees. */
    uint32_t glance;  /* The fewest objects that a glance takes in. */
    double unseen;    /* The share of facts that anything but an inspection misses. */
    enum { DOORS_WHOLE, DOORS_BY_NAME, DOORS_UNSEEN } doors_seen;
    uint32_t sees_through;
    bool sees_headcounts;
    uint32_t most_agents; /* Alive at once. */
} world_settings;

typedef struct scenario_spec scenario_spec;

/* From `changes`: what the world goes by after a tick. */
typedef struct {
    uint64_t tick;
    scenario_spec *scenario;
    const char *words; /* What was set. */
} revision;

struct scenario_spec {
    arena memory;
    const node *written; /* With includes and settings applied, */
    const node *root;    /* and parameters too. */
    Wits__Plan *plan;    /* The broker's part, without tickets and paths. */
    world_settings settings;
    program_spec outside_world;

    names names;
    VEC(named_entities) named; /* Numbered like `names`. */
    VEC(place_spec) places;
    VEC(grid_spec) grids;
    uint32_t cell_count;
    door_map doors;             /* All but those from cell to cell. */
    pair_index doorway_numbers; /* By the places that each leads from and to. */
    id_list door_objects;       /* By doorway: the thing that it is, or NONE. */
    bool has_room_limits;       /* On places. */
    VEC(cohort_spec) cohorts;
    bool has_watchers;
    VEC(agent_spec) agents;
    VEC(object_spec) objects;
    VEC(object_spec) prototypes; /* Of what effects make. They are numbered on from the objects. */
    VEC(network_spec) networks;
    VEC(sensation_spec) sensations;
    VEC(scheduled_event) schedule; /* In order of time. */

    names verbs; /* The built-in ones first. */
    VEC(action_spec) actions;
    VEC(law_spec) laws;
    query_spec until; /* Its source is NULL if there is none. */
    names attributes; /* All that anything can have, and the networks. */
    symbols words;
    theory rules;
    bool has_own_leads_to;          /* A rule, an attribute or a network has taken that name. */
    VEC(const node *) rule_sources; /* Numbered like its rules. */
    VEC(const node *) sought_types; /* By any task. */
    VEC(const node *) changed_attributes; /* The keys by which any effect gives one. */
    VEC(task_source) tasks;               /* Every agent's, with those that lie within others. */
    query_list job_queries, goals;        /* Theirs. */
    query_list expectations;
    VEC(measure_spec) measures;
    VEC(reward_query) reward_queries;
    VEC(revision) revisions;
};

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
 * and `attributes` are lists of the words that this world has; ANY_ATTRIBUTE takes every predicate
 * on trust. The tasks last until the result is destroyed. */
#define ANY_ATTRIBUTE "*"
scenario_spec *scenario_read_tasks(const node *root, Wits__Profile *profile, error *err);

/* Reads a tree that has no includes, and takes it as the plan's `scenario`. */
scenario_spec *scenario_adopt(const node *root, error *err);

void scenario_destroy(scenario_spec *self);

/* Cells count as places. */
uint32_t scenario_count(const scenario_spec *self, entity_kind kind);
/* NOWHERE for a name that is unknown, or a group's. */
entity scenario_find(const scenario_spec *self, const char *name);
const char *scenario_name_of(const scenario_spec *self, entity which);
const object_spec *scenario_prototype(const scenario_spec *self, uint32_t number);
/* Whether some effect could give a new agent or object this name. */
bool scenario_may_make(const scenario_spec *self, const char *name);
/* Sets `used`, which has a flag for each predicate, for those that the query and its rules mention.
 */
void scenario_mark_predicates(const scenario_spec *self, const rule *query, bool *used);
