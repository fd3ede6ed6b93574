/* What the files of the world's core share. snapshot.c must keep each field that outlasts a tick.
 */
#pragma once

#include "common/wire/failures.h"
#include "common/wire/packed.h"
#include "common/wire/sensations.h"
#include "scenario/events.h"
#include "world/feelings.h"
#include "world/nearby.h"
#include "world/sorting.h"
#include "world/world.h"

/* What every row of the world's tables has. */
typedef struct {
    const char *name; /* NULL while the row is vacant. */
    uint32_t generation;
    uint32_t prototype; /* Its number in the scenario. */
} identity;

typedef struct {
    uint32_t count, capacity;
    id_list vacant;
} entity_table;

/* An object that an agent is to be told of, or that has changed in a place. */
typedef struct {
    uint32_t object;
    enum { IF_NOTICED, DRAWS_THE_EYE, INSPECTED } attention;
} sighting;

typedef VEC(sighting) sighting_list;

typedef struct {
    identity id;
    const object_spec *spec;
    uint32_t type, color; /* Among the world's adjectives. */
    entity parent;        /* NOWHERE before it appears and after it is removed. */
    bool on_top;
    point position; /* While it lies directly in a place. */
    Wits__Lid lid;
    Wits__Attribute **attributes; /* The scenario's, until the first change copies them. */
    size_t attribute_count;
    bool owns_attributes;
    id_list contents;
    uint32_t state; /* Of a smart object. */
    uint64_t state_ends, moved_at;
    uint64_t lot; /* Settles ties in size. */
    buffer looks; /* As a glance shows it, encoded. Empty until needed, and after a change. */
    /* Each equals the world's `marks` if it is true for the percept being composed. */
    uint64_t noticed_mark, shown_mark, inspected_mark, changed_mark;
} object;

typedef struct {
    identity id;
    const place_spec *spec;
    id_list contents, agents;
    sighting_list changed;
    bool stirred; /* Someone came, went or moved this tick, or an object changed state. */

    /* Each is worked out when it is needed, and emptied when it no longer holds. */
    buffer looks;          /* As one who enters sees it, encoded. */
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
    id_list route;
    size_t doors_passed;
    int64_t passage_walked;
    point goal;

    bool has_other, on_top;
    char *named_target; /* As the agent wrote it, for the outcome. */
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

/* What a tick of walking reads comes first, since a large world waits mostly for memory. */
typedef struct {
    bool present, lost, listed_as_active;
    bool awake, has_news, moved, entered; /* For the percept under way. */
    uint32_t place;
    point position;
    int64_t speed;
    uint64_t walked;
    identity id;
    id_list company; /* Twice each agent in sight, plus one if in earshot; sorted. */
    activity doing;

    /* For the percept under way: */
    Wits__Survey survey;
    sighting_list shown;
    const Wits__Outcome *outcome;
    slice new_company; /* Encoded, as is what it has heard. */
    const slice **heard;
    size_t heard_count;
    gesture *gestures;
    size_t gesture_count;
    Wits__Percept *percept; /* The rarer fields, or NULL. */

    const agent_spec *spec;
    const cohort_spec *cohort;
    id_list noticed;  /* Objects seen on this visit. */
    id_list contents; /* What it holds. */
    random_stream eyes;
    char *seeking; /* A name or a type, as of its last action, or NULL. */
    uint64_t alarm, lot;
    senses senses;
} body;

struct world {
    scenario_spec *scenario;
    taxonomy common_sense;
    uint64_t tick;
    place *places;
    body *bodies;
    object *objects;
    entity_table tables[AN_OBJECT + 1]; /* For those three, by kind. */
    door_map doors;
    names names;                                   /* Some are of the dead. */
    VEC(entity) named;                             /* Numbered like `names`. */
    names adjectives;                              /* Types and colours. */
    VEC(const struct verb_behaviour *) behaviours; /* By verb. */

    id_list active;                  /* Agents whose action needs a step each tick. */
    size_t doing_count;              /* Those, and the ones that wait. */
    heap timers;                     /* Alarms and the ends of waits; some are stale. */
    heap state_timers, sense_timers; /* Of objects and of agents; some are stale. */
    size_t next_event;
    id_list restless; /* Agents that wake on every tick. */
    route_finder routes;

    /* For the batch under way: */
    bool batch_is_open;
    VEC(entity) retired; /* Their rows stay until the batch has told of them. */
    arena tick_memory, percept_memory;
    Wits__Batch batch;
    id_list awake, stirred, changed_places, came_or_went, stimulated, scratch, spare_ids;
    neighbour_list neighbours;
    VEC(struct adjective_tally) tallies; /* By adjective. */
    buffer draft;
    sensation_pool sensed;
    stimulus_list spare_stimuli;
    heap nearest;
    packed_writer percepts;
    Wits__Packed packed;
    buffer changes;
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
    return names_text(&self->adjectives, seen->color);
}

/* For a loop over a list of agents: asks for this much of a body that is soon to come. */
ALWAYS_INLINE void prefetch_body(const world *self, const id_list *agents, const uint32_t *current,
                                 size_t size) {
    if (agents->items + agents->count - current > PREFETCH_AHEAD)
        memory_prefetch(&self->bodies[current[PREFETCH_AHEAD]], size);
}

/* entities.c */
identity *world_identity(const world *self, entity which);
char *world_name(const world *self, entity which);
/* The same handle, or NOWHERE if it has gone stale. */
entity world_renew(const world *self, entity which);
uint32_t world_add_row(world *self, entity_kind kind);
void world_fill_row(world *self, entity which, uint32_t prototype, const char *name);
void world_clear_row(world *self, entity which);
void world_reclaim_rows(world *self);
/* It moves every name. */
void world_drop_stale_names(world *self);
void world_free_entities(world *self);

/* objects.c */
/* NONE for what is nowhere, or with an agent who is absent. */
uint32_t world_place_of(const world *self, entity which);
point world_position(const world *self, entity which);
/* The agent who carries an object, in hand or within something; otherwise NONE. */
uint32_t object_carrier(const world *self, uint32_t index);
bool world_shows(const world *self, entity which, uint32_t from_place);
/* Appends what lies in or on this, at any depth. */
void world_list_contents(const world *self, entity which, bool under_lids_too, id_list *out);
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
void object_set(world *self, uint32_t index, const char *name, constant value);
/* For an object that owns its attributes. It borrows the texts. */
Wits__Attribute *attribute_new(char *name, const Wits__Constant *value);
void object_free_attributes(object *owner);
Wits__Thing *world_describe(const world *self, arena *memory, entity which, bool in_detail);

/* bodies.c */
void body_join(world *self, uint32_t agent);
void body_leave(world *self, uint32_t agent);
/* Walks for one tick. Each returns whether the agent has arrived. */
bool body_walk_to(world *self, uint32_t agent, point goal);
bool body_walk_route(world *self, uint32_t agent);
/* Sets the waypoint, after a change of the route or the goal. */
void action_aim(const world *self, activity *doing);
failure body_plan_route(world *self, uint32_t agent, uint32_t destination);

/* activities.c */
void action_start(world *self, uint32_t agent, const Wits__Action *action, failure speech_failure);
void action_cancel(world *self, uint32_t agent);
void action_end(world *self, uint32_t agent, failure cause);
void actions_advance(world *self);

/* verbs.c */
void verbs_bind(world *self);
/* What the agent must stand beside, if anything. */
entity action_workplace(const world *self, const activity *doing);
failure action_obstacle(const world *self, uint32_t agent);
failure action_perform(world *self, uint32_t agent);

/* effects.c */
/* Puts an object where the scenario says that it starts. */
void object_bring_in(world *self, uint32_t index);
void effect_apply(world *self, const effect *what);
/* Why its condition or an effect fails as things stand. */
failure effects_obstacle(world *self, uint32_t agent);
failure effects_perform(world *self, uint32_t agent);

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
void body_wake(world *self, uint32_t agent);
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
/* As one who enters sees it, in the percept's memory. */
Wits__Place *world_describe_place(world *self, uint32_t index);
void percepts_compose(world *self);

/* glance.c */
/* Nominates what the agent's glance or search shows. */
void world_survey(world *self, uint32_t agent);

/* company.c */
void world_disturb(world *self, uint32_t index);
/* The agents in a place, until it is stirred. */
const figure_tree *world_crowd_in(world *self, uint32_t index);
void world_update_company(world *self);

/* timers.c */
void timers_rebuild(world *self);
void timers_drop_stale(world *self);

/* world.c */
void world_open_batch(world *self);
/* Adds an event to the batch, for the caller to fill in further. `agent` may be NONE. */
Wits__Event *world_add_event(world *self, const char *kind, uint32_t agent, entity about);
