/* A timer whose cause has passed stays in its heap and does nothing when it comes up. The live ones
 * follow from the bodies and the objects, so the heaps can be built anew at the end of any tick. */
#include "world/state.h"

static void set_timer(const world *self, heap *timers, uint64_t due, uint32_t id) {
    if (due > self->tick)
        heap_push(timers, (int64_t)due, id);
}

void timers_rebuild(world *self) {
    self->timers.count = self->sense_timers.count = self->state_timers.count = 0;
    for (uint32_t agent = 0; agent < self->tables[AN_AGENT].count; agent++) {
        const body *each = &self->bodies[agent];
        set_timer(self, &self->timers, each->alarm, agent);
        set_timer(self, &self->timers, each->doing.due_tick, agent);
        set_timer(self, &self->sense_timers, each->senses.due, agent);
    }
    for (uint32_t index = 0; index < self->tables[AN_OBJECT].count; index++)
        set_timer(self, &self->state_timers, self->objects[index].state_ends, index);
}

/* Waiting until most are stale keeps the cost of each timer constant. */
void timers_drop_stale(world *self) {
    size_t most_live = 3 * self->tables[AN_AGENT].count + self->tables[AN_OBJECT].count;
    if (self->timers.count + self->sense_timers.count + self->state_timers.count > 2 * most_live)
        timers_rebuild(self);
}
