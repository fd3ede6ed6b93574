#include "agents/builtin/mind.h"

builtin_commons *builtin_commons_new(const knowledge_base *base, bool narrate) {
    builtin_commons *self = memory_new(1, sizeof *self);
    self->base = base;
    self->narrate = narrate;
    symbols_init(&self->words);
    stock_init(&self->memories);
    return self;
}

void builtin_commons_destroy(builtin_commons *self) {
    if (!self)
        return;
    commonsense_destroy(self->sense);
    symbols_free(&self->words);
    stock_free(&self->memories);
    route_finder_free(&self->routes);
    arena_free(&self->step_memory);
    vec_free(&self->snapshot);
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
    atlas_init(&self->memory, wits_name(agent), commons->sense, &commons->memories,
               (notebook){agent, add_note, &commons->step_memory});
    self->heard = hearsay_new(&self->memory);
    self->memory.clock = wits_clock(agent);
    self->memory.states_no_doors = wits_profile(agent)->is_of_0_1_0;
    self->rules = (rulebook){&commons->words, self->memory.notes,
                             .common_sense = commonsense_taxonomy(commons->sense)};
    self->records = memory_new(wits_profile(agent)->n_tasks, sizeof *self->records);
    return self;
}

static void read_profile(mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    atlas_read_profile(&self->memory, profile);
    self->memory.ignores_common_sense = profile->ignores_common_sense;
    self->memory.ignores_experience = profile->ignores_experience;
    if (profile->theory && mind_hold_theory(self, profile->theory) != DONE)
        wits_fail(self->agent, account_so_far(&self->task));
    /* A type of place that a task names is one that the agent has heard of. */
    for (size_t i = 0; i < profile->n_tasks; i++) {
        const Wits__Task *task = profile->tasks[i];
        if (task->kind_case == WITS__TASK__KIND_JOB && *task->job->place_type)
            rates_know_of(&self->memory.rates,
                          commonsense_place(self->commons->sense, task->job->place_type));
    }
}

static void inherit(mind *self) {
    const Wits__Heritage *heritage = wits_heritage(self->agent);
    if (!heritage)
        return;
    atlas_inherit(&self->memory, heritage);
    rulebook_inherit(&self->rules, heritage);
    if (heritage->n_skills > 0)
        know_how_inherit(mind_skills(self), heritage);
    if (heritage->concepts || heritage->n_affordances > 0)
        sensorium_inherit(mind_senses(self), heritage);
}

static bool holds_news(const mind *self, const Wits__Percept *percept) {
    return percept->entered || percept->outcome || percept->company || percept->n_things > 0 ||
           percept->n_gone > 0 || percept->n_messages > 0 || percept->n_bounces > 0 ||
           percept->own || percept->here || percept->ties || percept->beyond ||
           percept->n_deeds > 0 ||
           (percept->sensing &&
            (needs_exist(self) ||
             wits_profile(self->agent)->n_reactions + mind_temperament(self)->n_avoids > 0));
}

/* A `for each` or a plan relies on all that was seen since it began. */
static moment in_use_since(const mind *self) {
    moment since = UINT64_MAX;
    for (size_t depth = 0; intention_at(self, depth); depth++) {
        const intention *each = intention_at(self, depth);
        if ((job_so_far(each)->has_query && !job_so_far(each)->sleeps) ||
            goal_so_far(each)->has_planned)
            since = MIN(since, each->began);
    }
    return since;
}

static void review_memory(mind *self) {
    uint64_t span = wits_profile(self->agent)->forgets;
    moment now = self->memory.now;
    if (span)
        atlas_forget(&self->memory, span, in_use_since(self));
    hearsay_review(&self->heard, &self->memory, span && now > span ? now - span : 0);
}

/* The next tick at which it has something to reconsider, or 0. */
static uint64_t next_alarm(const mind *self) {
    uint64_t now = wits_tick(self->agent);
    uint64_t soonest = MIN(self->next_offer > now ? self->next_offer : UINT64_MAX,
                           self->wake_by ? self->wake_by : UINT64_MAX);
    vec_each (unmet, &self->errand.by_need)
        if (unmet->next_search > now)
            soonest = MIN(soonest, unmet->next_search);
    if (self->turn.is_waiting)
        soonest = MIN(soonest, self->turn.due);
    if (self->unanswered.count > 0)
        soonest = now + 1;
    return soonest == UINT64_MAX ? 0 : soonest;
}

static bool shows_only_people(const Wits__Percept *percept) {
    for (size_t i = 0; i < percept->n_messages; i++)
        if (percept->messages[i]->act != WITS__ACT__ACT_QUERY)
            return false;
    return (percept->company || percept->n_messages > 0) && !percept->entered &&
           !percept->outcome && !percept->beyond && !percept->sensing &&
           percept->n_things + percept->n_gone == 0;
}

static void prefetch(const mind *self, const Wits__Percept *percept) {
    memory_prefetch(self, offsetof(mind, rules));
    memory_prefetch(&self->ongoing, sizeof *self - offsetof(mind, ongoing));
    memory_prefetch(self->doing.verb, 1);
    memory_prefetch(self->doing.target, 1);
    vec_prefetch(&self->heard.rumours);
    vec_prefetch(&self->task.search.asked);
    atlas_prefetch(&self->memory, percept);
}

static bool has_more_to_say(const mind *self) {
    return self->turn.is_waiting || self->unanswered.count > 0;
}

static void think(mind *self, const Wits__Percept *percept, bool has_news) {
    wits_agent *agent = self->agent;
    bool had_more_to_say = has_more_to_say(self);
    if (has_news)
        prefetch(self, percept);
    arena_reset(&self->commons->step_memory);
    if (self->memory.now == 0) {
        read_profile(self);
        inherit(self);
    }
    uint32_t left = self->memory.here;
    atlas_perceive(&self->memory, wits_tick(agent), percept);
    if (self->senses || percept->sensing || needs_exist(self))
        sensorium_perceive(mind_senses(self), wits_tick(agent), percept);
    if (self->memory.here == NONE)
        return;
    hazards_perceive(self, percept, left);
    setbacks_perceive(self, percept);
    for (size_t i = 0; i < percept->n_deeds; i++)
        know_how_watch(mind_skills(self), &self->memory, percept->deeds[i]);
    talk_listen(self, percept);
    if (self->senses && mind_temperament(self)->warns)
        talk_warn(self);
    if (!has_news && wits_tick(agent) != self->alarm && has_more_to_say(self) == had_more_to_say)
        return;
    self->wake_by = 0;
    self->has_seen_news =
        percept->entered || percept->outcome ||
        percept->n_things + percept->n_gone + percept->n_messages + percept->n_deeds > 0 ||
        percept->company || percept->own || percept->here || percept->beyond;
    self->has_only_met_people = shows_only_people(percept);
    review_memory(self);
    questions_answer(self, percept);
    service_hear(self, percept);
    if (percept->joined) {
        lesson_abandon(self);
        self->doing.state = DEED_NONE;
    }
    if (percept->outcome) {
        mind_take_outcome(self, percept->outcome);
        way_take_outcome(self, percept->outcome);
    }
    if (wits_profile(agent)->shares)
        talk_share(self);
    if (self->skills && wits_profile(self->agent)->teaches)
        skills_pass_on(self);
    intentions_pursue(self, percept);
    if (self->doing.state != DEED_UNDER_WAY)
        self->doing.state = DEED_NONE;
    self->turn.voices = 0;
    if (self->turn.due <= wits_tick(agent))
        turn_end(&self->turn);
    if (self->has_finished && (had_more_to_say || has_more_to_say(self)))
        wits_set_finished(agent, !has_more_to_say(self));
    uint64_t alarm = next_alarm(self);
    if (alarm && alarm != self->alarm)
        wits_wake_at(agent, alarm);
    self->alarm = alarm;
}

/* Time alone changes nothing in it. */
static bool is_at_ease(const mind *self, uint64_t tick) {
    return self->memory.now > 0 && tick != self->alarm && !self->senses &&
           self->way.hazards.count + self->way.setbacks.count == 0;
}

static void step(wits_agent *agent, void *state, const Wits__Percept *percept) {
    mind *self = state;
    uint64_t tick = wits_tick(agent);
    bool has_news = holds_news(self, percept);
    if (has_news || percept->position || percept->sensing || !is_at_ease(self, tick))
        think(self, percept, has_news);
    else
        self->memory.now = tick + 1;
}

static void stop(void *state) {
    mind *self = state;
    lesson_free(self);
    while (self->suspended.count > 0)
        intention_pop(self);
    vec_free(&self->suspended);
    know_how_destroy(self->skills);
    vec_free(&self->skills_told_to);
    vec_each (matches, &self->answered)
        names_free(matches);
    vec_free(&self->answered);
    vec_free(&self->habit_ends);
    dealings_free(&self->work);
    vec_each (each, &self->way.hazards)
        free(each->what);
    vec_free(&self->way.hazards);
    wits__own_theory__free_unpacked(self->revised_theory, NULL);
    sensorium_destroy(self->senses);
    vec_free(&self->warned_up_to);
    turn_end(&self->turn);
    questions_free(self);
    vec_free(&self->errand.by_need);
    for (size_t i = 0; i < wits_profile(self->agent)->n_tasks; i++)
        names_free(&self->records[i].handled);
    free(self->records);
    rulebook_free(&self->rules);
    theory_free(&self->own_rules);
    names_free(&self->offers_settled);
    way_forget(self);
    hearsay_free(&self->heard, &self->memory);
    atlas_free(&self->memory);
    intention_free(&self->task);
    deed_free(&self->doing);
    vec_free(&self->fetched);
    free(self);
}

static void save(wits_agent *agent, const void *state) {
    buffer *bytes = &((const mind *)state)->commons->snapshot;
    bytes->count = 0;
    mind_save(state, bytes);
    wits_save(agent, bytes->items, bytes->count);
}

static void *restore(wits_agent *agent, void *shared, const uint8_t *bytes, size_t size) {
    mind *self = start(agent, shared);
    arena_reset(&self->commons->step_memory);
    error err;
    if (!mind_restore(self, (slice){bytes, size}, &err))
        wits_fail(agent, err.message);

    return self;
}

wits_agent_kind builtin_kind(builtin_commons *commons) {
    return (wits_agent_kind){.shared = commons,
                             .start = start,
                             .step = step,
                             .stop = stop,
                             .save = save,
                             .restore = restore};
}
