/* Makes frame stores from a journal. The journal has no walker's every step, so the frame recorder
 * runs the world's core on the recorded decisions, for as long as each tick comes out as recorded.
 * Failing that, it shows what the journal does have: what agents perceived, and the events. */
#pragma once

#include "analysis/reenactment/reenactment.h"
#include "runner/loading/loading.h"
#include "viewer/model/frame_store.h"
#include "viewer/model/scenery.h"

/* All zeroes is a pose out of the world. Texts go by their number among the scenery's words. */
typedef struct {
    uint32_t place; /* Its number, plus one. */
    int32_t x, y,
        z;          /* From the place's corner, which a foreign world may turn out to have moved. */
    uint32_t state; /* An object's, an agent's verb, or a fate. */
} pose;

typedef struct {
    pose at;
    uint32_t relation, holder, color, lid;
} object_pose;

typedef struct {
    uint32_t network; /* A word. */
    uint32_t one, other;
} tie_ends;

/* Each is one frame store, with what an actor has in it. */
typedef enum {
    TRACK_AGENTS,       /* A pose. */
    TRACK_OBJECTS,      /* An object_pose. */
    TRACK_FATES,        /* A pose, for the one tick of an agent's birth or death. */
    TRACK_TIES,         /* A tie_ends. */
    TRACK_AGENT_LOOKS,  /* A look's number, as have the next two. */
    TRACK_OBJECT_LOOKS, /* Absent while it has no attribute, and the type that is listed. */
    TRACK_PLACE_LOOKS,  /* Absent for a cell that has not changed. */
    TRACKS
} track;

typedef VEC(id_list) list_table;

typedef struct {
    frame_store tracks[TRACKS];
    scenery set;
    uint64_t tick;
    id_list fated;
    error caveat; /* What the frames lack. Empty while they are whole and exact. */

    /* While they are exact: */
    reenactment *again;
    list_table held; /* By the word of a holder's name: objects that it has held. */
    names ties;
    list_table ties_of; /* By agent. */

    arena memory;
} frame_recorder;

/* Borrows everything, and must not move. `loaded` is NULL, with an `excuse`, if the run's scenario
 * cannot be had. */
void frame_recorder_init(frame_recorder *self, scratch *store, const names *agents,
                         loaded_scenario *loaded, const char *excuse);
void frame_recorder_free(frame_recorder *self);

void frame_recorder_take(frame_recorder *self, const Wits__Record *record);

static inline pose frame_recorder_agent(frame_recorder *self, uint32_t agent) {
    return *(const pose *)frame_store_get(&self->tracks[TRACK_AGENTS], agent);
}

static inline object_pose frame_recorder_object(frame_recorder *self, uint32_t object) {
    return *(const object_pose *)frame_store_get(&self->tracks[TRACK_OBJECTS], object);
}

pose frame_recorder_pose_at(const frame_recorder *self, uint32_t place, point position);
/* Changes all but the `at` of an object's pose. `holder` is empty for one on the floor. */
void frame_recorder_dress(frame_recorder *self, object_pose *taken, const char *placed,
                          const char *holder, const char *color, Wits__Lid lid);

/* recomputed.c: the frames from the world that has just stepped. */
void frame_recorder_take_recomputed(frame_recorder *self);
/* perceived.c: the frames from the journal alone. */
void frame_recorder_take_perceived(frame_recorder *self, const Wits__Record *record);
