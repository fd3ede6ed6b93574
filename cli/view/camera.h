/* Makes a film from a journal. The journal has no walker's every step, so the camera runs the
 * world's core on the recorded decisions, for as long as each tick comes out as recorded. Failing
 * that, it shows what the journal does have: what agents perceived, and the events. */
#pragma once

#include "broker/core/course.h"
#include "cli/loading/loading.h"
#include "cli/view/film.h"
#include "cli/view/scenery.h"
#include "world/world.h"

typedef struct {
    film shot;
    scenery set;
    error caveat; /* Why the film is not exact. Empty while it is. */

    /* While it is: */
    scenario *plan;
    world *truth;
    course past;
    buffer changes; /* As the journal has them for this tick. */

    arena memory;
} camera;

/* Borrows everything, and must not move. `loaded` is NULL, with an `excuse`, if the run's scenario
 * cannot be had. */
void camera_init(camera *self, scratch *store, const names *agents, loaded_scenario *loaded,
                 const char *excuse);
void camera_free(camera *self);

void camera_take(camera *self, const Wits__Record *record);

static inline uint32_t camera_object_actor(const camera *self, uint32_t object) {
    return names_count(self->set.agents) + object;
}

pose camera_pose_at(const camera *self, uint32_t place, point position);
/* Fills in the rest of an object's pose. `holder` is empty for one on the floor. */
void camera_dress(camera *self, pose *taken, pose before, const char *relation, const char *holder,
                  const char *color, Wits__Lid lid);

/* perceived.c: the film from the journal alone. */
void camera_take_perceived(camera *self, const Wits__Record *record);
