#include "analysis/reenactment/reenactment.h"

reenactment *reenactment_new(const scenario_spec *scenario, taxonomy common_sense) {
    reenactment *self = memory_new(1, sizeof *self);
    course_init(&self->past, scenario->plan);
    self->truth = world_new(scenario, common_sense);
    return self;
}

void reenactment_destroy(reenactment *self) {
    if (!self)
        return;
    world_destroy(self->truth);
    course_free(&self->past);
    vec_free(&self->changes);
    free(self);
}

/* The hash of a tick's changes covers every step, move and event. */
static bool take_batch(reenactment *self, const Wits__Batch *chunk) {
    error ignored;
    if (!course_repeat_batch(&self->past, chunk, &ignored))
        return false;
    buffer_add(&self->changes, chunk->changes.data, chunk->changes.len);
    if (chunk->more)
        return true;
    self->moves = chunk->tick ? &self->past.moves : NULL;
    self->batch = world_step(self->truth, self->moves, &ignored);
    bool is_same =
        self->batch && slice_equal(wire_slice(self->batch->changes), buffer_slice(&self->changes));
    self->changes.count = 0;
    return is_same;
}

bool reenactment_take(reenactment *self, const Wits__Record *record) {
    self->batch = NULL;
    if (record->kind_case == WITS__RECORD__KIND_BATCH)
        return take_batch(self, record->batch);
    return record->kind_case != WITS__RECORD__KIND_ROUND ||
           course_repeat_round(&self->past, record->round, &(error){{0}});
}
