#include "agents/builtin/mind.h"

builtin_commons *builtin_commons_new(const knowledge_base *base, bool narrate) {
    builtin_commons *self = memory_new(1, sizeof *self);
    self->base = base;
    self->narrate = narrate;
    symbols_init(&self->words);
    return self;
}

void builtin_commons_destroy(builtin_commons *self) {
    if (!self)
        return;
    commonsense_destroy(self->sense);
    symbols_free(&self->words);
    route_finder_free(&self->routes);
    arena_free(&self->step_memory);
    free(self);
}

static void open_common_sense(builtin_commons *commons, wits_agent *agent) {
    size_t count;
    Wits__TypeDefinition *const *types = wits_types(agent, &count);
    error err;
    commons->sense = commonsense_new(commons->base);
    if (!commonsense_define(commons->sense, types, count, &(size_t){0}, &err))
        wits_fail(agent, err.message);
}

static Wits__Note *add_note(void *agent) {
    return wits_note(agent);
}

static void *start(wits_agent *agent, void *shared) {
    builtin_commons *commons = shared;
    if (!commons->sense)
        open_common_sense(commons, agent);
    mind *self = memory_new(1, sizeof *self);
    self->agent = agent;
    self->commons = commons;
    atlas_init(&self->memory, wits_name(agent), commons->sense,
               (notebook){agent, add_note, &commons->step_memory});
    self->rules = (rulebook){&commons->words, self->memory.notes,
                             .common_sense = commonsense_taxonomy(commons->sense)};
    self->records = memory_new(wits_profile(agent)->n_tasks, sizeof *self->records);
    return self;
}

static void read_profile(mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    atlas_read_profile(&self->memory, profile);
    if (profile->theory && hold_theory(self, profile->theory) != DONE)
        wits_fail(self->agent, self->task.account.message);
    /* A type of place that a task names is one that the agent has heard of. */
    for (size_t i = 0; i < profile->n_tasks; i++) {
        const Wits__Task *task = profile->tasks[i];
        if (task->kind_case == WITS__TASK__KIND_JOB && *task->job->place_type)
            rates_know_of(&self->memory.rates,
                          commonsense_place(self->commons->sense, task->job->place_type));
    }
}

static bool holds_news(const Wits__Percept *percept) {
    return percept->entered || percept->outcome || percept->company || percept->n_things > 0 ||
           percept->n_gone > 0 || percept->n_messages > 0 || percept->n_bounces > 0;
}

/* The task sees how its last action ended before any lesson can interrupt it. */
static void decide(mind *self, const Wits__Percept *percept) {
    bool may_change_course = self->doing.state != DEED_UNDER_WAY || is_going(self);
    if (!self->ongoing && may_change_course)
        pursue_tasks(self);
    hear_lessons(self, percept);
    for (;;) {
        if (!self->ongoing && wits_profile(self->agent)->teaches)
            offer_lesson(self);
        if (!self->ongoing || continue_lesson(self))
            return;
        pursue_tasks(self);
    }
}

static void step(wits_agent *agent, void *state, const Wits__Percept *percept) {
    mind *self = state;
    arena_reset(&self->commons->step_memory);
    if (self->memory.now == 0)
        read_profile(self);
    atlas_perceive(&self->memory, wits_tick(agent), percept);
    if (self->memory.here == NONE || (!holds_news(percept) && wits_tick(agent) != self->next_offer))
        return;
    listen_to(self, percept);
    if (percept->joined) {
        lesson_abandon(self);
        self->doing.state = DEED_NONE;
    }
    if (percept->outcome)
        take_outcome(self, percept->outcome);
    if (wits_profile(agent)->shares)
        share_places(self);
    decide(self, percept);
    if (self->doing.state != DEED_UNDER_WAY)
        self->doing.state = DEED_NONE;
}

static void stop(void *state) {
    mind *self = state;
    lesson_free(self);
    for (size_t i = 0; i < wits_profile(self->agent)->n_tasks; i++)
        names_free(&self->records[i].handled);
    free(self->records);
    rulebook_free(&self->rules);
    theory_free(&self->own_rules);
    names_free(&self->offers_settled);
    atlas_free(&self->memory);
    task_state_free(&self->task);
    deed_free(&self->doing);
    vec_free(&self->fetched);
    free(self);
}

wits_agent_kind builtin_kind(builtin_commons *commons) {
    return (wits_agent_kind){.shared = commons, .start = start, .step = step, .stop = stop};
}
