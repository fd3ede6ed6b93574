/* One agent's memory of places, things and other agents. All of it came from its profile, its
 * percepts, or what it was told. */
#pragma once

#include "agents/minds/notes/notebook.h"
#include "agents/minds/places/classify.h"
#include "agents/minds/places/stock.h"

/* Ticks in memory count from 1, so that 0 can mean never. */
typedef uint64_t moment;

/* How a place's type is known. A stronger way replaces a weaker one. */
typedef enum {
    TYPE_UNKNOWN,
    TYPE_GUESSED_BY_ANOTHER,
    TYPE_GUESSED,
    TYPE_TOLD,
    TYPE_GIVEN,
    TYPE_SEEN
} type_certainty;

/* On how many visits a kind of thing was seen in one room. */
typedef struct {
    kind thing;
    uint32_t visits, last_visit;
    uint32_t counted; /* How many of those have gone into the rates. */
} room_tally;

/* Most places that an agent knows of, it has never seen into. */
typedef struct {
    moment surveyed;         /* When it was last seen whole. */
    const Wits__Thing *seen; /* Its attributes on the last visit, or NULL. */
    id_list things;
    VEC(room_tally) tallies;
} interior;

typedef struct {
    kind type; /* NONE while unknown. */
    uint32_t visits;
    uint32_t revision; /* The atlas's, when what can be told of it last changed. */
    uint8_t certainty; /* A type_certainty. */
    bool has_faded;    /* Something that was seen in the last survey is forgotten. */
    bool unreachable;
    const area *area;       /* NULL while unknown. */
    const interior *inside; /* Never NULL. To change it, see place_inside. */
    uint64_t note;
} place_memory;

NEVER_NULL interior *place_inside(place_memory *self);

typedef struct {
    const Wits__Thing *seen; /* As last seen, with the attributes of the last inspection. */
    kind type;
    uint32_t place; /* NONE once it is known to be gone. */
    moment seen_at, inspected, looked_into;
    uint32_t sightings; /* On separate visits. */
    uint32_t last_visit;
    uint64_t note;
} thing_memory;

typedef struct {
    uint32_t place; /* Where last seen, or NONE. */
    bool in_sight, in_earshot;
} person_memory;

/* What a thing was found to need when it was tried. */
typedef struct {
    uint32_t thing;
    char *key;
    bool is_type; /* Otherwise `key` is a name. */
    uint64_t note;
} lock_memory;

/* Each list is numbered like the names before it, in order of learning. */
typedef struct {
    moment now, entered;
    uint32_t here; /* NONE before the first percept. */
    point position;
    const char *own_name;
    const Wits__Clock *clock; /* May be NULL. */

    notebook notes;
    stock *common; /* It holds every name, area and description here. */
    rate_table rates;
    names place_names, thing_names, person_names;
    VEC(place_memory) places;
    VEC(thing_memory) things;
    VEC(person_memory) people;
    VEC(const Wits__Thing *) looks; /* By person, up to the last who is not plain. */
    id_list told_up_to; /* The revision up to which each has been told of places, if it shares. */
    id_list company;
    id_list carried; /* Things. They are in no place's list. */
    door_map doors;
    const door_map *shared_doors; /* Of which `doors` is then a view, or NULL. */
    VEC(lock_memory) locks;
    const Wits__Thing *own;     /* As the `looks` of a person. */
    Wits__Ties *ties;           /* May be NULL. */
    uint32_t attribute_changes; /* Of places, so far. */

    uint32_t revision;
    /* Rises with each change to what is believed of places, things or rates, so that whatever was
     * worked out from those can be kept until then. It is never 0. */
    uint64_t edition;
    bool has_seen_nesting; /* Of one thing in another, or in someone's hands. */
    bool ignores_common_sense, ignores_experience; /* In searching. */
    bool states_no_doors;                          /* To queries, as in a run of 0.1.0. */
} atlas;

void atlas_init(atlas *self, const char *own_name, commonsense *sense, stock *common,
                notebook notes);
void atlas_free(atlas *self);

/* Takes in what the scenario says that the agent knows. */
void atlas_read_profile(atlas *self, const Wits__Profile *profile);

/* Takes in the rates of an earlier run. They replace those that the profile gave. */
void atlas_inherit(atlas *self, const Wits__Heritage *heritage);
/* Only the part that a snapshot leaves out, for an atlas that has been restored. */
void atlas_inherit_visits(atlas *self, const Wits__Heritage *heritage);

/* Asks ahead for the memory that this percept will take it through. */
void atlas_prefetch(const atlas *self, const Wits__Percept *percept);

void atlas_perceive(atlas *self, uint64_t tick, const Wits__Percept *percept);

void atlas_hear_of_places(atlas *self, const Wits__Message *message);

/* Another agent has said where it is. The place may be empty. */
void atlas_hear_from(atlas *self, const char *person, const char *place);
/* The thing is not where it was believed to be. */
void atlas_lose_track(atlas *self, uint32_t thing);

/* Forgets where each thing is that has gone unseen for `span` ticks for every visit that it was
 * seen on, unless it was seen since `in_use_since`. */
void atlas_forget(atlas *self, uint64_t span, moment in_use_since);

/* Adds a place of which nothing is known but its name, if it is new. */
uint32_t atlas_place(atlas *self, const char *name);

/* The same for another agent. */
uint32_t atlas_person(atlas *self, const char *name);

/* What a place may be, going by all that has been seen in it. */
classification atlas_judge_type(const atlas *self, uint32_t place);

/* More doors than this are told in parts, or left out. */
enum { DOORS_PER_DESCRIPTION = 50 };

/* With doors, as the agent would tell of it. */
Wits__Place *atlas_describe_place(const atlas *self, arena *memory, uint32_t place);

/* Roughly, between two places that it is not in. `distances` is from atlas_distances. */
int64_t atlas_length_between(const atlas *self, const int64_t *distances, uint32_t from,
                             uint32_t to);
/* How far the agent believes each place to be. The caller frees the array. */
int64_t *atlas_distances(const atlas *self, route_finder *finder);

static inline const char *atlas_place_name(const atlas *self, uint32_t place) {
    return names_text(&self->place_names, place);
}
static inline const char *atlas_thing_name(const atlas *self, uint32_t thing) {
    return names_text(&self->thing_names, thing);
}
/* Its type, colour and what it shows, or NULL for a plain person. */
static inline const Wits__Thing *atlas_looks_of(const atlas *self, uint32_t person) {
    return person < self->looks.count ? self->looks.items[person] : NULL;
}
bool atlas_holds(const atlas *self, uint32_t thing);
/* Where it is believed to be: here, if the agent carries it. */
uint32_t atlas_place_of(const atlas *self, uint32_t thing);
/* The outermost container around it that is believed closed, or NONE. */
uint32_t atlas_closed_around(const atlas *self, uint32_t thing);
bool atlas_is_with_another(const atlas *self, uint32_t thing);
/* NULL unless the thing is believed to be closed and locked. */
const lock_memory *atlas_lock_on(const atlas *self, uint32_t thing);
bool atlas_holds_key(const atlas *self, const lock_memory *lock);
