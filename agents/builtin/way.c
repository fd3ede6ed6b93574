/* Closed doors and full places. No task knows of them: it sees its walk go on, or fail. */
#include "agents/builtin/mind.h"

/* Each wait for room is twice as long as the one before. */
enum { MOST_WAITS = 4 };

void way_perceive(mind *self, const Wits__Percept *percept) {
    if (percept->entered)
        self->way.waits = 0;
    for (size_t i = 0; self->way.barred.count > 0 && i < percept->n_things; i++) {
        const Wits__Thing *seen = percept->things[i];
        uint32_t known = names_find(&self->memory.thing_names, seen->name);
        if (*seen->beyond && seen->lid == WITS__LID__LID_OPEN && known != NONE &&
            self->memory.things.items[known].seen->lid == WITS__LID__LID_CLOSED)
            way_forget(self);
    }
}

/* Leaves the deed as a walk to `goal` that has failed. */
static void bar(mind *self, const char *goal, const char *reason) {
    deed failed = {DEED_FAILED,          memory_copy_text("go"),  memory_copy_text(goal),
                   memory_copy_text(""), .cause = FAILURE_CLOSED, reason};
    uint32_t place = names_find(&self->memory.place_names, goal);
    deed_free(&self->doing);
    self->doing = failed;
    if (place == NONE)
        return;
    self->memory.places.items[place].unreachable = true;
    id_list_add(&self->way.barred, place);
    free(self->way.reason);
    self->way.reason = memory_copy_text(reason);
}

static void clear_way(mind *self, wits_action action, const char *reason) {
    char *goal = memory_copy_text(self->doing.target);
    mind_act(self, action, (motive){.text = reason});
    self->doing.clears_way_to = goal;
}

static void get_past(mind *self, const Wits__Outcome *outcome) {
    const char *goal = self->doing.target;
    failure cause = self->doing.cause;
    if (cause == FAILURE_CLOSED && *outcome->obstacle)
        clear_way(self, (wits_action){"open", .target = outcome->obstacle},
                  mind_phrase(self, "to get to %s", goal));
    else if (cause == FAILURE_FULL && self->way.waits < MOST_WAITS)
        clear_way(
            self, (wits_action){"wait", .ticks = 1U << self->way.waits++},
            mind_phrase(self, "for room in %s", *outcome->obstacle ? outcome->obstacle : goal));
    else if (cause == FAILURE_FULL)
        bar(self, goal,
            mind_phrase(self, "%s is full", *outcome->obstacle ? outcome->obstacle : goal));
    else if (cause != FAILURE_NOT_HERE && cause != FAILURE_NO_WAY_THERE &&
             names_find(&self->memory.place_names, goal) != NONE)
        bar(self, goal, outcome->reason);
}

static const char *why_shut(mind *self, const Wits__Outcome *outcome) {
    return *outcome->key
               ? mind_phrase(self, "%s is locked, and takes %s", outcome->target, outcome->key)
               : mind_phrase(self, "%s will not open: %s", outcome->target, outcome->reason);
}

void way_take_outcome(mind *self, const Wits__Outcome *outcome) {
    const char *goal = self->doing.clears_way_to;
    if (*outcome->key)
        mind_remark(self, WITS__SOURCE__SOURCE_SEEN, why_shut(self, outcome));
    if (mind_has_just(self, "go", false))
        get_past(self, outcome);
    else if (goal && mind_has_just(self, "open", false))
        bar(self, goal, why_shut(self, outcome));
    else if (goal)
        self->doing.state = DEED_NONE;
}
