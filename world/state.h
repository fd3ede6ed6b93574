/* What the files of the world's core share. snapshot.c must keep each field that outlasts a tick.
 */
#pragma once

#include "common/logic/scene.h"
#include "common/wire/digest.h"
#include "common/wire/failures.h"
#include "common/wire/packed.h"
#include "common/wire/sensations.h"
#include "scenario/events.h"
#include "scenario/map.h"
#include "world/facts/fact_base.h"
#include "world/feelings.h"
#include "world/nearby.h"
#include "world/sorting.h"
#include "world/sweep.h"
#include "world/world.h"

/* What every agent and object has. The scenario's own keep their rows for ever. */
typedef struct {
    const char *name; /* NULL while the row is vacant. */
    uint32_t generation;
    uint32_t prototype; /* Its number in the scenario. */
} identity;

typedef struct {
    uint32_t count, capacity;
    id_list vacant;
} entity_table;

/* What `set` can change of anything. */
typedef struct {
    uint32_t type, color;      /* Among the world's adjectives. */
    attribute_list attributes; /* The scenario's, until the first change copies them. */
    bool owns_attributes;
    bool is_stale; /* Its facts are still to be stated anew. */
} traits;

/* An object that an agent is to be told of, or that has changed in a place. */
typedef struct {
    uint32_t object;
    enum { IF_NOTICED, DRAWS_THE_EYE, INSPECTED } attention;
} sighting;

typedef VEC(sighting) sighting_list;

typedef struct {
    identity id;
    const object_spec *spec;
    traits traits;
    int64_t size;
    entity parent; /* NOWHERE before it appears and after it is removed. */
    bool on_top;
    point position; /* While it lies directly in a place. */
    Wits__Lid lid;
    id_list contents;
    uint32_t state; /* Of a smart object. */
    uint64_t state_ends, moved_at;
    uint64_t lot;     /* Settles ties in size. */
    buffer looks;     /* As a glance shows it, encoded. Empty until needed, and after a change. */
    uint64_t used_at; /* The tick on which it has so many users. */
    uint32_t users;
    /* Each equals the world's `marks` if it is true for the percept being composed. */
    uint64_t noticed_mark, shown_mark, inspected_mark, changed_mark;
} object;

/* It is made when it is first needed. Doors are not among its contents. */
typedef struct {
    id_list contents, agents;
    sighting_list changed;
    bool stirred; /* Someone came, went or moved this tick, or an object changed state. */
    bool view_has_changed;
    int expected; /* How many more agents it would hold, were the effects on trial to happen. */
                  /* Each is worked out when it is needed, and emptied when it no longer holds. */
    buffer looks; /* As one who enters sees it, encoded. */
    id_list biggest_first; /* The objects in view. */
    figure_tree crowd;

    /* The smart objects, as of the tick before `smart_things_until`. */
    figure_tree smart_things;
    int64_t farthest_sensed;
    uint64_t smart_things_until;
} place;

typedef struct {
    uint32_t verb;        /* NONE when the agent is doing nothing. */
    entity target, other; /* NOWHERE for a name that is absent or unknown. They may go stale. */

    /* go: */
    point waypoint; /* The next door, or else the goal. */
    id_list route;  /* The places to come, and those that were passed. */
    size_t doors_passed;
    int64_t passage_walked;
    point goal;
    doorway door; /* The next. */

    bool has_other, on_top;
    bool has_arrived, is_blocked; /* As an engine reports. */
    char *named_target;           /* As the agent wrote it, for the outcome. */
    uint32_t ticks_left;
    bool has_reached;
    const response *felt; /* What the target gave on the last tick of work. */
    uint64_t due_tick;    /* wait */
} activity;

/* What one object gives an agent in one way. */
typedef struct {
    uint32_t object;
    uint32_t way; /* A passive sense; for a contact, a verb. */
    bool in_view;
    const sensation_set *gives;
} stimulus;

typedef VEC(stimulus) stimulus_list;

typedef struct {
    stimulus_list stimuli; /* By object and sense. */
    stimulus contact;      /* For this tick; it gives NULL if there is none. */
    bool contact_is_new, is_listed;
    feelings feelings;
    id_list active;
    uint64_t due; /* When they must be worked out again, or 0. */
} senses;

typedef struct {
    uint32_t object;
    const Wits__Pointing *wire;
} gesture;

typedef struct {
    uint32_t network, other;
} tie;

/* What a tick of walking reads comes first, since a large world waits mostly for memory. */
typedef struct {
    bool present, listed_as_active;
    bool lost; /* For good: its process has failed, or it has been removed. */
    bool is_removed;
    bool awake, has_news, moved, entered; /* For the percept under way. */
    uint32_t place;
    point position;
    int64_t speed;
    uint64_t walked;
    uint64_t company_hash; /* Of who is in sight and in earshot, in any order; 0 for nobody. */
    identity id;
    activity doing;

    /* For the percept under way: */
    Wits__Survey survey;
    sighting_list shown;
    const Wits__Outcome *outcome;
    slice new_company, new_views; /* Encoded, as is what it has heard. */
    bool tells_own, tells_here, tells_ties;
    const slice **heard;
    size_t heard_count;
    gesture *gestures;
    size_t gesture_count;
    Wits__Percept *percept; /* The rarer fields, or NULL. */

    const cohort_spec *cohort;
    traits traits;
    uint64_t looks_changed_at;  /* The tick plus one. */
    VEC(tie) ties;              /* Oldest first. */
    uint64_t views_hash;        /* Of what it last saw through doors; 0 for nothing. */
    id_list noticed, inspected; /* Objects, on this visit. */
    id_list contents;           /* What it holds. */
    random_stream eyes;
    char *seeking; /* A name or a type, as of its last action, or NULL. */
    uint64_t alarm, lot;
    senses senses;
    id_list hidden; /* By an engine: each one's occlusion_code, in rising order. */
} body;

/* The two ways of matching a query. */
typedef struct {
    standing_query *standing;
    sweep *swept; /* NULL unless it is plain. */
} law_query;

struct world {
    const scenario_spec *first_scenario;
    size_t revisions_made;         /* Of its `changes`. */
    const scenario_spec *scenario; /* As of the last of those. */
    taxonomy common_sense;
    uint64_t tick;
    bool is_driven; /* On this tick, an engine moves the bodies. */
    place **places;
    traits *place_traits;
    id_list place_types;    /* Every type that some place has had, */
    names place_attributes; /* and every attribute. */
    body *bodies;
    object *objects;
    entity_table tables[AN_OBJECT + 1]; /* By kind. */
    names stems;                        /* Of the names that effects have given out, */
    VEC(uint64_t) last_numbers;         /* and the last number of each. */
    size_t living, tie_count;
    uint32_t usual_type;                           /* Of an agent. */
    uint64_t looks_changed_at;                     /* The latest of any body's. */
    names names;                                   /* Some are of the dead. */
    VEC(entity) named;                             /* Numbered like `names`. */
    names adjectives;                              /* Types and colours. */
    VEC(const struct verb_behaviour *) behaviours; /* By verb. */

    VEC(struct handling_clauses) handlings;
    id_list active;                  /* Agents whose action needs a step each tick. */
    size_t doing_count;              /* Those, and the ones that wait. */
    heap timers;                     /* Alarms and the ends of waits; some are stale. */
    heap state_timers, sense_timers; /* Of objects and of agents; some are stale. */
    size_t next_event;
    id_list restless; /* Agents that wake on every tick. */
    route_finder routes;
    struct place_mark *place_marks; /* For searches from place to place. */
    uint32_t place_search;
    struct outlook *outlook; /* What saves work on views through doors. NULL until needed. */

    symbols words;        /* For actions' conditions. */
    fact_base *law_facts; /* NULL without laws, `until` and rewards by query. */
    VEC(law_query) laws;
    law_query until;
    bool are_laws_plain; /* They and `until` have sweeps, and nothing else needs the facts. */
    bool is_swept;       /* The facts are then empty, and not among `fact_bases`. */
    size_t stirrings;    /* How many facts have gone stale since the laws last ran, roughly. */
    VEC(standing_query *) rewards;
    VEC(fact_base *) fact_bases; /* That one, and any that is attached. */
    VEC(entity) stale;

    /* For the batch under way: */
    size_t events_stated;
    VEC(entity) retired; /* Their rows stay until the batch has told of them. */
    arena tick_memory, percept_memory;
    Wits__Batch batch;
    VEC(struct effect_step) steps;
    id_list awake, stirred, changed_views, changed_places, came_or_went, stimulated, scratch,
        spare_ids;
    neighbour_list neighbours;
    VEC(struct adjective_tally) tallies; /* By adjective. */
    buffer draft;
    sensation_pool sensed;
    stimulus_list spare_stimuli;
    heap nearest;
    packed_writer percepts;
    Wits__Packed packed;
    buffer changes;
    digest folded_changes;
    uint64_t marks;
    error fault; /* Empty while all is well. */
};

static inline entity a_place(uint32_t index) {
    return (entity){A_PLACE, index};
}
static inline entity an_agent(uint32_t index) {
    return (entity){AN_AGENT, index};
}
static inline entity an_object(uint32_t index) {
    return (entity){AN_OBJECT, index};
}
static inline bool entity_equal(entity a, entity b) {
    return a.kind == b.kind && a.index == b.index;
}
static inline const char *color_of(const world *self, const object *seen) {
    return names_text(&self->adjectives, seen->traits.color);
}

place *world_add_place(const world *self, uint32_t index);

static inline place *world_place(const world *self, uint32_t index) {
    return self->places[index] ? self->places[index] : world_add_place(self, index);
}

/* A place on a search's way. It counts only if its `search` is the world's `place_search`. */
typedef struct place_mark {
    uint32_t search, previous, doors;
} place_mark;

/* For a loop over a list of agents: asks for this much of a body that is soon to come. */
ALWAYS_INLINE void prefetch_body(const world *self, const id_list *agents, const uint32_t *current,
                                 size_t size) {
    if (agents->items + agents->count - current > PREFETCH_AHEAD)
        memory_prefetch(&self->bodies[current[PREFETCH_AHEAD]], size);
}

/* What effects and sweeps read of a body. Call the second once the first has had time to arrive. */
ALWAYS_INLINE void prefetch_traits(const body *soon) {
    memory_prefetch(soon, offsetof(body, doing));
    memory_prefetch(&soon->cohort, offsetof(body, ties) - offsetof(body, cohort));
    memory_prefetch(&soon->contents, sizeof soon->contents);
}
ALWAYS_INLINE void prefetch_attributes(const body *soon) {
    vec_prefetch(&soon->traits.attributes);
    memory_prefetch(soon->id.name, 1);
}

/* entities.c */
identity *world_identity(const world *self, entity which);
char *world_name(const world *self, entity which);
/* The same handle, or NOWHERE if it has gone stale. */
entity world_renew(const world *self, entity which);
void world_add_entities(world *self);
uint32_t world_add_row(world *self, entity_kind kind);
/* An agent's prototype is its entry. */
void world_fill_row(world *self, entity which, uint32_t prototype, const char *name);
void world_clear_row(world *self, entity which);
/* A new agent or object, which is not in the world yet. It is named after the stem. Until then,
 * what was made last can be unmade without a trace. */
typedef struct {
    entity made;
    bool is_new_row;
    uint32_t stem;
    uint64_t number_before;
} making;

making world_make(world *self, entity_kind kind, uint32_t prototype, const char *stem);
void world_unmake(world *self, making last);
/* The handle of what an effect made goes stale, and its row serves again after this batch. */
void world_retire(world *self, entity which);
void world_reclaim_rows(world *self);
/* It moves every name. */
void world_drop_stale_names(world *self);
void world_free_entities(world *self);

/* traits.c */
traits *world_traits(const world *self, entity which);
const char *world_type(const world *self, entity which);
/* Frees what they held. */
void traits_reset(world *self, traits *reset, const char *type, const char *color,
                  attribute_list attributes);
void traits_free(traits *self);
/* NULL if it has none of that name. */
const attribute *traits_find_attribute(const traits *self, const char *name);
/* The empty atom removes it. The name must live as long as the scenario. */
void traits_set_attribute(traits *self, const char *name, constant value);
/* After its traits are set, so that a sweep knows whether it must look at places. */
void place_note_traits(world *self, uint32_t index);
/* Whether a place is still as the scenario made it. */
bool place_is_unchanged(const world *self, uint32_t index);
/* `name` is an attribute, or else type, color, size or lid. */
bool world_has_property(const world *self, entity which, const char *name, constant value);
void world_set(world *self, entity which, const char *name, constant value);
/* For the digest, and for whatever keeps facts. */
void world_record_change(world *self, entity which);
Wits__Thing *world_describe(const world *self, arena *memory, entity which, bool in_detail);

/* objects.c */
/* NONE for what is nowhere, or with an agent who is absent. */
uint32_t world_place_of(const world *self, entity which);
point world_position(const world *self, entity which);
/* The agent who carries an object, in hand or within something; otherwise NONE. */
uint32_t object_carrier(const world *self, uint32_t index);
bool world_shows(const world *self, entity which, uint32_t from_place);
/* What lies directly in or on it. */
id_list *world_contents(const world *self, entity which);
failure object_obstacle(const world *self, uint32_t index, entity parent);
void object_move(world *self, uint32_t index, entity parent, bool on_top, point spot);
/* A move that only the questions above can tell of. Undo the latest first. */
typedef struct {
    uint32_t object;
    entity from;
} trial_move;
trial_move object_try_move(world *self, uint32_t index, entity parent);
void object_undo_move(world *self, trial_move tried);
void object_set_lid(world *self, uint32_t index, Wits__Lid lid);
/* After a change that a glance would show. */
void object_show_change(world *self, uint32_t index);
/* Puts one of the scenario's own where it starts. */
void object_bring_in(world *self, uint32_t index);
/* Beside the agent, which may be NONE, if it is in that place; otherwise where the seed says. */
point object_landing_spot(const world *self, uint32_t index, entity parent, uint32_t agent);
/* For good, with all that it holds. */
void object_remove(world *self, uint32_t index);
/* Where one who is in that place finds it. This differs from world_position only for a door. */
point world_position_from(const world *self, entity which, uint32_t from_place);
/* Appends the doors that are things. */
void world_list_doors(const world *self, uint32_t index, id_list *out);

/* bodies.c */
bool place_has_room(const world *self, uint32_t index);
/* For this tick. */
random_stream body_chance(const world *self, uint32_t agent, const char *purpose);
/* The agents that were born to a group's entry, and are in the world. */
void world_list_newborn(const world *self, named_entities group, id_list *out);
/* A member of a group that is in the world, and if it is for an agent has room. NOWHERE if none is.
 */
entity world_draw(const world *self, named_entities group, bool for_an_agent,
                  random_stream *chance);
/* One of the scenario's own comes in where it starts, if there is room. */
void body_join(world *self, uint32_t agent);
/* `spot` may be NULL. */
void body_enter_world(world *self, uint32_t agent, uint32_t index, const point *spot);
/* It logs no event if the agent is removed. */
void body_leave(world *self, uint32_t agent);
void body_remove(world *self, uint32_t agent);
/* To another place, without walking. */
void body_put(world *self, uint32_t agent, uint32_t index);
/* The same to a spot, which may be in its own place. It counts as walked. */
void body_drive(world *self, uint32_t agent, uint32_t index, point spot);
/* What keeps one from passing it now. */
failure door_obstacle(const world *self, const doorway *door);
/* Walks for one tick. Each returns whether the walk is over, as it is if something blocks a door.
 */
bool body_walk_to(world *self, uint32_t agent, point goal);
bool body_walk_route(world *self, uint32_t agent, failure *blocked);

/* engine.c */
/* Before a tick's decisions. `report` is NULL if there is no engine. */
void engine_take_report(world *self, const Wits__EngineReport *report);
/* Stands in for body_walk_route. */
bool engine_ends_journey(world *self, uint32_t agent, failure *blocked);
/* Before rows are reclaimed. */
void engine_forget_retired(world *self);
/* Whether the engine has hidden it from this viewer, or something that it lies in or on. */
bool engine_hides(const world *self, const body *viewer, entity which);
static inline bool body_misses(const world *self, const body *viewer, entity which) {
    return viewer->hidden.count > 0 && engine_hides(self, viewer, which);
}

/* routes.c */
bool world_is_open_between(const world *self, uint32_t from, uint32_t to);
/* Makes every place_mark stale. */
void world_begin_search(world *self);
/* Sets the next door and the waypoint, after a change of the route or the goal. */
void action_aim(const world *self, uint32_t agent);
failure body_plan_route(world *self, uint32_t agent, uint32_t destination);

/* activities.c */
static inline bool action_is_journey(const activity *doing) {
    return doing->verb == VERB_GO && doing->target.kind <= A_PLACE;
}

void action_start(world *self, uint32_t agent, const Wits__Action *action, failure speech_failure);
void action_cancel(world *self, uint32_t agent);
void action_end(world *self, uint32_t agent, failure cause);
bool action_is_within_reach(const world *self, uint32_t agent, entity which);
void actions_advance(world *self);

/* verbs.c */
void verbs_bind(world *self);
/* What the agent must stand beside, if anything. */
entity action_workplace(const world *self, const activity *doing);
failure action_obstacle(const world *self, uint32_t agent);
failure action_perform(world *self, uint32_t agent);

/* handling.c */
void handlings_read(world *self);
/* NO_FAILURE for a verb that handles nothing. */
failure handling_obstacle(const world *self, uint32_t agent, bool is_last_tick);
void handling_perform(world *self, uint32_t agent);
bool key_is_type(const world *self, const char *key);

/* deeds.c */

/* An action that those who watch are about to see the end of. */
typedef struct {
    uint32_t place;
    VEC(entity) involved;
    id_list watchers;
    Wits__Deed *to_others, *to_the_doer;
} spectacle;

/* Between the trial of its effects and their happening. */
void spectacle_begin(world *self, spectacle *out, const entity *parties, uint32_t verb,
                     bool succeeds);
void spectacle_end(world *self, spectacle *seen);

/* effects.c, trials.c */
/* One occasion for some effects. */
typedef struct {
    effect_list effects;
    constant *values; /* By variable. NULL for one of the scenario's events. */
    entity subject;   /* For such an event on a group, the member at hand. */
    uint32_t actor;   /* Or NONE. */
    random_stream chance;
    Wits__Cause cause;
    const entity *entities; /* What some of the values name, which saves finding it. May be NULL. */
} occasion;

/* An effect, or one of its copies, with its names looked up and its choices drawn. */
typedef struct effect_step {
    const effect *what;
    entity subject, destination;
} effect_step;

constant occasion_value(const occasion *self, operand given);
/* Why they cannot all happen. If they can and `to_keep` is set, what they make exists from then on,
 * and the world's `steps` are ready for effects_apply. Nothing else has changed. */
failure effects_try(world *self, occasion *given, bool to_keep);
void effects_apply(world *self, const occasion *given);
/* The state of a smart object that a change asks for. NULL if it is a change of something else. */
const char *state_asked_for(world *self, entity subject, const char *name, constant value);
void schedule_advance(world *self);

/* conditions.c */
/* Why the condition of that verb, or one of its effects, fails as things stand. */
failure condition_obstacle(world *self, uint32_t agent, uint32_t verb, entity target, entity other);
/* Carries out one of the scenario's own actions. */
failure condition_perform(world *self, uint32_t agent);

/* laws.c */
void laws_begin(world *self);
void laws_free(world *self);
void laws_apply(world *self);
/* Whether `until` holds. */
bool laws_end_the_run(world *self);

/* rewards.c: tells programs for which of their rewards the query holds. */
void rewards_judge(world *self);

/* snapshot.c: goes over to the scenario of each change that is due, between two ticks. */
void world_revise(world *self);
/* world.c */
world *world_new_revised(const scenario_spec *first, size_t revisions_made, taxonomy common_sense);

/* statements.c */
void world_mark_stale(world *self, entity which);
/* Brings every fact base up to date. */
void world_state_facts(world *self);
void world_state_all_facts(world *self, fact_base *base);
void world_detach(world *self, const fact_base *base);

/* ties.c, networks.c */
bool body_is_tied(const world *self, uint32_t network, uint32_t one, uint32_t other);
/* Returns whether that is a change. */
bool body_set_tie(world *self, uint32_t network, uint32_t one, uint32_t other, bool holds);
void body_cut_ties(world *self, uint32_t agent);
Wits__Tie *tie_to_wire(const world *self, arena *memory, tie told);
void networks_draw(world *self);

/* views.c */
/* Something that shows through a door has changed there. */
void world_change_view(world *self, uint32_t index);
void world_update_views(world *self);
void world_free_views(world *self);

/* states.c */
/* NULL for a plain object. */
const object_state *object_state_of(const world *self, uint32_t index);
void object_enter_state(world *self, uint32_t index, uint32_t state);
void objects_age(world *self);
/* NULL if the target does nothing in answer to that verb. */
const response *object_response(const world *self, entity target, uint32_t verb);
/* Changes the state of the target of an action that has succeeded. */
void object_respond(world *self, uint32_t agent, const response *expected);
int64_t action_reach(const world *self, entity target, uint32_t verb);

/* senses.c */
void senses_touch(world *self, uint32_t agent, const response *felt);
void senses_update(world *self);
/* Ends all sensations of an agent that leaves. */
void senses_end(world *self, uint32_t agent);
void senses_free(senses *self);

/* speech.c: returns why a `say` along with this speech fails. */
failure speech_carry(world *self, uint32_t agent, const Wits__Decision *decision);

/* perception.c */
static inline void body_wake(world *self, uint32_t agent) {
    if (!self->bodies[agent].awake)
        vec_push(&self->awake, agent);
    self->bodies[agent].awake = true;
}

/* Wakes the agent for news, and gives its body to leave that with. */
body *body_alert(world *self, uint32_t agent);
/* The same, for the rarer fields of a percept: bounces, `joined` and sensing. */
Wits__Percept *body_percept(world *self, uint32_t agent);
/* A copy of the draft that lasts for this tick. */
slice world_keep_draft(world *self);
void body_show(world *self, uint32_t agent, sighting seen);
void body_show_contents(world *self, uint32_t agent, entity container);
/* Lets everyone in the object's place see what becomes of it, and of what it holds. */
void object_announce(world *self, uint32_t index, bool draws_the_eye);
/* What an agent misses of a thing, in a world where looking is imperfect. */
void body_blur(const world *self, const body *viewer, const object *seen, Wits__Thing *thing);
void percepts_compose(world *self);

/* glance.c */
/* Nominates what the agent's glance or search shows. */
void world_survey(world *self, uint32_t agent);

/* The objects in view there. */
const id_list *world_biggest_first(world *self, uint32_t index);

/* company.c */
/* Appends the fields of a figure that say how it looks. */
void body_encode_looks(world *self, uint32_t agent, buffer *out);
void world_disturb(world *self, uint32_t index);
/* The agents in a place, until it is stirred. */
const figure_tree *world_crowd_in(world *self, uint32_t index);
void world_update_company(world *self);

/* timers.c */
void timers_rebuild(world *self);
void timers_drop_stale(world *self);

/* world.c */
/* Keeps the values for the digest from piling up. Only for a scenario with laws. */
void world_fold_changes(world *self);
/* For what the scenario meant to happen, and could not. */
Wits__Event *world_add_failure(world *self, const char *verb, entity about, failure cause);
/* Adds an event to the batch, for the caller to fill in further. `agent` may be NONE. */
Wits__Event *world_add_event(world *self, const char *kind, uint32_t agent, entity about);
