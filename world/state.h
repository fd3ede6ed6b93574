/* What the files of the world's core share. snapshot.c must keep each field that outlasts a tick.
 */
#pragma once

#include "common/wire/packed.h"
#include "common/wire/sensations.h"
#include "world/feelings.h"
#include "world/nearby.h"
#include "world/sorting.h"
#include "world/world.h"

/* An object that an agent is to be told of, or that has changed in a place. */
typedef struct {
    uint32_t object;
    enum { IF_NOTICED, DRAWS_THE_EYE, INSPECTED } attention;
} sighting;

typedef VEC(sighting) sighting_list;

typedef struct {
    entity parent; /* NOWHERE before it appears and after it is removed. */
    bool on_top;
    point position; /* While it lies directly in a place. */
    const char *color;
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
    entity target, other; /* NOWHERE for a name that is absent or unknown. */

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

/* What a tick of walking reads comes first, since a large world waits mostly for memory. */
typedef struct {
    bool present, lost, listed_as_active;
    bool awake, has_news, moved, entered; /* For the percept under way. */
    uint32_t place;
    point position;
    int64_t speed;
    uint64_t walked;
    const char *name;
    id_list company; /* Twice each agent in sight, plus one if in earshot; sorted. */
    activity doing;

    /* For the percept under way: */
    Wits__Survey survey;
    sighting_list shown;
    const Wits__Outcome *outcome;
    slice new_company; /* Encoded, as is what it has heard. */
    const slice **heard;
    size_t heard_count;
    Wits__Percept *percept; /* The rarer fields, or NULL. */

    id_list noticed;  /* Objects seen on this visit. */
    id_list contents; /* What it holds. */
    random_stream eyes;
    char *seeking; /* As of its last action, or NULL. */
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

    id_list active;                  /* Agents whose action needs a step each tick. */
    size_t doing_count;              /* Those, and the ones that wait. */
    heap timers;                     /* Alarms and the ends of waits; some are stale. */
    heap state_timers, sense_timers; /* Of objects and of agents; some are stale. */
    size_t next_event;
    id_list restless; /* Agents that wake on every tick. */
    route_finder routes;

    /* For the batch under way: */
    arena tick_memory, percept_memory;
    Wits__Batch batch;
    id_list awake, stirred, changed_places, came_or_went, stimulated, scratch, spare_ids;
    neighbour_list neighbours;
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
static inline char *name_of(const world *self, entity which) {
    return wire_text(which.kind == AN_AGENT ? self->bodies[which.index].name
                                            : scenario_name_of(self->scenario, which));
}

/* For a loop over a list of agents: asks for this much of a body that is soon to come. */
ALWAYS_INLINE void prefetch_body(const world *self, const id_list *agents, const uint32_t *current,
                                 size_t size) {
    if (agents->items + agents->count - current > PREFETCH_AHEAD)
        memory_prefetch(&self->bodies[current[PREFETCH_AHEAD]], size);
}

/* objects.c */
/* NONE for what is nowhere, or with an agent who is absent. */
uint32_t place_of(const world *self, entity which);
point position_of(const world *self, entity which);
/* The agent who carries an object, in hand or within something; otherwise NONE. */
uint32_t carrier_of(const world *self, uint32_t index);
bool is_visible_from(const world *self, entity which, uint32_t from_place);
/* Appends what lies in or on this, at any depth. */
void list_contents(const world *self, entity which, bool under_lids_too, id_list *out);
/* NULL, or the reason why it cannot go there. */
const char *obstacle_to_moving(const world *self, uint32_t index, entity parent);
void move_object(world *self, uint32_t index, entity parent, bool on_top, point spot);
/* A move that only the questions above can tell of. Undo the latest first. */
typedef struct {
    uint32_t object;
    entity from;
} trial_move;
trial_move try_move(world *self, uint32_t index, entity parent);
void undo_move(world *self, trial_move tried);
void set_lid(world *self, uint32_t index, Wits__Lid lid);
void set_property(world *self, uint32_t index, const char *name, constant value);
/* For an object that owns its attributes. It borrows the texts. */
Wits__Attribute *new_attribute(char *name, const Wits__Constant *value);
void release_attributes(object *owner);
Wits__Thing *describe(const world *self, arena *memory, entity which, bool in_detail);

/* bodies.c */
void join_world(world *self, uint32_t agent);
void leave_world(world *self, uint32_t agent);
/* Walks for one tick. Each returns whether the agent has arrived. */
bool walk_towards(world *self, uint32_t agent, point goal);
bool walk_route(world *self, uint32_t agent);
/* Sets the waypoint, after a change of the route or the goal. */
void aim(const world *self, activity *doing);
const char *plan_route(world *self, uint32_t agent, uint32_t destination);

/* activities.c */
void start_action(world *self, uint32_t agent, const Wits__Action *action,
                  const char *speech_failure);
void cancel_action(world *self, uint32_t agent);
void end_action(world *self, uint32_t agent, const char *failure);
void advance_activities(world *self);

/* verbs.c: each returns NULL, or the reason why the agent's action cannot be done. */
const char *obstacle_to_action(const world *self, uint32_t agent);
const char *perform_action(world *self, uint32_t agent);

/* effects.c */
/* Puts an object where the scenario says that it starts. */
void bring_in_object(world *self, uint32_t index);
void apply_scheduled_effect(world *self, const effect *what);
/* NULL, or the reason why its condition or an effect fails as things stand. */
const char *obstacle_to_defined_action(world *self, uint32_t agent);
const char *perform_defined_action(world *self, uint32_t agent);

/* states.c */
/* NULL for a plain object. */
const object_state *state_of(const world *self, uint32_t index);
void enter_state(world *self, uint32_t index, uint32_t state);
void age_objects(world *self);
/* NULL if the target does nothing in answer to that verb. */
const response *response_of(const world *self, entity target, uint32_t verb);
/* Changes the state of the target of an action that has succeeded. */
void respond(world *self, uint32_t agent, const response *expected);
int64_t reach_for(const world *self, entity target, uint32_t verb);

/* senses.c */
void make_contact(world *self, uint32_t agent, const response *felt);
void update_senses(world *self);
/* Ends all sensations of an agent that leaves. */
void numb(world *self, uint32_t agent);
void senses_free(senses *self);

/* speech.c: returns NULL, or the reason why a `say` along with this speech fails. */
const char *carry_speech(world *self, uint32_t agent, const Wits__Decision *decision);

/* perception.c */
void wake(world *self, uint32_t agent);
/* Wakes the agent for news, and gives its body to leave that with. */
body *bring_news(world *self, uint32_t agent);
/* The same, for the rarer fields of a percept: pointings, bounces, `joined` and sensing. */
Wits__Percept *percept_for(world *self, uint32_t agent);
/* A copy of the draft that lasts for this tick. */
slice keep_draft(world *self);
void show(world *self, uint32_t agent, sighting seen);
void show_contents(world *self, uint32_t agent, entity container);
/* Lets everyone in the object's place see what becomes of it, and of what it holds. */
void announce_change(world *self, uint32_t index, bool draws_the_eye);
/* As one who enters sees it, in the percept's memory. */
Wits__Place *describe_place(world *self, uint32_t index);
void compose_percepts(world *self);

/* glance.c */
/* Nominates what the agent's glance or search shows. */
void survey(world *self, uint32_t agent);

/* company.c */
void stir(world *self, uint32_t index);
/* The agents in a place, until it is stirred. */
const figure_tree *crowd_in(world *self, uint32_t index);
void update_company(world *self);

/* timers.c */
void rebuild_timers(world *self);
void drop_stale_timers(world *self);

/* world.c */
/* Adds an event to the batch, for the caller to fill in further. `agent` may be NONE. */
Wits__Event *add_event(world *self, const char *kind, uint32_t agent, entity about);
