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

static void report(world *self, uint32_t agent, const char *verb, const char *target,
                   const char *reason) {
    Wits__Outcome *outcome = wire_new(&self->tick_memory, outcome);
    body_alert(self, agent)->outcome = outcome;
    outcome->verb = arena_text(&self->tick_memory, verb);
    outcome->target = arena_text(&self->tick_memory, target);
    outcome->succeeded = !*reason;
    if (!*reason)
        return;
    Wits__Event *event = world_add_event(self, "failed", agent, (entity){0});
    event->verb = outcome->verb;
    event->object = outcome->target;
    event->reason = outcome->reason = wire_text(reason);
}

void action_end(world *self, uint32_t agent, failure cause) {
    assert(self->bodies[agent].doing.verb != NONE && self->doing_count > 0);
    const activity *doing = &self->bodies[agent].doing;
    report(self, agent, names_text(&self->scenario->verbs, doing->verb), doing->named_target,
           cause == FAILURE_OF_CONDITION ? self->scenario->actions.items[doing->verb].otherwise
                                         : failure_words(cause));
    action_cancel(self, agent);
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
    return action->position && area_contains(self->places[walker->place].spec->area, doing->goal)
               ? NO_FAILURE
               : FAILURE_NO_WAY_THERE;
}

static bool is_journey(const activity *doing) {
    return doing->verb == VERB_GO && doing->target.kind <= A_PLACE;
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
    failure cause = verb == VERB_GO    ? start_going(self, agent, action)
                    : verb == VERB_SAY ? speech_failure
                                       : NO_FAILURE;
    action_aim(self, doing);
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

static bool is_within_reach(const world *self, uint32_t agent, entity which) {
    if (which.kind <= A_PLACE)
        return true;
    point spot = world_position(self, which);
    spot.z = self->bodies[agent].position.z;
    return point_distance(self->bodies[agent].position, spot) <=
           action_reach(self, which, self->bodies[agent].doing.verb);
}

/* A smart object gives its sensations on every tick of the work, so a condition that fails must
 * stop the first of them. */
static void work_within_reach(world *self, uint32_t agent) {
    activity *doing = &self->bodies[agent].doing;
    const response *felt = object_response(self, doing->target, doing->verb);
    bool is_smart = doing->target.kind == AN_OBJECT && object_state_of(self, doing->target.index);
    bool is_last = --doing->ticks_left == 0;
    failure cause = NO_FAILURE;
    if (is_last)
        cause = action_perform(self, agent);
    else if (is_smart && !doing->has_reached && doing->verb >= built_in_verb_count)
        cause = effects_obstacle(self, agent);
    doing->has_reached = true;
    if (felt && !cause)
        senses_touch(self, agent, felt);
    if (felt && !cause && is_last)
        object_respond(self, agent, felt);
    if (cause || is_last)
        action_end(self, agent, cause);
}

static void work(world *self, uint32_t agent) {
    activity *doing = &self->bodies[agent].doing;
    doing->target = world_renew(self, doing->target);
    doing->other = world_renew(self, doing->other);
    failure cause = action_obstacle(self, agent);
    if (cause)
        action_end(self, agent, cause);
    else if (!is_within_reach(self, agent, action_workplace(self, doing)))
        body_walk_to(self, agent, world_position(self, action_workplace(self, doing)));
    else
        work_within_reach(self, agent);
}

/* Journeys cannot conflict. Everything else goes in an order drawn anew for each tick, so that
 * neither a name nor a position in the file wins the contested object. */
void actions_advance(world *self) {
    heap turns = {0};
    size_t kept = 0;
    vec_each (agent, &self->active) {
        prefetch_body(self, &self->active, agent, offsetof(body, doing.goal) + sizeof(point));
        body *actor = &self->bodies[*agent];
        actor->listed_as_active = actor->doing.verb != NONE && actor->doing.verb != VERB_WAIT;
        if (!actor->listed_as_active)
            continue;
        self->active.items[kept++] = *agent;
        if (!is_journey(&actor->doing))
            heap_push(&turns, (int64_t)random_next(&(random_stream){actor->lot + self->tick}),
                      *agent);
        else if (body_walk_route(self, *agent))
            action_end(self, *agent, action_perform(self, *agent));
    }
    self->active.count = kept;
    while (turns.count > 0)
        work(self, heap_pop(&turns).id);
    vec_free(&turns);
}
