/* The built-in world, run again on a journal's decisions, for what the journal does not hold: every
 * walker's every step, and all the facts of each tick. */
#pragma once

#include "broker/core/course.h"
#include "world/world.h"

typedef struct {
    world *truth;
    course past;
    buffer changes; /* As the journal has them for this tick. */
    /* Of the tick that the last record completed; otherwise NULL. Tick 0 has no moves. */
    const Wits__Batch *batch;
    const Wits__Moves *moves;
} reenactment;

/* Borrows the scenario. */
NEVER_NULL reenactment *reenactment_new(const scenario_spec *scenario, taxonomy common_sense);
void reenactment_destroy(reenactment *self);

/* False once a tick does not come out as it was recorded. It must then be given no more. */
bool reenactment_take(reenactment *self, const Wits__Record *record);
