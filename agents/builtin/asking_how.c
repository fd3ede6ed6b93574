/* Asking how to do something. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"

enum { MOST_VERBS_NAMED = 100, TICKS_TO_HEAR_BACK = 2 };

static void put_question(mind *self, const Wits__Goal *goal, const char *lack) {
    arena *memory = &self->commons->step_memory;
    Wits__Message *message = wits_say(self->agent, NULL, WITS__ACT__ACT_QUERY);
    message->conversation = arena_format(memory, "%s/how %llu", wits_name(self->agent),
                                         (unsigned long long)message->id);
    message->content_case = WITS__MESSAGE__CONTENT_HOW;
    Wits__How *how = message->how = wire_new(memory, how);
    how->goal = arena_text(memory, mind_personalise(self, goal->query));
    how->rules = arena_text(memory, goal->rules);
    how->lack = arena_text(memory, lack);
    vec_each (known, &mind_skills(self)->skills)
        if (known->skill && known->skill->successes == 0 && how->n_known < MOST_VERBS_NAMED)
            wire_append(memory, how, known, arena_text(memory, known->skill->verb));
    mind_remark(self, WITS__SOURCE__SOURCE_REASONED,
                mind_phrase(self, "it knows no way to %s", lack))
        ->message_id = message->id;
    self->answer_due = wits_tick(self->agent) + mind_patience(self, TICKS_FOR_AN_ANSWER);
}

/* What it has learned meanwhile may have raised another question. */
static void review_question(mind *self, const char *lack) {
    goal_state *state = goal_of(&self->task);
    uint32_t revision = mind_skills(self)->revision;

    if (!state->lack || (revision != state->skills_revision && !strstr(state->lack, lack))) {
        state->asked.count = 0;
        text_replace(&state->lack, lack);
    }
    state->skills_revision = revision;
}

static uint32_t next_to_ask(const mind *self, bool anywhere) {
    const atlas *memory = &self->memory;
    vec_each (person, &memory->company)
        if (!id_list_has(&goal_so_far(&self->task)->asked, *person))
            return *person;
    for (uint32_t person = 0; anywhere && person < memory->people.count; person++)
        if (memory->people.items[person].place != NONE &&
            !id_list_has(&goal_so_far(&self->task)->asked, person))
            return person;
    return NONE;
}

progress goal_ask_how(mind *self, const Wits__Goal *goal, const char *lack, bool anywhere) {
    const atlas *memory = &self->memory;
    goal_state *state = goal_of(&self->task);
    if (!wits_profile(self->agent)->asks || !wits_profile(self->agent)->lacks_skills)
        return DONE;
    review_question(self, lack);
    bool has_new_ear = false;
    vec_each (person, &memory->company)
        has_new_ear |=
            memory->people.items[*person].in_earshot && !id_list_has(&state->asked, *person);
    if (has_new_ear && !turn_is_mine(self))
        return mind_pause(self, self->turn.due, (motive){0});
    vec_each (person, &memory->company)
        if (memory->people.items[*person].in_earshot)
            id_list_add(&state->asked, *person);
    if (has_new_ear) {
        put_question(self, goal, lack);
        state->listens_until = wits_tick(self->agent) + mind_patience(self, TICKS_TO_HEAR_BACK);
    }
    if (state->listens_until > wits_tick(self->agent))
        return mind_pause(self, state->listens_until, (motive){0});
    for (uint32_t person; (person = next_to_ask(self, anywhere)) != NONE;) {
        if (find_person(self, names_text(&memory->person_names, person), true) == WORKING)
            return WORKING;
        id_list_add(&state->asked, person);
        self->task.search.visited.count = self->task.search.sweeps = 0;
    }
    return DONE;
}
