/* The daily routine. Where two entries overlap, the one that starts later goes first. */
#include "agents/builtin/mind.h"
#include "common/wire/time_of_day.h"

bool routine_is_over(const mind *self, const intention *which) {
    return which->purpose == FOR_THE_ROUTINE &&
           wits_tick(self->agent) >= self->habit_ends.items[which->index];
}

static uint64_t ms_since_start(const mind *self, uint32_t index) {
    return ms_since(self->memory.clock, wits_tick(self->agent),
                    wits_profile(self->agent)->routine[index]->from_ms);
}

static bool is_due(const mind *self, uint32_t index) {
    const Wits__Habit *habit = wits_profile(self->agent)->routine[index];
    uint64_t length =
        (habit->until_ms + MS_PER_DAY - 1 - habit->from_ms % MS_PER_DAY) % MS_PER_DAY + 1;
    for (size_t depth = 0; intention_at(self, depth); depth++)
        if (intention_at(self, depth)->purpose == FOR_THE_ROUTINE &&
            intention_at(self, depth)->index == index)
            return false;
    return ms_since_start(self, index) < length &&
           wits_tick(self->agent) >= self->habit_ends.items[index];
}

bool routine_review(mind *self, intention *out) {
    const Wits__Profile *profile = wits_profile(self->agent);
    const Wits__Clock *clock = self->memory.clock;
    uint64_t now = wits_tick(self->agent);
    uint32_t current = self->task.purpose == FOR_THE_ROUTINE ? self->task.index : NONE;
    uint32_t chosen = current;
    vec_extend(&self->habit_ends, profile->n_routine);
    for (uint32_t index = 0; clock && index < profile->n_routine; index++) {
        mind_wake_by(self, now + ticks_until(clock, now, profile->routine[index]->from_ms));
        mind_wake_by(self, self->habit_ends.items[index]);
        if (is_due(self, index) &&
            (chosen == NONE || ms_since_start(self, index) < ms_since_start(self, chosen)))
            chosen = index;
    }
    if (chosen == current || self->task.purpose > FOR_THE_ROUTINE)
        return false;
    self->habit_ends.items[chosen] =
        now + ticks_until(clock, now, profile->routine[chosen]->until_ms);
    mind_wake_by(self, self->habit_ends.items[chosen]);
    *out = (intention){FOR_THE_ROUTINE, chosen,
                       .own_copy = wire_clone(&profile->routine[chosen]->task->base)};
    return true;
}
