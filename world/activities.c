/* The course of an action: it starts, the agent walks within reach, works, and it ends. */
#include <assert.h>

#include "common/base/limits.h"
#include "common/base/text.h"
#include "world/state.h"

void action_cancel(world *self, uint32_t agent) {
    activity *doing = &self->bodies[agent].doing;
    self->doing_count -= doing->verb != NONE;
    free(doing->named_target);
    *doing = (activity){.verb = NONE, .route = {doing->route.items, 0, doing->route.capacity}};
}

static Wits__Outcome *report(world *self, uint32_t agent, const char *verb, const char *target,
                             const char *reason) {
    Wits__Outcome *outcome = wire_new(&self->tick_memory, outcome);
    body_alert(self, agent)->outcome = outcome;
    outcome->verb = arena_text(&self->tick_memory, verb);
    outcome->target = arena_text(&self->tick_memory, target);
    outcome->succeeded = !*reason;
    if (!*reason)
        return outcome;
    Wits__Event *event = world_add_event(self, "failed", agent, (entity){0});
    event->verb = outcome->verb;
    event->object = outcome->target;
    event->reason = outcome->reason = wire_text(reason);
    return outcome;
}

/* What stood in the way is named, since the agent can see it. */
static void name_obstacle(world *self, const activity *doing, failure cause,
                          Wits__Outcome *outcome) {
    Wits__Event *event = self->batch.events[self->batch.n_events - 1];
    if (cause == FAILURE_LOCKED) {
        event->other = outcome->key = wire_text(self->objects[doing->target.index].spec->key);
        outcome->key_is_type = key_is_type(self, outcome->key);
    }
    if (!action_is_journey(doing) || (cause != FAILURE_CLOSED && cause != FAILURE_FULL) ||
        doing->doors_passed == doing->route.count)
        return;
    entity obstacle =
        cause == FAILURE_FULL
            ? a_place(doing->door.to)
            : an_object(map_door_object(self->scenario, doing->door.from, doing->door.to));
    event->other = outcome->obstacle = world_name(self, obstacle);
}

void action_end(world *self, uint32_t agent, failure cause) {
    assert(self->bodies[agent].doing.verb != NONE && self->doing_count > 0);
    const activity *doing = &self->bodies[agent].doing;
    Wits__Outcome *outcome =
        report(self, agent, names_text(&self->scenario->verbs, doing->verb), doing->named_target,
               cause == FAILURE_OF_CONDITION ? self->scenario->actions.items[doing->verb].otherwise
                                             : failure_words(cause));
    if (cause)
        name_obstacle(self, doing, cause, outcome);
    action_cancel(self, agent);
}

static failure obstacle_to_condition(world *self, uint32_t agent) {
    const activity *doing = &self->bodies[agent].doing;
    return condition_obstacle(self, agent, doing->verb, doing->target, doing->other);
}

/* A group of places stands for any of them that has room. */
static failure choose_destination(world *self, uint32_t agent, const char *name) {
    const scenario_spec *scenario = self->scenario;
    uint32_t id = self->bodies[agent].doing.target.kind == NOWHERE
                      ? names_find(&scenario->names, name)
                      : NONE;
    if (id == NONE || scenario->named.items[id].first.kind != A_PLACE ||
        scenario->named.items[id].count == 0)
        return NO_FAILURE;
    random_stream chance = body_chance(self, agent, "go");
    entity chosen = world_draw(self, scenario->named.items[id], true, &chance);
    self->bodies[agent].doing.target = chosen;
    return chosen.kind == NOWHERE ? FAILURE_FULL : NO_FAILURE;
}

static failure start_going(world *self, uint32_t agent, const Wits__Action *action) {
    body *walker = &self->bodies[agent];
    activity *doing = &walker->doing;
    if (doing->target.kind == A_PLACE)
        return body_plan_route(self, agent, doing->target.index);
    /* A name that is unknown and one that is out of sight get one answer, which gives nothing away.
     */
    if (*action->target)
        return world_shows(self, doing->target, walker->place) ? NO_FAILURE : FAILURE_NO_WAY_THERE;
    doing->goal = point_from_wire(action->position);
    doing->goal.z = walker->position.z;
    return action->position && area_contains(map_area(self->scenario, walker->place), doing->goal)
               ? NO_FAILURE
               : FAILURE_NO_WAY_THERE;
}

void action_start(world *self, uint32_t agent, const Wits__Action *action, failure speech_failure) {
    action_cancel(self, agent);
    uint32_t verb = names_find(&self->scenario->verbs, action->verb);
    if (verb == NONE)
        verb = names_find(&self->scenario->verbs, text_folded(&self->tick_memory, action->verb));
    if (verb == NONE) {
        report(self, agent, action->verb, action->target, failure_words(FAILURE_UNKNOWN_ACTION));
        return;
    }
    body *actor = &self->bodies[agent];
    activity *doing = &actor->doing;
    free(actor->seeking);
    actor->seeking = *action->seeking && strlen(action->seeking) <= 2 * (size_t)MAX_NAME_BYTES
                         ? memory_copy_text(action->seeking)
                         : NULL;
    self->doing_count++;
    doing->verb = verb;
    doing->target = world_find(self, action->target);
    doing->other = world_find(self, action->other);
    doing->has_other = *action->other != '\0';
    doing->on_top = action->on_top;
    doing->named_target = memory_copy_text(action->target);
    doing->ticks_left = MAX(self->scenario->actions.items[verb].ticks,
                            verb >= built_in_verb_count ? action->ticks : 0);
    failure cause = verb == VERB_GO    ? choose_destination(self, agent, action->target)
                    : verb == VERB_SAY ? speech_failure
                                       : NO_FAILURE;
    if (!cause && verb == VERB_GO)
        cause = start_going(self, agent, action);
    if (!cause && (verb == VERB_GO || verb == VERB_WAIT))
        cause = obstacle_to_condition(self, agent);
    action_aim(self, agent);
    if (cause) {
        action_end(self, agent, cause);
    } else if (verb == VERB_WAIT) {
        doing->due_tick = self->tick + MAX(action->ticks, 1);
        heap_push(&self->timers, (int64_t)doing->due_tick, agent);
    } else if (!actor->listed_as_active) {
        actor->listed_as_active = true;
        vec_push(&self->active, agent);
    }
}

bool action_is_within_reach(const world *self, uint32_t agent, entity which) {
    if (which.kind <= A_PLACE || self->bodies[agent].doing.has_arrived)
        return true;
    point spot = world_position_from(self, which, self->bodies[agent].place);
    spot.z = self->bodies[agent].position.z;
    return point_distance(self->bodies[agent].position, spot) <=
           action_reach(self, which, self->bodies[agent].doing.verb);
}

/* Counts the agent among those that act on its target on this tick, if there is room for it. */
static bool takes_room(world *self, const activity *doing) {
    object *used = doing->target.kind == AN_OBJECT && doing->verb != VERB_GO
                       ? &self->objects[doing->target.index]
                       : NULL;
    if (!used || world_renew(self, doing->target).kind == NOWHERE || used->spec->room == 0)
        return true;
    used->users = used->used_at == self->tick ? used->users : 0;
    used->used_at = self->tick;
    bool has_room = used->users < used->spec->room;
    used->users += has_room;
    return has_room;
}

/* A smart object gives its sensations on every tick of the work, so a condition that fails must
 * stop the first of them. */
static failure do_some_work(world *self, uint32_t agent) {
    activity *doing = &self->bodies[agent].doing;
    bool is_first = !doing->has_reached;
    bool is_smart = doing->target.kind == AN_OBJECT && object_state_of(self, doing->target.index);
    doing->has_reached = true;
    if (is_first && !takes_room(self, doing))
        return FAILURE_FULL;
    if (--doing->ticks_left == 0)
        return action_perform(self, agent);
    return is_smart && is_first && doing->verb >= built_in_verb_count
               ? obstacle_to_condition(self, agent)
               : NO_FAILURE;
}

static void work_within_reach(world *self, uint32_t agent) {
    const response *felt =
        object_response(self, self->bodies[agent].doing.target, self->bodies[agent].doing.verb);
    failure cause = do_some_work(self, agent);
    /* Its effects may have removed the agent, or moved the table of bodies. */
    const activity *doing = &self->bodies[agent].doing;
    if (doing->verb == NONE)
        return;
    if (felt && !cause)
        senses_touch(self, agent, felt);
    if (felt && !cause && doing->ticks_left == 0)
        object_respond(self, agent, felt);
    if (cause || doing->ticks_left == 0)
        action_end(self, agent, cause);
}

static void walk(world *self, uint32_t agent) {
    failure blocked = NO_FAILURE;
    if (self->is_driven ? engine_ends_journey(self, agent, &blocked)
                        : body_walk_route(self, agent, &blocked))
        action_end(self, agent, blocked ? blocked : action_perform(self, agent));
}

static void work(world *self, uint32_t agent) {
    activity *doing = &self->bodies[agent].doing;
    doing->target = world_renew(self, doing->target);
    doing->other = world_renew(self, doing->other);
    failure cause = action_obstacle(self, agent);
    entity workplace = action_workplace(self, doing);
    if (cause)
        action_end(self, agent, cause);
    else if (action_is_within_reach(self, agent, workplace))
        work_within_reach(self, agent);
    else if (doing->is_blocked)
        action_end(self, agent, FAILURE_BLOCKED);
    else if (!self->is_driven)
        body_walk_to(self, agent, world_position_from(self, workplace, self->bodies[agent].place));
}

/* Journeys conflict only where room is short. Everything else goes in an order drawn anew for each
 * tick, so that neither a name nor a position in the file wins the contested object. */
void actions_advance(world *self) {
    heap turns = {0};
    uint32_t kept = 0;
    vec_each (agent, &self->active) {
        prefetch_body(self, &self->active, agent, offsetof(body, doing.goal) + sizeof(point));
        body *actor = &self->bodies[*agent];
        actor->listed_as_active = actor->doing.verb != NONE && actor->doing.verb != VERB_WAIT;
        if (!actor->listed_as_active)
            continue;
        self->active.items[kept++] = *agent;
        if (action_is_journey(&actor->doing) && !self->scenario->has_room_limits) {
            walk(self, *agent);
            continue;
        }
        if (actor->doing.has_reached)
            takes_room(self, &actor->doing);
        heap_push(&turns, (int64_t)random_next(&(random_stream){actor->lot + self->tick}), *agent);
    }
    self->active.count = kept;
    while (turns.count > 0) {
        uint32_t agent = heap_pop(&turns).id;
        if (self->bodies[agent].doing.verb != NONE) /* Or another's effects have ended it. */
            (action_is_journey(&self->bodies[agent].doing) ? walk : work)(self, agent);
    }
    vec_free(&turns);
}
