/* What the files that read a scenario's sections share. */
#pragma once

#include "common/base/names.h"
#include "common/base/text.h"
#include "common/wire/sensations.h"
#include "common/wire/wire.h"
#include "common/yaml/read.h"
#include "scenario/events.h"
#include "scenario/keys.h"

enum { MAX_PLACES = 100000, MAX_ATTRIBUTES = 256 };

/* What a task or a step can speak of. */
typedef struct {
    rule variables;
    bool has_got; /* Whether `it` stands for anything yet. */
    unsigned depth;
} task_scope;

typedef struct reader {
    scenario_spec *out;
    arena *memory;
    error *err;
    const node *parameters; /* May be NULL. */
    names types;            /* Those under `types`, folded. */
    VEC(const node *) type_defaults;
    names helpers;    /* The predicates that `rules` defines, each paired with 0. */
    names auto_named; /* Types of objects that have no name. */
    id_list auto_numbers;
    uint32_t deadline_ms;
    names sensations; /* Numbered like the scenario's. */
    size_t sensations_listed, places_and_doors_known, events_scheduled, ties_made;
    names nature_keys;
    VEC(const nature *) natures; /* Numbered like those. */
    body_plan usual_body;
    const Wits__OwnTheory *held_theory; /* By the agent whose tasks are being read, by then. */
    task_scope within;
    VEC(Wits__Skill *) skills; /* By verb, once they are wanted. */
    VEC(const node *) services_wanted;
    arena scratch;
    bool is_revised;   /* It is read for one of another's `changes`. */
    bool is_worldless; /* Only tasks are read, and any name may be one of the caller's world. */
    bool trusts_predicates; /* Then any of those may be, too. */
} reader;

typedef struct task_kind task_kind;
typedef bool task_reader(reader *self, const task_kind *kind, const node *entry, Wits__Task *task);

struct task_kind {
    const char *key;
    task_reader *read;
    Wits__Task__KindCase wire_kind;
    Wits__Routine routine;
};

/* tasks.c. The table ends in a zeroed row. */
extern const task_kind task_kinds[];
const task_kind *task_kind_find(const char *key);

#define KEYS(...) WORDS(__VA_ARGS__)

/* includes.c */
const node *load_with_includes(arena *memory, const char *path, tree_source *source, error *err);

/* parameters.c */
/* The map under `parameters`, in which one may stand for an earlier one. It may be NULL. */
const node *parameters_of(arena *memory, const node *root);
/* The tree with each value that is `$NAME` replaced. */
const node *parameters_apply(arena *memory, const node *parameters, const node *tree);
bool parameters_check_setting(const node *root, const tree_setting *setting, error *err);
/* Applies them to the scenario's root. */
bool read_parameters(reader *self);
/* Text in the rule language, with a constant for each `$NAME`. */
bool read_logic_text(reader *self, const node *source, const char **out);

/* time.c */
bool read_clock(reader *self, const node *entry);
bool read_time_of_day(reader *self, const node *given, uint32_t *out_ms);
/* A number of ticks, or a length of time. */
bool read_ticks(reader *self, const node *given, uint64_t least, uint64_t most, uint64_t *out);
bool read_ticks32(reader *self, const node *given, uint32_t least, uint32_t *out);
/* A tick, which may also be given by the time of day at which it first comes. */
bool read_moment(reader *self, const node *given, uint64_t least, uint64_t *out);

/* entities.c */
bool reader_declare_name(reader *self, const char *name, named_entities meaning);
/* Registers `name`, or if `counted`, the group `name` and its members name_1, name_2 and so on. */
bool reader_declare(reader *self, const node *source, const char *name, bool counted, entity first,
                    uint32_t count);

const char *reader_copy_name(reader *self, const char *name, bool counted, uint32_t copy);
/* `kinds` is a set of KIND_BITs. */
bool reader_resolve(reader *self, const node *name, unsigned kinds, named_entities *out);
bool resolve_one(reader *self, const node *name, unsigned kinds, entity *out);
/* `{any: GROUP}`, which must have a member. */
bool read_any(reader *self, const node *choice, unsigned kinds, named_entities *out);
/* Reads the entry's `count`, and checks it against what is left of a limit. */
bool read_copies(reader *self, const node *entry, size_t so_far, uint32_t limit, const char *what,
                 uint32_t *out);
bool read_length(reader *self, const node *metres, int64_t least, int64_t *out);
/* Reads `in` or `on`, and `at`. Copies are dealt in turn to the items of a list, and to the members
 * of a group. */
bool read_location(reader *self, const node *entry, unsigned kinds, uint32_t copy, location *out);
/* Within the location's parent. */
bool read_spot(reader *self, const node *at, location *out);
bool read_deadline(reader *self, const node *seconds, uint32_t *out_ms);

/* places.c, doors.c, grids.c, layout.c */
bool read_places(reader *self, const node *places);
bool read_doors(reader *self);
bool read_grid(reader *self, const node *name, const place_spec *cell);
bool check_has_no_grid_keys(reader *self, const node *entry);
void number_cells(scenario_spec *self);
void lay_out_grids(scenario_spec *self);
bool check_cell_names(reader *self);
void lay_out_places(reader *self, const id_list *neighbours);

/* attributes.c */
bool read_attribute_name(reader *self, const node *key, const char **out);
bool read_constant(reader *self, const node *value, constant *out);
bool read_attributes(reader *self, const node *attributes, attribute_list *out);
bool read_color(reader *self, const node *entry, const char **out);

/* types.c, objects.c */
bool read_types(reader *self, const node *types);
bool read_type_list(reader *self, const node *list, char ***types, size_t *count);
bool read_properties(reader *self, const node *entry, object_spec *out);
/* All that its type and its entry say, but for its name and where it is. */
bool read_object_spec(reader *self, const node *entry, object_spec *out);
bool read_objects(reader *self, const node *entries, bool appear_later);
bool name_and_place_objects(reader *self);

/* sensations.c, natures.c, body.c, temperament.c */
bool read_sensations(reader *self, const node *streams, sensation_set *out);
/* For those that an object or a body gives. */
bool read_given_sensations(reader *self, const node *streams, sensation_set *out);
/* For those that an agent is told of. */
bool read_told_sensations(reader *self, const node *streams, Wits__Sensation ***out, size_t *count);
bool read_nature(reader *self, const node *entry, const nature **out);
bool read_natures(reader *self);

bool check_state_change(reader *self, const effect *what, const node *entry);
bool read_body(reader *self, const node *rules, body_plan *out);
bool read_temperament(reader *self, const node *entry, Wits__Profile *profile);
task_reader read_play;

/* agents.c, figures.c */
/* For a reader without a world: adds a place, an agent or an object of which nothing is known. */
void reader_invent(reader *self, const node *name, entity_kind kind);
bool declare_agents(reader *self, const node *agents);
bool read_bodies(reader *self);
/* Once all effects have been read. */
bool check_bodies(reader *self);
bool read_agents(reader *self);

/* tasks.c, steps.c */

/* All that an agent's entry tells it to do. */
bool read_tasks(reader *self, const node *entry, Wits__Profile *profile);
void begin_task_scope(reader *self);
/* Encodes it, since no message may hold one of its own kind. NULL on failure. */
const Wits__Task *read_inner_task(reader *self, const node *entry, ProtobufCBinaryData *out);
/* NULL for a plain step. */
const task_kind *task_kind_of(reader *self, const node *entry);
task_reader read_job;
/* Both make the task a job, and give it a title. */
bool read_steps(reader *self, const node *steps, Wits__Task *task);
bool read_lone_step(reader *self, const node *entry, Wits__Task *task);
/* A name, a variable or `it`. */
bool read_argument(reader *self, const node *name, unsigned kinds, char **out);

/* goals.c, requests.c, skills.c */

bool read_agents_query(reader *self, const node *text, bool is_goal, rule *out);
task_reader read_goal, read_request;
bool read_reactions(reader *self, const node *list, Wits__Profile *profile);
bool read_daily_routine(reader *self, const node *list, Wits__Profile *profile);
bool read_work_for_others(reader *self, const node *entry, Wits__Profile *profile);
/* Once all agents have been read. */
bool check_services(reader *self);
/* `list` may be NULL, for all. */
bool read_known_actions(reader *self, const node *list, Wits__Profile *profile);
/* Marks the rules that a predicate rests on, unless an agent could not judge one of them. */
bool mark_rules_for_agent(reader *self, uint32_t predicate, bool *marked);
char *rules_in_words(reader *self, const bool *marked);

/* programs.c, models.c, rewards.c */
bool read_program(reader *self, const node *entry, program_spec *out);
/* After the rest of the seat, for which it fills in defaults. */
bool read_language_model(reader *self, const node *entry, cohort_spec *cohort);
bool read_rewards(reader *self, const node *entry, Wits__Profile *profile);

/* ties.c, edge_list.c */
bool read_networks(reader *self, const node *ties);
/* `name` may be NULL if the scenario has only one, and `entry` is then blamed. */
bool find_network(reader *self, const node *entry, const node *name, uint32_t *out);
bool read_edge_list(reader *self, const node *text, network_spec *out);

/* measures.c */
bool read_measures(reader *self, const node *measures);

/* paths.c */
const node *resolve_paths(arena *memory, const node *root, error *err);

/* teaching.c */
/* `before` is the theory that this one revises, or NULL. */
bool read_theory(reader *self, const node *entry, const Wits__OwnTheory *before,
                 Wits__OwnTheory **out);
task_reader read_teaching;
/* Lists the query's predicates that cannot be perceived. */
bool list_concepts(reader *self, const node *source, const rule *query, Wits__Task *task);

/* effects.c, creation.c, schedule.c, actions.c, laws.c */
/* Whose effects are being read. */
typedef struct {
    rule *condition; /* NULL for an event. `as` adds variables to it. */
    bool is_law;
} effect_scope;

bool read_effects(reader *self, const node *list, effect_scope scope, effect_list *out);
bool read_effect(reader *self, const node *entry, effect_scope scope, effect *out);
/* NONE if the value is no variable of the condition, which may be NULL. */
uint32_t variable_named(const rule *condition, const node *value);
/* Refuses a word that looks like a variable, and is none that an effect can use. */
bool check_variable(reader *self, const node *value, effect_scope scope);
/* `kinds` are what it may go in. */
bool read_destination(reader *self, const node *entry, effect_scope scope, unsigned kinds,
                      effect *out);
bool read_change(reader *self, const node *key, const node *value, effect_scope scope, effect *out);
/* Declares the objects that `appear` names in the effects of these actions or laws. */
bool declare_named_appearances(reader *self, const node *owners);
bool read_appearance(reader *self, const node *entry, effect_scope scope, effect *out);
bool read_spawn(reader *self, const node *entry, effect_scope scope, effect *out);
bool read_laws(reader *self, const node *laws);
/* Once the rules have been read. It reads `until` too. */
bool check_laws(reader *self, const node *until);
bool read_operand(reader *self, const node *name, const rule *condition, unsigned kinds,
                  operand *out);
bool declare_appearing_objects(reader *self, const node *events);
bool read_schedule(reader *self, const node *events);
void declare_built_in_verbs(reader *self);
bool read_durations(reader *self, const node *durations);
bool declare_action(reader *self, const node *name);
bool declare_actions(reader *self, const node *actions);
/* An action that can be done to an object. */
bool read_verb(reader *self, const node *word, uint32_t *out);
bool read_actions(reader *self, const node *actions);
bool check_action_conditions(reader *self);

/* queries.c */
bool explain_fault(reader *self, const node *text, const logic_fault *fault);
/* Folds colours and verbs, and refuses a variable that is spelled like a name. */
bool tidy_rule(reader *self, const node *source, rule *tidied, uint32_t given_count);
/* Whether it is a fact of the world as it stands, which an agent could perceive. */
bool is_perceivable(const reader *self, uint32_t predicate);
bool read_rules(reader *self, const node *rules);
bool read_query(reader *self, const node *text, const char *const *given, uint32_t given_count,
                rule *out);
/* Refuses a predicate that nothing can make true, which would otherwise fail, or under a negation
 * pass, without a word. */
bool check_predicates(reader *self, const node *source, const rule *query, bool allow_events);
bool read_expectations(reader *self, const node *expect);

/* scenario.c: as one of its `changes` leaves it. */
scenario_spec *scenario_read_revised(const node *root, error *err);
/* changes.c: a measure may ask about an attribute that only a later law gives. */
void declare_later_attributes(reader *self, const node *tree);
/* Once all else is read. */
bool read_changes(reader *self);
/* revisions.c: whether a world that began as `before` can go on as `after`. Otherwise names what
 * differs. */
const char *revision_find_obstacle(arena *memory, const scenario_spec *before,
                                   const scenario_spec *after, uint64_t tick);
/* laws.c: a query that the world itself can judge. */
bool check_known_to_world(reader *self, const node *source, const rule *query);
