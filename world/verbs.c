/* What each built-in action needs, and what it does. Something hidden, something elsewhere and
 * something that never existed are all "not here", so a failure gives nothing away. */
#include <assert.h>

#include "common/base/text.h"
#include "world/state.h"

static bool sees(const world *self, uint32_t agent, entity which, entity_kind kind) {
    return which.kind == kind && world_shows(self, which, self->bodies[agent].place);
}

static bool holds(const world *self, uint32_t agent, entity which) {
    return which.kind == AN_OBJECT &&
           entity_equal(self->objects[which.index].parent, an_agent(agent));
}

static failure obstacle_to_handling(const world *self, uint32_t agent, entity which) {
    if (!sees(self, agent, which, AN_OBJECT))
        return FAILURE_NOT_HERE;
    uint32_t carrier = object_carrier(self, which.index);
    return carrier == NONE || carrier == agent ? NO_FAILURE : FAILURE_HELD_BY_ANOTHER;
}

static failure needs_named_in_view(const world *self, uint32_t agent, const activity *doing) {
    uint32_t here = self->bodies[agent].place;
    bool is_missing = (*doing->named_target && !world_shows(self, doing->target, here)) ||
                      (doing->has_other && !world_shows(self, doing->other, here));
    return is_missing ? FAILURE_NOT_HERE : NO_FAILURE;
}

static failure needs_object_in_view(const world *self, uint32_t agent, const activity *doing) {
    return sees(self, agent, doing->target, AN_OBJECT) ? NO_FAILURE : FAILURE_NOT_HERE;
}

static failure needs_lid(const world *self, uint32_t agent, const activity *doing) {
    failure obstacle = obstacle_to_handling(self, agent, doing->target);
    if (obstacle)
        return obstacle;
    return self->objects[doing->target.index].lid == WITS__LID__LID_NONE ? FAILURE_NO_LID
                                                                         : NO_FAILURE;
}

static bool holds_key(const world *self, uint32_t agent, const char *key) {
    /* The name of one key must not let any other of its type in. */
    bool is_a_name = scenario_find(self->scenario, key).kind == AN_OBJECT;
    arena memory = {0};
    const char *type = text_folded(&memory, key);
    bool is_held = false;
    vec_each (held, &self->bodies[agent].contents) {
        const char *own = world_type(self, an_object(*held));
        is_held |=
            text_equal(self->objects[*held].id.name, key) ||
            (!is_a_name && (text_equal(own, type) ||
                            (self->common_sense.is_a &&
                             self->common_sense.is_a(self->common_sense.context, own, type))));
    }
    arena_free(&memory);
    return is_held;
}

/* A lock shows only when it is tried. */
static bool is_locked(const world *self, uint32_t agent, const activity *doing) {
    const object *shut = &self->objects[doing->target.index];
    return shut->spec->key && shut->lid == WITS__LID__LID_CLOSED &&
           !holds_key(self, agent, shut->spec->key);
}

static failure needs_loose_object(const world *self, uint32_t agent, const activity *doing) {
    failure obstacle = obstacle_to_handling(self, agent, doing->target);
    return !obstacle && self->objects[doing->target.index].spec->fixed ? FAILURE_FIXED : obstacle;
}

static failure needs_room(const world *self, uint32_t agent, const activity *doing) {
    if (!holds(self, agent, doing->target))
        return FAILURE_NOT_HELD;
    if (!doing->has_other || sees(self, agent, doing->other, A_PLACE))
        return NO_FAILURE;
    failure obstacle = obstacle_to_handling(self, agent, doing->other);
    if (obstacle)
        return obstacle;
    if (!doing->on_top && self->objects[doing->other.index].lid == WITS__LID__LID_CLOSED)
        return FAILURE_CLOSED;
    return object_obstacle(self, doing->target.index, doing->other);
}

static failure needs_receiver(const world *self, uint32_t agent, const activity *doing) {
    if (!holds(self, agent, doing->target))
        return FAILURE_NOT_HELD;
    bool is_there = sees(self, agent, doing->other, AN_AGENT) && doing->other.index != agent;
    return is_there ? NO_FAILURE : FAILURE_NOT_HERE;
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
        if (other == pointer ||
            point_distance(pointer->position, other->position) > self->scenario->settings.sight)
            continue;
        arena_append(&self->tick_memory, other->gestures, other->gesture_count,
                     (gesture){index, pointing});
        body_show(self, *watcher, (sighting){index, DRAWS_THE_EYE});
    }
}

static void move_lid(world *self, uint32_t agent, Wits__Lid lid) {
    entity target = self->bodies[agent].doing.target;
    object_set_lid(self, target.index, lid);
    body_show(self, agent, (sighting){target.index, DRAWS_THE_EYE});
    body_show_contents(self, agent, target);
}

static void open_lid(world *self, uint32_t agent) {
    move_lid(self, agent, WITS__LID__LID_OPEN);
}

static void close_lid(world *self, uint32_t agent) {
    move_lid(self, agent, WITS__LID__LID_CLOSED);
}

static void take(world *self, uint32_t agent) {
    const body *actor = &self->bodies[agent];
    object_move(self, actor->doing.target.index, an_agent(agent), false, actor->position);
}

static entity destination_of(const body *actor) {
    return actor->doing.has_other ? actor->doing.other : a_place(actor->place);
}

static void let_go(world *self, uint32_t agent) {
    const body *actor = &self->bodies[agent];
    object_move(self, actor->doing.target.index, destination_of(actor), actor->doing.on_top,
                actor->position);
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
    {"open", AT_TARGET, needs_lid, open_lid},
    {"close", AT_TARGET, needs_lid, close_lid},
    {"take", AT_TARGET, needs_loose_object, take},
    {"put", AT_OTHER, needs_room, let_go},
    {"give", AT_OTHER, needs_receiver, let_go},
};

void verbs_bind(world *self) {
    static const verb_behaviour of_defined_action = {"", AT_TARGET, needs_named_in_view};
    assert(COUNT_OF(behaviours) == built_in_verb_count);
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
    return verb->obstacle ? verb->obstacle(self, agent, doing) : NO_FAILURE;
}

failure action_perform(world *self, uint32_t agent) {
    const activity *doing = &self->bodies[agent].doing;
    if (doing->verb >= built_in_verb_count)
        return condition_perform(self, agent);
    if (doing->verb == VERB_SAY) /* Speech has its own event. */
        return NO_FAILURE;
    const verb_behaviour *verb = self->behaviours.items[doing->verb];
    if (verb->perform == open_lid && is_locked(self, agent, doing))
        return FAILURE_LOCKED;
    failure unmet = doing->verb == VERB_GO
                        ? NO_FAILURE
                        : condition_obstacle(self, agent, doing->verb, doing->target, doing->other);
    if (unmet)
        return unmet;
    Wits__Event *event = world_add_event(self, verb->name, agent, doing->target);
    if (verb->workplace == AT_OTHER)
        event->other = world_name(self, destination_of(&self->bodies[agent]));
    if (verb->perform)
        verb->perform(self, agent);
    return NO_FAILURE;
}
