/* The parts of a mind that every layer uses, and their ends. */
#include "agents/builtin/mind.h"

const Wits__Temperament *mind_temperament(const mind *self) {
    static const Wits__Temperament plain = WITS__TEMPERAMENT__INIT;
    const Wits__Temperament *given = wits_profile(self->agent)->temperament;
    return given ? given : &plain;
}

sensorium *mind_senses(mind *self) {
    if (!self->senses)
        self->senses = sensorium_new(mind_temperament(self), self->memory.notes);
    return self->senses;
}

void hunt_reset(hunt *self) {
    vec_free(&self->visited);
    vec_free(&self->asked);
    vec_free(&self->shortlisted.leads);
    *self = (hunt){0};
}

void way_forget(mind *self) {
    vec_each (place, &self->way.barred)
        self->memory.places.items[*place].unreachable = false;
    self->memory.edition += self->way.barred.count;
    vec_free(&self->way.barred);
    free(self->way.reason);
    self->way = (hindrance){0};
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

void task_state_free(task_state *self) {
    hunt_reset(&self->search);
    job_state_free(&self->job);
    vec_free(&self->refused);
    vec_free(&self->used_up);
    *self = (task_state){0};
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
