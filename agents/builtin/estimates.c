/* How long a task would take, as far as memory can say. */
#include "agents/builtin/mind.h"
#include "common/base/limits.h"
#include "common/base/text.h"

/* For whatever it would have to look for. */
enum { TICKS_TO_SEARCH = 200 };

typedef struct {
    mind *owner;
    const int64_t *distances;
    uint32_t place; /* Where it would be by then. */
    uint64_t ticks;
    unsigned depth;
} reckoning;

static void spend(reckoning *self, uint64_t ticks) {
    self->ticks = ticks > NEVER - self->ticks ? NEVER : self->ticks + ticks;
}

static void walk_to(reckoning *self, uint32_t place) {
    const atlas *memory = &self->owner->memory;
    if (place != NONE && memory->places.items[place].unreachable &&
        !way_may_clear(self->owner, place))
        spend(self, NEVER);
    bool is_known = place != NONE && self->distances[place] < MAX_COORDINATE;
    spend(self, is_known
                    ? (uint64_t)(atlas_length_between(memory, self->distances, self->place, place) /
                                 mind_speed(self->owner))
                    : TICKS_TO_SEARCH);
    self->place = is_known ? place : self->place;
}

static void walk_to_a(reckoning *self, const char *type, const id_list *taken) {
    uint32_t thing = mind_nearest_thing(
        self->owner, commonsense_thing(self->owner->commons->sense, type), taken);
    walk_to(self, thing == NONE ? NONE : atlas_place_of(&self->owner->memory, thing));
    spend(self, 1);
}

static void walk_to_name(reckoning *self, const char *name) {
    const atlas *memory = &self->owner->memory;
    uint32_t thing = names_find(&memory->thing_names, name);
    uint32_t person = names_find(&memory->person_names, name);
    if (*name && !text_equal(name, "it"))
        walk_to(self, thing != NONE    ? atlas_place_of(memory, thing)
                      : person != NONE ? memory->people.items[person].place
                                       : names_find(&memory->place_names, name));
}

static void reckon(reckoning *self, const Wits__Task *task, uint32_t home);

static void reckon_step(reckoning *self, const Wits__Step *step) {
    if (step->task.len > 0) {
        const Wits__Task *inner = self->depth < MAX_TASK_DEPTH
                                      ? task_decode(self->owner, step->task, &(error){{0}})
                                      : NULL;
        self->depth++;
        if (inner)
            reckon(self, inner, self->place);
        spend(self, inner ? 0 : NEVER);
        self->depth--;
        return;
    }
    if (text_equal(step->verb, "get") || step->target_is_type) {
        walk_to_a(self, step->target, step->target_is_type ? NULL : &(id_list){0});
    } else if (!text_equal(step->verb, "mail")) {
        walk_to_name(self, step->target);
        walk_to_name(self, step->other);
    }
    const know_how *skills = mind_skills(self->owner);
    uint32_t known = know_how_find(skills, step->verb);
    spend(self, MAX(step->ticks, known != NONE && skills->skills.items[known].skill
                                     ? skills->skills.items[known].skill->ticks
                                     : 1));
}

static void reckon(reckoning *self, const Wits__Task *task, uint32_t home) {
    forecast plan;
    switch (task->kind_case) {
    case WITS__TASK__KIND_VISIT:
        walk_to_name(self, task->visit);
        break;
    case WITS__TASK__KIND_FIND:
        walk_to_a(self, task->find->types[0], NULL);
        break;
    case WITS__TASK__KIND_FETCH:
        walk_to_a(self, task->fetch, &self->owner->fetched);
        walk_to(self, home);
        break;
    case WITS__TASK__KIND_JOB:
        spend(self, *task->job->query || *task->job->place_type ? TICKS_TO_SEARCH : 0);
        for (size_t i = 0; i < task->job->n_steps; i++)
            reckon_step(self, task->job->steps[i]);
        break;
    case WITS__TASK__KIND_ACHIEVE:
        mind_forecast(self->owner, task->achieve, NULL, true, &plan);
        spend(self, plan.steps.count > 0 ? plan.ticks : NEVER);
        forecast_free(&plan);
        break;
    default:
        spend(self, task->kind_case == WITS__TASK__KIND_ROUTINE &&
                            task->routine != WITS__ROUTINE__ROUTINE_EXPLORE
                        ? 0
                        : TICKS_TO_SEARCH);
    }
}

uint64_t task_estimate(mind *self, const Wits__Task *task, uint32_t home) {
    int64_t *distances = atlas_distances(&self->memory, &self->commons->routes);
    reckoning sum = {self, distances, self->memory.here};
    reckon(&sum, task, home);
    free(distances);
    return sum.ticks;
}
