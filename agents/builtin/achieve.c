/* `achieve`. The agent takes the first step of a plan, looks at what came of it, and checks that
 * the rest still leads to the goal. */
#include "agents/builtin/mind.h"
#include "common/base/heap.h"
#include "common/base/text.h"

/* Of one step with the same values, which should have been enough. */
enum { MOST_REPEATS = 3 };
/* Within one tick, each after finding that a plan cannot be begun. */
enum { MOST_PLANS = 16 };
enum { TICKS_FOR_ANOTHER = 40 };

/* Beside a task's progress: this plan is no good, so make another. */
enum { PLAN_AGAIN = GAVE_UP + 1 };

static void drop_first(owned_texts *list) {
    if (list->count == 0)
        return;
    free(*list->items);
    memmove(list->items, list->items + 1, --list->count * sizeof *list->items);
}

static void take_outcome(mind *self) {
    goal_state *state = goal_of(&self->task);
    if (self->doing.state == DEED_UNDER_WAY)
        return;
    state->inspections += mind_has_just(self, "inspect", true);
    bool has_acted = self->task.step_acted && self->doing.state != DEED_NONE;
    if (has_acted && self->doing.state == DEED_SUCCEEDED) {
        uint32_t step = names_add(&state->steps_taken, state->step_key);
        vec_extend(&state->times_taken, (size_t)step + 1);
        state->times_taken.items[step]++;
        if (state->plan.count > 0 && text_equal(*state->plan.items, state->step_key))
            drop_first(&state->plan);
        looks_replace(&state->to_check, (look_list){state->changes.items, state->changes.count});
    } else if (has_acted) {
        looks_replace(&state->to_check,
                      (look_list){state->relied_on.items, self->doing.cause == FAILURE_OF_CONDITION
                                                              ? state->relied_on.count
                                                              : 0});
    }
    state->acted_at = has_acted ? self->memory.now : state->acted_at;
    self->task.step_acted = false;
}

static progress look_at_place(mind *self, look wanted, uint32_t place, moment since, motive why) {
    if (place == self->memory.here && wanted.how != LOOK_INTO)
        return DONE;
    bool has_seen = place == self->memory.here && self->memory.entered < since;
    return has_seen ? DONE : mind_look_through(self, place, since, why);
}

/* DONE if memory has it from that time on, and also if there is no way to see it. */
static progress make_sure(mind *self, look wanted, moment since, const char *reason) {
    const atlas *memory = &self->memory;
    uint32_t thing = names_find(&memory->thing_names, wanted.name);
    uint32_t place = names_find(&memory->place_names, wanted.name);
    motive why = {reason};
    if (place != NONE && wanted.how != LOOK_AT)
        return look_at_place(self, wanted, place, since, why) == WORKING ? WORKING : DONE;
    if (thing == NONE || memory->things.items[thing].place == NONE)
        return DONE;
    const thing_memory *known = &memory->things.items[thing];
    bool is_shut = known->seen->lid == WITS__LID__LID_CLOSED;
    bool is_sure = wanted.how == LOOK_CLOSELY ? known->inspected >= since
                   : wanted.how == LOOK_AT
                       ? known->seen_at >= since || id_list_has(&memory->carried, thing)
                       : known->looked_into >= since ||
                             (!is_shut && atlas_place_of(memory, thing) == memory->here &&
                              memory->entered < since);
    if (is_sure || (wanted.how == LOOK_INTO && known->inspected >= since && !is_shut))
        return DONE;
    progress state = find_named(self, wanted.name);
    if (state == DONE)
        state = wanted.how == LOOK_INTO && is_shut
                    ? mind_open(self, thing, why)
                    : mind_act(self, (wits_action){"inspect", .target = wanted.name}, why);
    return state == WORKING ? WORKING : DONE;
}

static progress check_effects(mind *self) {
    goal_state *state = goal_of(&self->task);
    vec_each (each, &state->to_check)
        if (make_sure(self, *each, state->acted_at, "to see what has come of that") == WORKING)
            return WORKING;
    looks_replace(&state->to_check, (look_list){0});
    return DONE;
}

static int act(mind *self, const planned_step *step) {
    goal_state *state = goal_of(&self->task);
    uint32_t earlier = names_find(&state->steps_taken, step->key);
    if (step->skill != NONE && earlier != NONE && state->times_taken.items[earlier] >= MOST_REPEATS)
        return give_up(
            self, "it has done \"%s\" %d times, and it does not have the effect that it expects",
            step->words, MOST_REPEATS);
    vec_each (each, &step->relies_on)
        if (each->how == LOOK_CLOSELY &&
            names_find(&self->memory.thing_names, each->name) != NONE &&
            make_sure(self, *each, self->task.began, "to see that the next step will work") ==
                WORKING)
            return WORKING;
    bool puts_down = text_equal(step->other, atlas_place_name(&self->memory, self->memory.here));
    uint64_t source = step->skill == NONE ? 0 : know_how_cite(self->skills, step->skill);
    wits_action action = {step->verb, step->target, puts_down ? "" : step->other, step->on_top};
    if (mind_act(self, action, (motive){"as a step of its plan", {source}}) == GAVE_UP)
        return PLAN_AGAIN;
    self->task.step_acted =
        self->doing.state == DEED_UNDER_WAY && text_equal(self->doing.verb, step->verb);
    text_replace(&state->step_key, step->key);
    looks_replace(&state->changes, step->changes);
    looks_replace(&state->relied_on, step->relies_on);
    return WORKING;
}

static int go(mind *self, const planned_step *step) {
    uint32_t place = names_find(&self->memory.place_names, step->target);
    if (mind_go_to(self, place, (motive){"as a step of its plan"}) == WORKING)
        return WORKING;
    id_list_add(&goal_of(&self->task)->shunned, place);
    text_replace(&goal_of(&self->task)->obstacle, account_so_far(&self->task));
    return PLAN_AGAIN;
}

/* A plan takes what is unknown to be false, so a negation may call for a look. */
static progress settle_doubts(mind *self, inquiry *asked) {
    const rule *query = &asked->query;
    const recollection *recalled = &asked->verdicts.recalled;
    motive why = {"to see whether its goal holds"};
    term *bindings = rule_new_bindings(query);
    bool holds = model_holds(partial_truths(asked->verdicts.beliefs), query->body,
                             query->body_count, bindings);
    free(bindings);
    if (holds && self->way.barred.count == 0)
        return DONE;
    vec_each (thing, &recalled->to_inspect)
        if (make_sure(self, (look){LOOK_CLOSELY, atlas_thing_name(&self->memory, *thing)},
                      self->task.began, why.text) == WORKING)
            return WORKING;
    vec_each (place, &recalled->to_survey)
        if (mind_look_through(self, *place, self->task.began, why) == WORKING)
            return WORKING;
    for (const literal *each = query->body; each < rule_end(query); each++) {
        const char *name =
            each->kind == LITERAL_NEGATIVE && each->count > 0 && term_is_constant(each->args[0])
                ? symbols_text(&self->commons->words, each->args[0])
                : "";
        bool is_unheard_of = *name && names_find(&self->memory.thing_names, name) == NONE &&
                             names_find(&self->memory.person_names, name) == NONE;
        if (!is_unheard_of || text_equal(name, self->memory.own_name) ||
            names_find(&self->memory.place_names, name) != NONE)
            continue;
        progress search = find_named(self, name);
        /* It may lie where the agent cannot look. */
        if (search == WORKING || (search == GAVE_UP && self->way.barred.count > 0))
            return search;
    }
    if (!holds && !partial_holds_at_best(asked->verdicts.beliefs, query))
        return give_up(self, "it has done all that it could think of, and the goal does not hold");
    return DONE;
}

static progress confirm(mind *self, const Wits__Goal *goal, const planned_step *step) {
    vec_each (each, &step->relies_on)
        if (make_sure(self, *each, self->task.began, "to see whether its goal holds") == WORKING)
            return WORKING;
    inquiry asked;
    if (!inquiry_open(self, &asked, goal, self->task.began, account_of(&self->task)))
        return GAVE_UP;
    progress state = settle_doubts(self, &asked);
    if (state == DONE)
        intention_forget_account(&self->task);
    state = judgement_is_sound(&asked.verdicts, account_of(&self->task)) ? state : GAVE_UP;
    inquiry_close(&asked);
    self->task.last_word = goal_of(&self->task)->plan_note;
    return state;
}

static int take_step(mind *self, const Wits__Goal *goal, const planned_step *step) {
    switch (step->kind) {
    case STEP_GO:
        return go(self, step);
    case STEP_INSPECT:
        return mind_act(self, (wits_action){"inspect", .target = step->target},
                        (motive){"to see whether it will do"}) == WORKING
                   ? WORKING
                   : PLAN_AGAIN;
    case STEP_WAIT:
        return (int)mind_pause(self, wits_tick(self->agent) + step->ticks,
                               (motive){mind_phrase(self, "to %s", step->words)});
    case STEP_GOAL:
        return (int)confirm(self, goal, step);
    default:
        return act(self, step);
    }
}

static bool is_within_reach(const mind *self, const char *name) {
    const atlas *memory = &self->memory;
    uint32_t thing = names_find(&memory->thing_names, name);
    return thing != NONE && atlas_place_of(memory, thing) == memory->here &&
           atlas_closed_around(memory, thing) == NONE && !atlas_is_with_another(memory, thing);
}

/* What the plan hopes of a thing is best known at once. And while something is missing, the agent
 * commits to nothing, but takes along what it passes. */
static const planned_step *step_on_the_way(const mind *self, const forecast *plan) {
    const planned_step *found = NULL;
    vec_each (step, &plan->steps) {
        bool is_a_taking = plan->has_search && step->kind == STEP_ACT && step->skill == NONE &&
                           text_equal(step->verb, "take");
        if ((step->kind != STEP_INSPECT && !is_a_taking) || !is_within_reach(self, step->target))
            continue;
        if (step->kind == STEP_INSPECT)
            return step;
        found =
            found || atlas_holds(&self->memory, names_find(&self->memory.thing_names, step->target))
                ? found
                : step;
    }
    return found;
}

/* What it remembers of a thing may be out of date, which is best found out before it is handled. */
static progress refresh_what_is_near(mind *self, const forecast *plan) {
    vec_each (step, &plan->steps) {
        vec_each (each, &step->relies_on) {
            uint32_t thing = names_find(&self->memory.thing_names, each->name);
            if (each->how == LOOK_CLOSELY && is_within_reach(self, each->name) &&
                self->memory.things.items[thing].inspected > 0 &&
                make_sure(self, *each, self->task.began, "to see whether it is as it was") ==
                    WORKING)
                return WORKING;
        }
    }
    return DONE;
}

static progress search_for_plan(mind *self, const forecast *plan) {
    goal_state *state = goal_of(&self->task);
    const planned_step *chosen = NULL;
    vec_each (step, &plan->steps)
        if (step->kind == STEP_FIND &&
            (!chosen || (state->seeking && text_equal(state->seeking, step->target))))
            chosen = step;
    assert(chosen);
    text_replace(&state->seeking, chosen->target);
    if (names_find(&self->memory.person_names, chosen->target) != NONE && !chosen->is_type)
        return find_person(self, chosen->target, false);
    /* A name often says what a thing is. */
    return find_by_searching(self,
                             (quarry){commonsense_thing(self->commons->sense, chosen->target),
                                      chosen->is_type ? NULL : state->seeking},
                             chosen->target);
}

static progress inspect_the_rest(mind *self, bool anywhere) {
    const atlas *memory = &self->memory;
    int64_t *distances = atlas_distances(memory, &self->commons->routes);
    heap nearest = {0};
    for (uint32_t thing = 0; thing < memory->things.count; thing++) {
        uint32_t place = atlas_place_of(memory, thing);
        const thing_memory *known = &memory->things.items[thing];
        if (place != NONE && (anywhere || place == memory->here) &&
            !memory->places.items[place].unreachable && known->inspected < self->task.began &&
            !*known->seen->beyond)
            heap_push(&nearest,
                      mind_distance_to(self, thing, distances) +
                          (place == memory->here ? 0 : MAX_COORDINATE),
                      thing);
    }
    progress state = DONE;
    while (state == DONE && nearest.count > 0)
        state =
            make_sure(self, (look){LOOK_CLOSELY, atlas_thing_name(memory, heap_pop(&nearest).id)},
                      self->task.began, "in case it would help");
    vec_free(&nearest);
    free(distances);
    return state;
}

/* The latest with that cause, or NULL. */
static const setback *setback_of(const mind *self, failure cause) {
    const setback *latest = NULL;
    vec_each (each, &self->way.setbacks)
        if (each->cause == cause && (!latest || each->failed_at >= latest->failed_at))
            latest = each;
    return latest;
}

static progress explain_failure(mind *self, const forecast *plan) {
    const goal_state *state = goal_of(&self->task);
    error *account = account_of(&self->task);
    error failures = {""};
    vec_each (each, &self->way.setbacks)
        if (setback_is_final(self, each) && !text_equal(each->verb, "go"))
            error_append(&failures, "; could not %s%s%s: %s", each->verb, *each->target ? " " : "",
                         each->target, each->reason);
    /* A plan that was ruled out for its failures says nothing of what the agent knows. */
    if (*failures.message && !plan->lacks_things)
        error_set(account, "%s", failures.message + strlen("; "));
    else
        error_set(account, "%s%s", plan->why_not.message, failures.message);
    const setback *lost = setback_of(self, FAILURE_HELD_BY_ANOTHER);
    if (lost && !setback_is_final(self, lost))
        error_append(account, "; %s is held by another", lost->target);
    if (state->obstacle)
        error_append(account, "; %s", state->obstacle);
    if (!plan->needs_know_how)
        way_add_excuses(self, account);
    return GAVE_UP;
}

/* One who has taken what it needs may put that back, or may be after the same end. */
static progress await_another(mind *self) {
    const setback *lost = setback_of(self, FAILURE_HELD_BY_ANOTHER);
    if (!lost || wits_tick(self->agent) >= lost->failed_at + TICKS_FOR_ANOTHER)
        return DONE;
    motive why = {mind_phrase(self, "as another has %s", lost->target)};
    uint32_t place = self->task.opens_lock ? atlas_place_of(&self->memory, self->task.lock) : NONE;
    if (place != NONE && mind_go_to(self, place, why) == WORKING)
        return WORKING;
    return mind_pause(self, lost->failed_at + TICKS_FOR_ANOTHER, why);
}

/* Without a plan, all that is left is to find out more. */
static progress learn_more(mind *self, const Wits__Goal *goal, const forecast *plan) {
    bool may_find_help = !plan->needs_know_how || (wits_profile(self->agent)->asks &&
                                                   wits_profile(self->agent)->lacks_skills);
    if (goal_ask_how(self, goal, plan->lack, false) == WORKING ||
        (plan->reads_attributes && !plan->needs_know_how &&
         inspect_the_rest(self, true) == WORKING) ||
        (may_find_help &&
         find_by_searching(self, (quarry){NONE, NULL}, "a way to its goal") == WORKING) ||
        goal_ask_how(self, goal, plan->lack, true) == WORKING ||
        mind_await_answer(self) == WORKING || await_another(self) == WORKING)
        return WORKING;
    return explain_failure(self, plan);
}

static int follow(mind *self, const Wits__Goal *goal, const forecast *plan, bool *may_search) {
    /* A plan takes what is unknown to be false, and a failure says that something here is not. */
    if (plan->fears_attributes && setback_of(self, FAILURE_OF_CONDITION) &&
        inspect_the_rest(self, false) == WORKING)
        return WORKING;
    if (plan->steps.count == 0)
        return (int)learn_more(self, goal, plan);
    if (refresh_what_is_near(self, plan) == WORKING)
        return WORKING;
    const planned_step *handy = step_on_the_way(self, plan);
    if (handy || !plan->has_search)
        return take_step(self, goal, handy ? handy : plan->steps.items);
    /* Once it has been told how, what is missing is to be found. */
    bool was_answered = goal_of(&self->task)->lack &&
                        goal_of(&self->task)->skills_revision != self->skills->revision;
    if ((!was_answered && goal_ask_how(self, goal, plan->lack, false) == WORKING) ||
        search_for_plan(self, plan) == WORKING)
        return WORKING;
    *may_search = false;
    return PLAN_AGAIN;
}

static bool is_walking(const mind *self) {
    return self->doing.state == DEED_UNDER_WAY && text_equal(self->doing.verb, "go");
}

static progress plan_and_follow(mind *self, const Wits__Goal *goal) {
    bool may_search = true;
    int result = PLAN_AGAIN;
    for (int plans = 0; result == PLAN_AGAIN && plans < MOST_PLANS; plans++) {
        forecast plan;
        mind_forecast(self, goal, goal_of(&self->task), may_search, &plan);
        if (plan.steps.count > 0)
            goal_keep_plan(self, goal, &plan);
        result = follow(self, goal, &plan, &may_search);
        forecast_free(&plan);
    }
    return result == PLAN_AGAIN ? GAVE_UP : (progress)result;
}

/* The best plan can differ from one room to the next, and would lead to and fro for ever. So an
 * agent that keeps turning back sees its walk through. */
static progress plan_without_dithering(mind *self, const Wits__Goal *goal) {
    enum { MOST_TURNS = 3, MOST_IDLE_WALKS = 100, WALKS_PER_PLACE = 4 };
    goal_state *state = goal_of(&self->task);
    if (is_walking(self) && state->turns >= MOST_TURNS)
        return WORKING;
    if (state->walks > MOST_IDLE_WALKS + WALKS_PER_PLACE * self->memory.places.count)
        return give_up(self, "it has gone to and fro, and got no nearer");
    const char *heading = is_walking(self) ? mind_phrase(self, "%s", self->doing.target) : NULL;
    progress result = plan_and_follow(self, goal);
    if (!is_walking(self)) {
        state->walks = state->turns = 0;
    } else if (!heading || !text_equal(heading, self->doing.target)) {
        state->walks++;
        state->turns += heading != NULL;
    }
    return result;
}

progress goal_pursue(mind *self, const Wits__Task *entry) {
    goal_state *state = goal_of(&self->task);
    if (!state->has_planned) { /* What it has seen on this visit is still so. */
        self->task.began = self->task.search.began
                               ? MIN(self->task.search.began, self->memory.entered)
                               : self->memory.entered;
        self->task.search.began = self->task.began;
    } else if (self->doing.state == DEED_UNDER_WAY && !self->has_seen_news) {
        return WORKING;
    }
    state->has_planned = true;
    take_outcome(self);
    return check_effects(self) == WORKING ? WORKING : plan_without_dithering(self, entry->achieve);
}
