/* Makes a frame store from a journal. The journal has no walker's every step, so the frame recorder
 * runs the world's core on the recorded decisions, for as long as each tick comes out as recorded.
 * Failing that, it shows what the journal does have: what agents perceived, and the events. */
#pragma once

#include "analysis/reenactment/reenactment.h"
#include "runner/loading/loading.h"
#include "viewer/model/frame_store.h"
#include "viewer/model/scenery.h"

typedef struct {
    frame_store shot;
    scenery set;
    error caveat; /* Why the frame store is not exact. Empty while it is. */

    /* While it is: */
    scenario_spec *scenario;
    reenactment *again;

    arena memory;
} frame_recorder;

/* Borrows everything, and must not move. `loaded` is NULL, with an `excuse`, if the run's scenario
 * cannot be had. */
void frame_recorder_init(frame_recorder *self, scratch *store, const names *agents,
                         loaded_scenario *loaded, const char *excuse);
void frame_recorder_free(frame_recorder *self);

void frame_recorder_take(frame_recorder *self, const Wits__Record *record);

static inline uint32_t frame_recorder_object_actor(const frame_recorder *self, uint32_t object) {
    return names_count(self->set.agents) + object;
}

pose frame_recorder_pose_at(const frame_recorder *self, uint32_t place, point position);
/* Fills in the rest of an object's pose. `holder` is empty for one on the floor. */
void frame_recorder_dress(frame_recorder *self, pose *taken, pose before, const char *placed,
                          const char *holder, const char *color, Wits__Lid lid);

/* perceived.c: the frame store from the journal alone. */
void frame_recorder_take_perceived(frame_recorder *self, const Wits__Record *record);
