/* What each built-in action needs, and what it does. */
#include <assert.h>

#include "common/base/text.h"
#include "world/state.h"

static failure needs_named_in_view(const world *self, uint32_t agent, const activity *doing) {
    uint32_t here = self->bodies[agent].place;
    bool is_missing = (*doing->named_target && !world_shows(self, doing->target, here)) ||
                      (doing->has_other && !world_shows(self, doing->other, here));
    return is_missing ? FAILURE_NOT_HERE : NO_FAILURE;
}

static failure needs_object_in_view(const world *self, uint32_t agent, const activity *doing) {
    bool is_seen = doing->target.kind == AN_OBJECT &&
                   world_shows(self, doing->target, self->bodies[agent].place);
    return is_seen ? NO_FAILURE : FAILURE_NOT_HERE;
}

static void look(world *self, uint32_t agent) {
    self->bodies[agent].survey = WITS__SURVEY__SURVEY_GLANCE;
}

static void search(world *self, uint32_t agent) {
    self->bodies[agent].survey = WITS__SURVEY__SURVEY_COMPLETE;
}

static void inspect(world *self, uint32_t agent) {
    entity target = self->bodies[agent].doing.target;
    body_show(self, agent, (sighting){target.index, INSPECTED});
    body_show_contents(self, agent, target);
}

static void point_out(world *self, uint32_t agent) {
    const body *pointer = &self->bodies[agent];
    uint32_t index = pointer->doing.target.index;
    Wits__Pointing *pointing = wire_new(&self->tick_memory, pointing);
    pointing->agent = world_name(self, an_agent(agent));
    pointing->target = world_name(self, an_object(index));
    vec_each (watcher, &world_place(self, pointer->place)->agents) {
        body *other = &self->bodies[*watcher];
        if (other == pointer || body_misses(self, other, an_agent(agent)) ||
            point_distance(pointer->position, other->position) > self->scenario->settings.sight)
            continue;
        arena_append(&self->tick_memory, other->gestures, other->gesture_count,
                     (gesture){index, pointing});
        body_show(self, *watcher, (sighting){index, DRAWS_THE_EYE});
    }
}

typedef struct verb_behaviour {
    const char *name;
    enum { ANYWHERE, AT_TARGET, AT_OTHER } workplace;
    /* Either may be NULL. The first is asked on every tick of the work. */
    failure (*obstacle)(const world *self, uint32_t agent, const activity *doing);
    void (*perform)(world *self, uint32_t agent);
} verb_behaviour;

static const verb_behaviour behaviours[] = {
    {"go", AT_TARGET, needs_named_in_view},
    {"say"},
    {"wait"},
    {"look", .perform = look},
    {"search", .perform = search},
    {"inspect", AT_TARGET, needs_object_in_view, inspect},
    {"point", ANYWHERE, needs_object_in_view, point_out},
    {"open", AT_TARGET, .perform = handling_perform},
    {"close", AT_TARGET, .perform = handling_perform},
    {"take", AT_TARGET, .perform = handling_perform},
    {"put", AT_OTHER, .perform = handling_perform},
    {"give", AT_OTHER, .perform = handling_perform},
};

void verbs_bind(world *self) {
    static const verb_behaviour of_defined_action = {"", AT_TARGET, needs_named_in_view};
    assert(COUNT_OF(behaviours) == built_in_verb_count);
    handlings_read(self);
    vec_extend(&self->behaviours, names_count(&self->scenario->verbs));
    vec_each (each, &self->behaviours)
        *each = &of_defined_action;
    for (size_t i = 0; i < COUNT_OF(behaviours); i++)
        self->behaviours.items[names_find(&self->scenario->verbs, behaviours[i].name)] =
            &behaviours[i];
}

entity action_workplace(const world *self, const activity *doing) {
    entity choices[] = {[AT_TARGET] = doing->target, [AT_OTHER] = doing->other};
    return choices[self->behaviours.items[doing->verb]->workplace];
}

failure action_obstacle(const world *self, uint32_t agent) {
    const activity *doing = &self->bodies[agent].doing;
    const verb_behaviour *verb = self->behaviours.items[doing->verb];
    return verb->obstacle ? verb->obstacle(self, agent, doing)
                          : handling_obstacle(self, agent, false);
}

failure action_perform(world *self, uint32_t agent) {
    const activity *doing = &self->bodies[agent].doing;
    if (doing->verb >= built_in_verb_count)
        return condition_perform(self, agent);
    if (doing->verb == VERB_SAY) /* Speech has its own event. */
        return NO_FAILURE;
    const verb_behaviour *verb = self->behaviours.items[doing->verb];
    failure unmet =
        verb->perform == handling_perform ? handling_obstacle(self, agent, true) : NO_FAILURE;
    if (!unmet && doing->verb != VERB_GO)
        unmet = condition_obstacle(self, agent, doing->verb, doing->target, doing->other);
    if (unmet)
        return unmet;
    Wits__Event *event = world_add_event(self, verb->name, agent, doing->target);
    if (verb->workplace == AT_OTHER)
        event->other = doing->has_other ? world_name(self, doing->other) : event->place;
    if (verb->perform)
        verb->perform(self, agent);
    return NO_FAILURE;
}
