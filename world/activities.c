/* The course of an action: it starts, the agent walks within reach, works, and it ends. */
#include "common/base/limits.h"
#include "common/base/text.h"
#include "world/state.h"

void cancel_action(world *self, uint32_t agent) {
    activity *doing = &self->bodies[agent].doing;
    self->doing_count -= doing->verb != NONE;
    free(doing->named_target);
    *doing = (activity){.verb = NONE, .route = {doing->route.items, 0, doing->route.capacity}};
}

static void report(world *self, uint32_t agent, const char *verb, const char *target,
                   const char *failure) {
    Wits__Outcome *outcome = wire_new(&self->tick_memory, outcome);
    bring_news(self, agent)->outcome = outcome;
    outcome->verb = arena_text(&self->tick_memory, verb);
    outcome->target = arena_text(&self->tick_memory, target);
    outcome->succeeded = !failure;
    if (!failure)
        return;
    Wits__Event *event = add_event(self, "failed", agent, (entity){0});
    event->verb = outcome->verb;
    event->object = outcome->target;
    event->reason = outcome->reason = wire_text(failure);
}

void end_action(world *self, uint32_t agent, const char *failure) {
    const activity *doing = &self->bodies[agent].doing;
    report(self, agent, names_text(&self->scenario->verbs, doing->verb), doing->named_target,
           failure);
    cancel_action(self, agent);
}

static const char *start_going(world *self, uint32_t agent, const Wits__Action *action) {
    body *walker = &self->bodies[agent];
    activity *doing = &walker->doing;
    if (doing->target.kind == A_PLACE)
        return plan_route(self, agent, doing->target.index);
    /* A name that is unknown and one that is out of sight get one answer, which gives nothing away.
     */
    if (*action->target)
        return is_visible_from(self, doing->target, walker->place) ? NULL : "no way there";
    doing->goal = point_from_wire(action->position);
    doing->goal.z = walker->position.z;
    return action->position &&
                   area_contains(self->scenario->places.items[walker->place].area, doing->goal)
               ? NULL
               : "no way there";
}

static bool is_journey(const activity *doing) {
    return doing->verb == VERB_GO && doing->target.kind <= A_PLACE;
}

void start_action(world *self, uint32_t agent, const Wits__Action *action,
                  const char *speech_failure) {
    cancel_action(self, agent);
    uint32_t verb = names_find(&self->scenario->verbs, action->verb);
    if (verb == NONE)
        verb = names_find(&self->scenario->verbs, text_folded(&self->tick_memory, action->verb));
    if (verb == NONE) {
        report(self, agent, action->verb, action->target, "unknown action");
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
    doing->target = scenario_find(self->scenario, action->target);
    doing->other = scenario_find(self->scenario, action->other);
    doing->has_other = *action->other != '\0';
    doing->on_top = action->on_top;
    doing->named_target = memory_copy_text(action->target);
    doing->ticks_left =
        MAX(self->scenario->actions.items[verb].ticks, verb >= BUILT_IN_VERBS ? action->ticks : 0);
    const char *failure = verb == VERB_GO    ? start_going(self, agent, action)
                          : verb == VERB_SAY ? speech_failure
                                             : NULL;
    aim(self, doing);
    if (failure) {
        end_action(self, agent, failure);
    } else if (verb == VERB_WAIT) {
        doing->due_tick = self->tick + MAX(action->ticks, 1);
        heap_push(&self->timers, (int64_t)doing->due_tick, agent);
    } else if (!actor->listed_as_active) {
        actor->listed_as_active = true;
        vec_push(&self->active, agent);
    }
}

/* What the agent must stand beside, if anything. */
static entity workplace(const activity *doing) {
    switch (doing->verb) {
    case VERB_LOOK:
    case VERB_SEARCH:
    case VERB_POINT:
    case VERB_SAY:
        return (entity){0};
    case VERB_PUT:
    case VERB_GIVE:
        return doing->other;
    default:
        return doing->target;
    }
}

static bool is_within_reach(const world *self, uint32_t agent, entity which) {
    if (which.kind <= A_PLACE)
        return true;
    point spot = position_of(self, which);
    spot.z = self->bodies[agent].position.z;
    return point_distance(self->bodies[agent].position, spot) <=
           reach_for(self, which, self->bodies[agent].doing.verb);
}

/* A smart object gives its sensations on every tick of the work, so a condition that fails must
 * stop the first of them. */
static void work_within_reach(world *self, uint32_t agent) {
    activity *doing = &self->bodies[agent].doing;
    const response *felt = response_of(self, doing->target, doing->verb);
    bool is_smart = doing->target.kind == AN_OBJECT && state_of(self, doing->target.index);
    bool is_last = --doing->ticks_left == 0;
    const char *failure = NULL;
    if (is_last)
        failure = perform_action(self, agent);
    else if (is_smart && !doing->has_reached && doing->verb >= BUILT_IN_VERBS)
        failure = obstacle_to_defined_action(self, agent);
    doing->has_reached = true;
    if (felt && !failure)
        make_contact(self, agent, felt);
    if (felt && !failure && is_last)
        respond(self, agent, felt);
    if (failure || is_last)
        end_action(self, agent, failure);
}

static void work(world *self, uint32_t agent) {
    activity *doing = &self->bodies[agent].doing;
    const char *failure = obstacle_to_action(self, agent);
    if (failure)
        end_action(self, agent, failure);
    else if (!is_within_reach(self, agent, workplace(doing)))
        walk_towards(self, agent, position_of(self, workplace(doing)));
    else
        work_within_reach(self, agent);
}

/* Journeys cannot conflict. Everything else goes in an order drawn anew for each tick, so that
 * neither a name nor a position in the file wins the contested object. */
void advance_activities(world *self) {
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
        else if (walk_route(self, *agent))
            end_action(self, *agent, perform_action(self, *agent));
    }
    self->active.count = kept;
    while (turns.count > 0)
        work(self, heap_pop(&turns).id);
    vec_free(&turns);
}
