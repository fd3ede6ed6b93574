/* What each built-in action needs, and what it does. Something hidden, something elsewhere and
 * something that never existed are all "not here", so a failure gives nothing away. */
#include "world/state.h"

#define NOT_HERE "not here"

const char *const world_failure_reasons[] = {NOT_HERE,
                                             "no way there",
                                             "held by another",
                                             "no lid",
                                             "fixed",
                                             "not held",
                                             "closed",
                                             "inside itself",
                                             "nested too deep",
                                             "nothing to say",
                                             "not heard",
                                             "unknown action",
                                             "not an object",
                                             "not in the world",
                                             "no such state",
                                             "no such destination",
                                             NULL};

static bool sees(const world *self, uint32_t agent, entity which, entity_kind kind) {
    return which.kind == kind && is_visible_from(self, which, self->bodies[agent].place);
}

static bool holds(const world *self, uint32_t agent, entity which) {
    return which.kind == AN_OBJECT &&
           entity_equal(self->objects[which.index].parent, an_agent(agent));
}

static const char *obstacle_to_handling(const world *self, uint32_t agent, entity which) {
    if (!sees(self, agent, which, AN_OBJECT))
        return NOT_HERE;
    uint32_t carrier = carrier_of(self, which.index);
    return carrier == NONE || carrier == agent ? NULL : "held by another";
}

static const char *obstacle_to_putting(const world *self, uint32_t agent, const activity *doing) {
    if (!holds(self, agent, doing->target))
        return "not held";
    if (!doing->has_other || sees(self, agent, doing->other, A_PLACE))
        return NULL;
    const char *obstacle = obstacle_to_handling(self, agent, doing->other);
    if (obstacle)
        return obstacle;
    if (!doing->on_top && self->objects[doing->other.index].lid == WITS__LID__LID_CLOSED)
        return "closed";
    return obstacle_to_moving(self, doing->target.index, doing->other);
}

const char *obstacle_to_action(const world *self, uint32_t agent) {
    const activity *doing = &self->bodies[agent].doing;
    uint32_t here = self->bodies[agent].place;
    const char *unhandy = obstacle_to_handling(self, agent, doing->target);
    switch (doing->verb) {
    case VERB_LOOK:
    case VERB_SEARCH:
    case VERB_SAY:
        return NULL;
    case VERB_INSPECT:
    case VERB_POINT:
        return sees(self, agent, doing->target, AN_OBJECT) ? NULL : NOT_HERE;
    case VERB_OPEN:
    case VERB_CLOSE:
        return unhandy || self->objects[doing->target.index].lid != WITS__LID__LID_NONE ? unhandy
                                                                                        : "no lid";
    case VERB_TAKE:
        return unhandy || !self->scenario->objects.items[doing->target.index].fixed ? unhandy
                                                                                    : "fixed";
    case VERB_PUT:
        return obstacle_to_putting(self, agent, doing);
    case VERB_GIVE:
        if (!holds(self, agent, doing->target))
            return "not held";
        return sees(self, agent, doing->other, AN_AGENT) && doing->other.index != agent ? NULL
                                                                                        : NOT_HERE;
    default:
        if (*doing->named_target && !is_visible_from(self, doing->target, here))
            return NOT_HERE;
        return doing->has_other && !is_visible_from(self, doing->other, here) ? NOT_HERE : NULL;
    }
}

static void point_out(world *self, uint32_t agent, uint32_t index) {
    const body *pointer = &self->bodies[agent];
    Wits__Pointing *pointing = wire_new(&self->tick_memory, pointing);
    pointing->agent = name_of(self, an_agent(agent));
    pointing->target = name_of(self, an_object(index));
    vec_each (watcher, &self->places[pointer->place].agents) {
        if (*watcher == agent ||
            point_distance(pointer->position, self->bodies[*watcher].position) >
                self->scenario->settings.sight)
            continue;
        Wits__Percept *percept = percept_for(self, *watcher);
        wire_append(&self->tick_memory, percept, pointings, pointing);
        show(self, *watcher, (sighting){index, DRAWS_THE_EYE});
    }
}

const char *perform_action(world *self, uint32_t agent) {
    body *actor = &self->bodies[agent];
    const activity *doing = &actor->doing;
    uint32_t target = doing->target.index;
    entity other = doing->other;
    if (doing->verb >= BUILT_IN_VERBS)
        return perform_defined_action(self, agent);
    switch ((built_in_verb)doing->verb) {
    case VERB_LOOK:
        actor->survey = WITS__SURVEY__SURVEY_GLANCE;
        break;
    case VERB_SEARCH:
        actor->survey = WITS__SURVEY__SURVEY_COMPLETE;
        break;
    case VERB_INSPECT:
        show(self, agent, (sighting){target, INSPECTED});
        show_contents(self, agent, doing->target);
        break;
    case VERB_POINT:
        point_out(self, agent, target);
        break;
    case VERB_OPEN:
    case VERB_CLOSE:
        set_lid(self, target,
                doing->verb == VERB_OPEN ? WITS__LID__LID_OPEN : WITS__LID__LID_CLOSED);
        show(self, agent, (sighting){target, DRAWS_THE_EYE});
        show_contents(self, agent, doing->target);
        break;
    case VERB_TAKE:
        move_object(self, target, an_agent(agent), false, actor->position);
        break;
    case VERB_PUT:
    case VERB_GIVE:
        other = doing->has_other ? other : a_place(actor->place);
        move_object(self, target, other, doing->on_top, actor->position);
        break;
    case VERB_GO:
        break;
    default:
        return NULL; /* Speech has its own event. */
    }
    Wits__Event *event =
        add_event(self, names_text(&self->scenario->verbs, doing->verb), agent, doing->target);
    if (doing->verb == VERB_PUT || doing->verb == VERB_GIVE)
        event->other = name_of(self, other);
    return NULL;
}
