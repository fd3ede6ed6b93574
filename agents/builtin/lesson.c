/* What the two sides of a lesson have in common. */
#include "agents/builtin/lesson.h"

#include <assert.h>

#include "common/base/text.h"
#include "common/logic/print.h"

lesson *lesson_begin(mind *self, bool as_instructor, const char *partner,
                     const char *conversation) {
    if (self->ongoing)
        lesson_close(self);
    lesson *ongoing = self->ongoing = memory_new(1, sizeof *ongoing);
    *ongoing = (lesson){.as_instructor = as_instructor, .offered = NONE};
    ongoing->partner = arena_text(&ongoing->memory, partner);
    ongoing->conversation = arena_text(&ongoing->memory, conversation);
    self->task.step_acted = false; /* The lesson's first action cancels the task's. */
    intention_push(self, (intention){FOR_A_LESSON, .began = self->memory.now});
    return ongoing;
}

bool lesson_close(mind *self) {
    assert(self->ongoing);
    lesson *ongoing = self->ongoing;
    intention_pop(self);
    self->doing.state = DEED_NONE;
    theory_free(&ongoing->rules);
    vec_free(&ongoing->things);
    vec_free(&ongoing->claims);
    vec_free(&ongoing->asked);
    arena_free(&ongoing->memory);
    free(ongoing);
    self->ongoing = NULL;
    return false;
}

void lesson_free(mind *self) {
    if (self->ongoing)
        lesson_close(self);
}

bool lesson_move_on(mind *self, lesson *ongoing, lesson_stage *next) {
    ongoing->stage = next;
    ongoing->waits = ongoing->unheard = 0;
    self->doing.state = DEED_NONE;
    return false;
}

Wits__Verdict *verdict_new(mind *self, uint32_t status, const char *reason, const char *detail) {
    Wits__Verdict *verdict = wire_new(&self->commons->step_memory, verdict);
    verdict->status = status;
    verdict->reason = wire_text(reason);
    verdict->detail = wire_text(mind_phrase(self, "%s", detail));
    return verdict;
}

static void add_proof(mind *self, const lesson *ongoing, const proof *example,
                      Wits__LessonReport *report) {
    enum { MOST_STEPS_NOTED = 200 };
    const notebook *notes = &self->memory.notes;
    const symbols *words = &self->commons->words;
    for (size_t i = 0; i < MIN(example->steps.count, MOST_STEPS_NOTED); i++) {
        const proof_step *step = &example->steps.items[i];
        Wits__ProofStep *wire = wire_new(notes->memory, proof_step);
        wire->depth = step->depth;
        wire->proved = literal_text(notes->memory, words, &step->proved);
        if (step->rule != NONE)
            wire->rule = rule_text(notes->memory, words, &ongoing->rules.rules.items[step->rule]);
        wire_append(notes->memory, report, proof, wire);
    }
}

Wits__Note *lesson_report(mind *self, lesson *ongoing, const Wits__Verdict *verdict,
                          const study *proved) {
    const notebook *notes = &self->memory.notes;
    const symbols *words = &self->commons->words;
    cause_list causes = {0};
    notebook_gather(notes, &causes, self->task.note);
    for (size_t i = 0; proved && i < proved->example.steps.count; i++)
        recollection_cite(&proved->recalled, &proved->example.steps.items[i].proved, &causes);
    Wits__Note *note = NOTE(notes, LESSON, REASONED);
    notebook_set_causes(note, causes);
    Wits__LessonReport *report = note->lesson = wire_new(notes->memory, lesson_report);
    report->conversation = arena_text(notes->memory, ongoing->conversation);
    report->as_instructor = ongoing->as_instructor;
    report->partner = arena_text(notes->memory, ongoing->partner);
    if (ongoing->goal.args) {
        report->concept_name = wire_text(symbols_predicate_name(words, ongoing->goal.predicate));
        report->goal = literal_text(notes->memory, words, &ongoing->goal);
    }
    report->status = verdict->status == 1;
    report->reason = wire_text(mind_phrase(self, "%s", verdict->reason));
    report->detail = wire_text(mind_phrase(self, "%s", verdict->detail));
    if (proved)
        add_proof(self, ongoing, &proved->example, report);
    mind_narrate(self, "%s %s %s %s: %s%s%s", ongoing->as_instructor ? "teaches" : "is taught",
                 report->goal, ongoing->as_instructor ? "to" : "by", report->partner,
                 report->reason, *report->detail ? "; " : "", report->detail);
    if (self->task.purpose == FOR_A_LESSON && !wits_profile(self->agent)->is_of_0_1_0)
        self->task.note = note->id; /* What it says next follows from this. */
    return note;
}

Wits__Note *lesson_announce(mind *self, lesson *ongoing) {
    Wits__Note *note = lesson_report(self, ongoing, verdict_new(self, 0, "under way", ""), NULL);
    self->task.note = note->id;
    return note;
}

void lesson_note_hearing(mind *self, const Wits__Message *message, const char *what) {
    Wits__Note *note =
        mind_remark(self, WITS__SOURCE__SOURCE_TOLD, mind_phrase(self, "it hears %s", what));
    notebook_credit(note, message);
    self->task.note = note->id;
}

Wits__Message *lesson_say(mind *self, const lesson *ongoing, Wits__Act act) {
    Wits__Message *message = wits_say(self->agent, ongoing->partner, act);
    message->conversation = arena_text(&self->commons->step_memory, ongoing->conversation);
    notebook_add_cause(&self->memory.notes,
                       mind_explain(self, message, "it is its turn in the lesson"),
                       self->task.note);
    return message;
}

void verdict_attach(Wits__Message *message, Wits__Verdict *verdict) {
    message->content_case = WITS__MESSAGE__CONTENT_VERDICT;
    message->verdict = verdict;
}

bool lesson_wait(mind *self, uint32_t ticks) {
    bool waited = mind_has_just(self, "wait", true);
    if (waited)
        self->doing.state = DEED_NONE;
    else
        mind_act(self, (wits_action){"wait", .ticks = ticks},
                 (motive){.text = mind_phrase(self, "for %s", self->ongoing->partner)});
    return waited;
}

bool lesson_has_audience(const mind *self, const lesson *ongoing) {
    uint32_t person = names_find(&self->memory.person_names, ongoing->partner);
    return person != NONE && self->memory.people.items[person].in_earshot;
}

static uint32_t thing_here(const mind *self, const char *name) {
    uint32_t thing = names_find(&self->memory.thing_names, name);
    return thing != NONE && atlas_place_of(&self->memory, thing) == self->memory.here ? thing
                                                                                      : NONE;
}

/* Looks no further than the lesson's place. A search leaves out hands, so it tries those last. */
static progress find_here(mind *self, const lesson *ongoing, const char *name) {
    motive why = {.text = mind_phrase(self, "to find %s for the lesson", name)};
    if (mind_has_just(self, "inspect", false) && text_equal(self->doing.target, name))
        return give_up(self, "%s is not to be seen in %s", name,
                       atlas_place_name(&self->memory, ongoing->place));
    if (thing_here(self, name) != NONE && !id_list_has(&self->task.refused, thing_here(self, name)))
        return find_named(self, name);
    progress search = mind_look_through(self, ongoing->place, self->task.began, why);
    if (search != DONE)
        return search;
    if (thing_here(self, name) != NONE)
        return DONE;
    return mind_act(self, (wits_action){"inspect", .target = name}, why);
}

progress lesson_attend(mind *self, lesson *ongoing) {
    motive why = {.text = mind_phrase(self, "for the lesson with %s", ongoing->partner)};
    progress state = mind_go_to(self, ongoing->place, why);
    const char *meeting_point =
        ongoing->goal.count > 0 ? symbols_text(&self->commons->words, ongoing->goal.args[0]) : "";
    bool is_a_thing = *meeting_point &&
                      names_find(&self->memory.place_names, meeting_point) == NONE &&
                      names_find(&self->memory.person_names, meeting_point) == NONE &&
                      !text_equal(meeting_point, self->memory.own_name);
    if (state != DONE || !is_a_thing)
        return state;
    if (mind_has_just(self, "go", true) && text_equal(self->doing.target, meeting_point))
        return DONE;
    state = find_here(self, ongoing, meeting_point);
    return state == DONE ? mind_act(self, (wits_action){"go", .target = meeting_point}, why)
                         : state;
}

static progress inspect_here(mind *self, const lesson *ongoing, const char *name) {
    uint32_t thing = thing_here(self, name);
    if (thing != NONE && self->memory.things.items[thing].inspected > self->task.began)
        return DONE;
    progress state = find_here(self, ongoing, name);
    return state == DONE ? mind_act(self, (wits_action){"inspect", .target = name},
                                    (motive){.text = "to observe the example"})
                         : state;
}

progress lesson_observe(mind *self, lesson *ongoing, study *out) {
    if (self->doing.state == DEED_UNDER_WAY)
        return WORKING;
    for (; ongoing->things_handled < ongoing->things.count; ongoing->things_handled++) {
        progress state =
            inspect_here(self, ongoing, ongoing->things.items[ongoing->things_handled]);
        if (state != DONE)
            return state;
    }
    for (;;) {
        study_example(out, &(study_request){&self->memory, &self->commons->words, self->task.began,
                                            &ongoing->rules, &ongoing->goal, ongoing->claims.items,
                                            ongoing->claims.count, &self->task.refused});
        if (out->outcome != STUDY_INSPECT && out->outcome != STUDY_SURVEY)
            return DONE;
        uint32_t thing = out->outcome == STUDY_INSPECT ? out->thing : NONE;
        study_free(out);
        if (thing == NONE)
            return mind_look_through(self, self->memory.here, self->task.began,
                                     (motive){.text = "to see all that the example turns on"});
        if (inspect_here(self, ongoing, atlas_thing_name(&self->memory, thing)) == WORKING)
            return WORKING;
        id_list_add(&self->task.refused, thing);
    }
}

bool lesson_continue(mind *self) {
    while (self->ongoing && !self->ongoing->stage(self, self->ongoing))
        continue;
    return self->ongoing != NULL;
}

const char *const builtin_reasons[] = {"under way",
                                       ENDED_LEARNED,
                                       ENDED_KNOWN,
                                       ENDED_BUSY,
                                       ENDED_UNHEARD,
                                       ENDED_NOT_IN_VIEW,
                                       ENDED_GAP,
                                       ENDED_WRONG_EXAMPLE,
                                       ENDED_UNSURE,
                                       ENDED_BAD_THEORY,
                                       ENDED_OUTDATED,
                                       ENDED_TOO_COSTLY,
                                       ENDED_INSTRUCTOR_LEFT,
                                       ENDED_LEARNER_LEFT,
                                       FORGOTTEN_AS_COVERED,
                                       FORGOTTEN_AS_CORRECTED,
                                       NULL};
