/* The parts of a mind that every layer uses, and their ends. */
#include "agents/builtin/mind.h"

const Wits__Temperament *mind_temperament(const mind *self) {
    static const Wits__Temperament plain = WITS__TEMPERAMENT__INIT;
    const Wits__Temperament *given = wits_profile(self->agent)->temperament;
    return given ? given : &plain;
}

sensorium *mind_senses(mind *self) {
    if (!self->senses)
        self->senses = sensorium_new(mind_temperament(self), self->memory.notes,
                                     !commonsense_is_dated(self->commons->sense));
    return self->senses;
}

know_how *mind_skills(mind *self) {
    if (!self->skills)
        self->skills =
            know_how_new(wits_profile(self->agent), self->memory.notes, self->rules.common_sense);
    return self->skills;
}

void text_replace(char **owned, const char *text) {
    char *copy = text ? memory_copy_text(text) : NULL;
    free(*owned);
    *owned = copy;
}

void owned_texts_clear(owned_texts *self) {
    vec_each (text, self)
        free(*text);
    vec_free(self);
}

void looks_replace(owned_looks *self, look_list others) {
    vec_each (each, self)
        free((char *)each->name);
    vec_free(self);
    vec_each (each, &others)
        vec_push(self, (look){each->how, memory_copy_text(each->name)});
}

void deed_free(deed *self) {
    free(self->verb);
    free(self->target);
    free(self->other);
    free(self->clears_way_to);
}

static void goal_state_free(goal_state *self) {
    owned_texts_clear(&self->plan);
    looks_replace(&self->to_check, (look_list){0});
    looks_replace(&self->relied_on, (look_list){0});
    names_free(&self->steps_taken);
    vec_free(&self->times_taken);
    vec_free(&self->shunned);
    vec_free(&self->asked);
    owned_texts_clear(&self->gist);
    free(self->seeking);
    free(self->step_key);
    looks_replace(&self->changes, (look_list){0});
    free(self->obstacle);
    free(self->lack);
}

static void request_state_free(request_state *self) {
    free(self->conversation);
    free(self->worker);
    names_free(&self->bidders);
    names_free(&self->failed);
}

void hunt_reset(hunt *self) {
    vec_free(&self->visited);
    vec_free(&self->asked);
    vec_free(&self->shortlisted.leads);
    *self = (hunt){0};
}

void agenda_free(agenda *self) {
    vec_each (each, &self->of_things)
        vec_free(&each->premises);
    vec_each (each, &self->of_places)
        vec_free(&each->premises);
    vec_free(&self->of_things);
    vec_free(&self->of_places);
    vec_free(&self->links);
    *self = (agenda){0};
}

void job_state_free(job_state *self) {
    arena_free(&self->memory);
    free(self->match);
    agenda_free(&self->verdicts);
}

void intention_free(intention *self) {
    hunt_reset(&self->search);
    if (self->job)
        job_state_free(self->job);
    vec_free(&self->refused);
    vec_free(&self->used_up);
    if (self->goal)
        goal_state_free(self->goal);
    if (self->request)
        request_state_free(self->request);
    free(self->job);
    free(self->goal);
    free(self->request);
    names_free(&self->record.handled);
    wits__task__free_unpacked(self->own_copy, NULL);
    wits__message__free_unpacked(self->order, NULL);
    deed_free(&self->ended);
    free(self->last_alarm);
    free(self->account);
    *self = (intention){0};
}

job_state *job_of(intention *self) {
    return self->job ? self->job : (self->job = memory_new(1, sizeof *self->job));
}

const job_state *job_so_far(const intention *self) {
    static const job_state not_begun;
    return self->job ? self->job : &not_begun;
}

goal_state *goal_of(intention *self) {
    return self->goal ? self->goal : (self->goal = memory_new(1, sizeof *self->goal));
}

const goal_state *goal_so_far(const intention *self) {
    static const goal_state not_begun;
    return self->goal ? self->goal : &not_begun;
}

request_state *request_of(intention *self) {
    return self->request ? self->request : (self->request = memory_new(1, sizeof *self->request));
}

const request_state *request_so_far(const intention *self) {
    static const request_state not_begun;
    return self->request ? self->request : &not_begun;
}

error *account_of(intention *self) {
    return self->account ? self->account : (self->account = memory_new(1, sizeof *self->account));
}

const char *account_so_far(const intention *self) {
    return self->account ? self->account->message : "";
}

void intention_forget_account(intention *self) {
    if (self->account)
        *self->account->message = '\0';
}

void intention_push(mind *self, intention next) {
    vec_push(&self->suspended, self->task);
    self->task = next;
    self->task.given = next.own_copy ? next.own_copy : next.given;
}

void intention_pop(mind *self) {
    intention_free(&self->task);
    self->task = self->suspended.items[--self->suspended.count];
    if (self->suspended.count == 0) /* Most agents seldom have two. */
        vec_free(&self->suspended);
}

intention *intention_at(const mind *self, size_t depth) {
    if (depth == 0)
        return (intention *)&self->task;
    return depth <= self->suspended.count ? &self->suspended.items[self->suspended.count - depth]
                                          : NULL;
}

intention *intention_whole(const mind *self) {
    size_t depth = 0;
    while (intention_at(self, depth)->is_part)
        depth++;
    return intention_at(self, depth);
}

task_record *intention_record(const mind *self) {
    return self->task.own_copy ? (task_record *)&self->task.record
                               : &self->records[self->task.index];
}

void mind_wake_by(mind *self, uint64_t tick) {
    if (tick > wits_tick(self->agent) && (!self->wake_by || tick < self->wake_by))
        self->wake_by = tick;
}

void mind_stop(mind *self) {
    self->must_stop |= self->doing.state == DEED_UNDER_WAY;
    self->doing.state = DEED_NONE;
}

uint32_t task_concept(mind *self, const Wits__Task *task, size_t index) {
    return symbols_predicate_named(&self->commons->words, task->concepts[index]->name,
                                   task->concepts[index]->arity);
}

void tasks_reconsider(mind *self, uint32_t first_new_rule) {
    const Wits__Profile *profile = wits_profile(self->agent);
    for (size_t index = 0; index < profile->n_tasks; index++) {
        const Wits__Task *task = profile->tasks[index];
        bool may_go_again =
            self->records[index].status == TASK_PUT_OFF || task->kind_case == WITS__TASK__KIND_JOB;
        for (size_t i = 0; may_go_again && i < task->n_concepts; i++) {
            vec_each (known, &self->rules.rules) {
                if (known->serial >= first_new_rule &&
                    known->goal.predicate == task_concept(self, task, i))
                    self->records[index].status = TASK_PENDING;
            }
        }
    }
}
