/* What the agent puts to its planner, and the notes that explain the answer. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"
#include "common/logic/print.h"

/* In ticks. Each inspection makes the next one less tempting. */
enum { COST_OF_DOUBT = 4, COST_OF_A_BARRIER = 200 };
/* For a program that has not said. */
#define USUAL_SPEED METRE

int64_t mind_speed(const mind *self) {
    int64_t speed = wits_profile(self->agent)->speed;
    return speed > 0 ? MIN(speed, MAX_COORDINATE) : USUAL_SPEED;
}

static const char *rules_for(mind *self, const Wits__Goal *goal) {
    const symbols *words = &self->commons->words;
    buffer text = {0};
    buffer_format(&text, "%s\n", goal->rules);
    vec_each (each, &self->own_rules.rules)
        buffer_format(&text, "%s\n", rule_text(&self->commons->step_memory, words, each));
    vec_each (known, &self->rules.rules) {
        buffer_format(&text, "%s\n", known->text);
        vec_each (each, &known->learned.support.rules)
            buffer_format(&text, "%s\n", rule_text(&self->commons->step_memory, words, each));
    }
    const char *all = arena_text(&self->commons->step_memory, buffer_text(&text));
    vec_free(&text);
    return all;
}

static int64_t *weigh_places(mind *self, const goal_state *state) {
    int64_t *distances = atlas_distances(&self->memory, &self->commons->routes);
    for (uint32_t place = 0; place < self->memory.places.count; place++) {
        bool is_barred = self->memory.places.items[place].unreachable;
        if (place != self->memory.here && ((state && id_list_has(&state->shunned, place)) ||
                                           (is_barred && !way_may_clear(self, place))))
            distances[place] = UNREACHABLE;
        else if (is_barred)
            distances[place] += COST_OF_A_BARRIER * mind_speed(self);
    }
    return distances;
}

/* Returns whether any is only for a while. */
static bool shun_setbacks(mind *self, forecast_request *request, bool only_final) {
    bool has_passing = false;
    request->shunned.count = 0;
    vec_each (each, &self->way.setbacks) {
        /* A walk, a lock and a thing's absence are in memory already. */
        if (!setback_holds(self, each) || text_equal(each->verb, "go") ||
            each->cause == FAILURE_LOCKED)
            continue;
        has_passing |= !setback_is_final(self, each);
        if (!only_final || setback_is_final(self, each))
            vec_push(&request->shunned, (shunned_action){each->verb, each->target});
    }
    vec_each (each, &self->way.hazards) {
        if (only_final || each->place != NONE || !hazard_holds(self, each))
            continue;
        has_passing = true;
        vec_push(&request->shunned,
                 (shunned_action){"take", atlas_thing_name(&self->memory, each->thing)});
    }
    return has_passing;
}

void mind_forecast(mind *self, const Wits__Goal *goal, const goal_state *state, bool may_search,
                   forecast *out) {
    int64_t *distances = weigh_places(self, state);
    forecast_request request = {&self->memory,
                                mind_skills(self),
                                mind_personalise(self, goal->query),
                                rules_for(self, goal),
                                distances,
                                mind_speed(self),
                                state ? self->task.began : 1,
                                COST_OF_DOUBT * (state ? state->inspections + 1 : 1),
                                .may_search = may_search};
    if (state)
        request.earlier = (text_list){(const char **)state->plan.items, state->plan.count};
    /* It would rather do without what has just failed than wait for it. */
    bool could_wait = shun_setbacks(self, &request, false);
    forecast_make(&request, out);
    if (could_wait && (out->steps.count == 0 || out->has_search)) {
        forecast_free(out);
        shun_setbacks(self, &request, true);
        forecast_make(&request, out);
    }
    vec_free(&request.shunned);
    free(distances);
}

static void gather_grounds(mind *self, const planned_step *step, cause_list *causes) {
    const notebook *notes = &self->memory.notes;
    uint32_t thing = names_find(&self->memory.thing_names, step->target);
    const lock_memory *lock = thing == NONE ? NULL : atlas_lock_on(&self->memory, thing);
    if (step->skill != NONE)
        notebook_gather(notes, causes, know_how_cite(self->skills, step->skill));
    if (lock)
        notebook_gather(notes, causes, lock->note);
}

static void note_plan(mind *self, const Wits__Goal *goal, const forecast *plan) {
    enum { MOST_STEPS_NOTED = 100 };
    const notebook *notes = &self->memory.notes;
    Wits__PlanReport *report = wire_new(notes->memory, plan_report);
    cause_list causes = {0};
    report->goal = arena_text(notes->memory, mind_personalise(self, goal->query));
    notebook_gather(notes, &causes, self->task.note);
    for (size_t i = 0; i < MIN(plan->steps.count - 1, MOST_STEPS_NOTED); i++) {
        wire_append(notes->memory, report, steps,
                    arena_text(notes->memory, plan->steps.items[i].words));
        gather_grounds(self, &plan->steps.items[i], &causes);
    }
    Wits__Note *note = NOTE(notes, PLAN, REASONED);
    note->plan = report;
    notebook_set_causes(note, causes);
    goal_of(&self->task)->plan_note = note->id;
}

static bool is_the_same_step(const char *before, const char *now) {
    const char *stand_in = strstr(before, "the new ");
    return stand_in ? strncmp(before, now, (size_t)(stand_in - before)) == 0
                    : text_equal(before, now);
}

/* Whether it is only the rest of the last one, whatever the walks between its steps. */
static bool is_the_same_plan(const owned_texts *before, const owned_texts *now) {
    for (size_t i = 1; i <= now->count; i++)
        if (i > before->count ||
            !is_the_same_step(before->items[before->count - i], now->items[now->count - i]))
            return false;
    return true;
}

/* While it searches it plans at every step, and only a change in what it is after is news. */
void goal_keep_plan(mind *self, const Wits__Goal *goal, const forecast *plan) {
    goal_state *state = goal_of(&self->task);
    owned_texts gist = {0};
    owned_texts_clear(&state->plan);
    vec_each (step, &plan->steps) {
        vec_push(&state->plan, memory_copy_text(step->key));
        if (plan->has_search ? step->kind == STEP_FIND
                             : step->kind != STEP_GO && step->kind != STEP_GOAL)
            vec_push(&gist, memory_copy_text(step->words));
    }
    if (plan->has_search)
        vec_sort(&gist, compare_texts);
    if (plan->steps.count > 1 && (!state->plan_note || !is_the_same_plan(&state->gist, &gist)))
        note_plan(self, goal, plan);
    owned_texts_clear(&state->gist);
    state->gist = gist;
}
