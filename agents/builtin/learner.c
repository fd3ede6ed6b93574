/* The learner's side of a lesson. It learns only what it has proved from its own perception. */
#include "agents/builtin/lesson.h"
#include "common/base/text.h"
#include "common/logic/encoding.h"

enum { MAX_QUESTIONS = 3, MOST_GOALS_REPORTED = 20 };
/* In ticks, and in waits of that length. */
enum {
    WAIT_TICKS = 10,
    WAITS_FOR_ABSENT_INSTRUCTOR = 10,
    WAITS_FOR_SILENT_INSTRUCTOR = 50,
    LINGER_TICKS = 4
};

static lesson_stage come, await_lesson, study_lesson, come_back, await_reply, linger;
lesson_stage *const learner_stages[] = {come,        await_lesson, study_lesson, come_back,
                                        await_reply, linger,       NULL};

/* What the learner has to say waits until it is back where the instructor is. */
static bool prepare_to_say(mind *self, lesson *ongoing, const Wits__Message *message) {
    ongoing->to_say = wire_copy(&ongoing->memory, &message->base);
    return lesson_move_on(self, ongoing, come_back);
}

static bool end_with(mind *self, lesson *ongoing, Wits__Verdict *verdict, Wits__Act act) {
    Wits__Message *message = wire_new(&self->commons->step_memory, message);
    message->act = act;
    verdict_attach(message, verdict);
    return prepare_to_say(self, ongoing, message);
}

static bool fail_with(mind *self, lesson *ongoing, Wits__Verdict *verdict, Wits__Act act) {
    lesson_report(self, ongoing, verdict, NULL);
    ongoing->is_over = true;
    return end_with(self, ongoing, verdict, act);
}

static bool miss_example(mind *self, lesson *ongoing) {
    return fail_with(self, ongoing,
                     verdict_new(self, 0, ENDED_NOT_IN_VIEW, account_so_far(&self->task)),
                     WITS__ACT__ACT_FAILURE);
}

static bool give_up_waiting(mind *self, lesson *ongoing, const char *detail) {
    lesson_report(self, ongoing, verdict_new(self, 0, ENDED_INSTRUCTOR_LEFT, detail), NULL);
    ongoing->is_over = true;
    return lesson_move_on(self, ongoing, linger);
}

static bool refuse_theory(mind *self, lesson *ongoing, const logic_fault *fault) {
    const char *detail = mind_phrase(self, "%s, in rule %u: %s", fault_kind_name(fault->kind),
                                     fault->line, fault->cause.message);
    return fail_with(self, ongoing, verdict_new(self, 0, ENDED_BAD_THEORY, detail),
                     WITS__ACT__ACT_REFUSE);
}

static bool come(mind *self, lesson *ongoing) {
    progress state = lesson_attend(self, ongoing);
    if (state == WORKING)
        return true;
    if (state == GAVE_UP)
        return miss_example(self, ongoing);
    lesson_say(self, ongoing, WITS__ACT__ACT_INFORM);
    return lesson_move_on(self, ongoing, await_lesson);
}

static bool await_lesson(mind *self, lesson *ongoing) {
    if (!lesson_wait(self, mind_patience(self, WAIT_TICKS)))
        return true;
    if (ongoing->unheard >= WAITS_FOR_ABSENT_INSTRUCTOR ||
        ++ongoing->waits >= WAITS_FOR_SILENT_INSTRUCTOR)
        return give_up_waiting(self, ongoing, "no explanation came");
    if (ongoing->unheard > 0 || !lesson_has_audience(self, ongoing))
        lesson_say(self, ongoing, WITS__ACT__ACT_INFORM);
    return false;
}

static Wits__FailedGoal *failed_goal_to_wire(mind *self, const failed_goal *failed) {
    Wits__FailedGoal *wire = wire_new(&self->commons->step_memory, failed_goal);
    wire->obstacle = failed->obstacle;
    wire->goal = literal_to_wire(&self->commons->step_memory, &self->commons->words, &failed->goal);
    return wire;
}

/* The gaps that it has not asked about yet, or NULL. */
static Wits__Question *new_question(mind *self, lesson *ongoing, const diagnosis *why) {
    Wits__Question *question = wire_new(&self->commons->step_memory, question);
    vec_each (failed, &why->failed) {
        if (failed->obstacle == WITS__OBSTACLE__OBSTACLE_GAP &&
            question->n_gaps < MOST_GOALS_REPORTED &&
            id_list_add(&ongoing->asked, failed->goal.predicate))
            wire_append(&self->commons->step_memory, question, gaps,
                        failed_goal_to_wire(self, failed));
    }
    return question->n_gaps > 0 ? question : NULL;
}

static bool report_obstacles(mind *self, lesson *ongoing, const study *attempt) {
    Wits__Verdict *verdict = verdict_new(
        self, 0, attempt->outcome == STUDY_UNSURE ? ENDED_UNSURE : ENDED_WRONG_EXAMPLE, "");
    for (size_t i = 0; i < MIN(attempt->why.failed.count, MOST_GOALS_REPORTED); i++) {
        const failed_goal *failed = &attempt->why.failed.items[i];
        if (failed->obstacle == WITS__OBSTACLE__OBSTACLE_GAP)
            verdict->reason = wire_text(ENDED_GAP);
        verdict->detail =
            wire_text(mind_phrase(self, "%s%s%s", verdict->detail, i ? "; " : "", failed->text));
        wire_append(&self->commons->step_memory, verdict, failed,
                    failed_goal_to_wire(self, failed));
    }
    return fail_with(self, ongoing, verdict,
                     text_equal(verdict->reason, ENDED_WRONG_EXAMPLE) ? WITS__ACT__ACT_REFUSE
                                                                      : WITS__ACT__ACT_FAILURE);
}

static bool learn(mind *self, lesson *ongoing, study *proved) {
    bool is_new = !rulebook_covers(&self->rules, &proved->lesson, ongoing->origin);
    Wits__Verdict *verdict = verdict_new(self, 1, is_new ? ENDED_LEARNED : ENDED_KNOWN, "");
    uint64_t note = lesson_report(self, ongoing, verdict, proved)->id;
    uint32_t first_new_rule = self->rules.serials;
    rulebook_learn(&self->rules, proved,
                   &(lesson_source){&ongoing->rules, ongoing->origin, ongoing->partner, note});
    tasks_reconsider(self, first_new_rule);
    ongoing->is_over = true;
    return end_with(self, ongoing, verdict, WITS__ACT__ACT_AGREE);
}

static bool conclude(mind *self, lesson *ongoing, study *attempt) {
    if (attempt->outcome == STUDY_UNFIT || attempt->outcome == STUDY_TOO_COSTLY) {
        const char *reason = attempt->outcome == STUDY_UNFIT ? ENDED_BAD_THEORY : ENDED_TOO_COSTLY;
        return fail_with(self, ongoing, verdict_new(self, 0, reason, attempt->fault.message),
                         WITS__ACT__ACT_REFUSE);
    }
    Wits__Question *question = new_question(self, ongoing, &attempt->why);
    if (!question && attempt->outcome == STUDY_PROVED)
        return learn(self, ongoing, attempt);
    if (!question || ongoing->rounds++ == MAX_QUESTIONS)
        return report_obstacles(self, ongoing, attempt);
    Wits__Message *message = wire_new(&self->commons->step_memory, message);
    message->act = WITS__ACT__ACT_QUERY;
    message->content_case = WITS__MESSAGE__CONTENT_QUESTION;
    message->question = question;
    return prepare_to_say(self, ongoing, message);
}

static bool study_lesson(mind *self, lesson *ongoing) {
    study attempt;
    progress state = lesson_observe(self, ongoing, &attempt);
    if (state == WORKING)
        return true;
    if (state == GAVE_UP)
        return miss_example(self, ongoing);
    conclude(self, ongoing, &attempt);
    study_free(&attempt);
    return false;
}

static bool come_back(mind *self, lesson *ongoing) {
    if (!lesson_has_audience(self, ongoing) && ongoing->things_handled > 0 &&
        lesson_attend(self, ongoing) == WORKING)
        return true;
    const Wits__Message *prepared = wire_copy(&self->commons->step_memory, &ongoing->to_say->base);
    Wits__Message *message = lesson_say(self, ongoing, prepared->act);
    message->content_case = prepared->content_case;
    if (ongoing->is_over)
        message->verdict = prepared->verdict;
    else
        message->question = prepared->question;
    return lesson_move_on(self, ongoing, ongoing->is_over ? linger : await_reply);
}

static bool await_reply(mind *self, lesson *ongoing) {
    return !lesson_wait(self, mind_patience(self, WAIT_TICKS)) ||
           give_up_waiting(self, ongoing, "no reply came");
}

/* A slow instructor may have another lesson, but nobody waits long on the chance. */
static bool linger(mind *self, lesson *ongoing) {
    enum { LONGEST_TICKS = 60 };
    (void)ongoing;
    return !lesson_wait(self, MIN(mind_patience(self, LINGER_TICKS), LONGEST_TICKS)) ||
           lesson_close(self);
}

static bool read_example(mind *self, lesson *ongoing, const Wits__Lesson *told, error *err) {
    symbols *words = &self->commons->words;
    literal goal;
    if (!fact_from_wire(&goal, &ongoing->memory, words, told->goal, err))
        return false;
    ongoing->goal = goal;
    for (size_t i = 0; i < told->n_things; i++)
        vec_push(&ongoing->things, arena_text(&ongoing->memory, told->things[i]));
    for (size_t i = 0; i < told->n_example; i++) {
        literal claim;
        if (!fact_from_wire(&claim, &ongoing->memory, words, told->example[i], err))
            return false;
        vec_push(&ongoing->claims, claim);
    }
    return true;
}

static bool is_outdated(const mind *self, const Wits__Origin *origin) {
    return origin && origin->version < rulebook_version(&self->rules, origin->theory);
}

static void take_lesson(mind *self, lesson *ongoing, const Wits__Lesson *told) {
    logic_fault fault = {.kind = FAULT_SYNTAX};
    ongoing->origin = told->origin ? wire_copy(&ongoing->memory, &told->origin->base)
                                   : wire_new(&ongoing->memory, origin);
    if (!*ongoing->origin->instructor)
        ongoing->origin->instructor = wire_text(ongoing->partner);
    if (!*ongoing->origin->theory)
        ongoing->origin->theory = ongoing->origin->instructor;
    ongoing->origin->hops++;
    if (!read_example(self, ongoing, told, &fault.cause))
        fail_with(self, ongoing, verdict_new(self, 0, ENDED_BAD_THEORY, fault.cause.message),
                  WITS__ACT__ACT_REFUSE);
    else if (!theory_from_wire(&ongoing->rules, &self->commons->words, told->theory, &fault))
        refuse_theory(self, ongoing, &fault);
    else if (is_outdated(self, ongoing->origin))
        fail_with(self, ongoing, verdict_new(self, 0, ENDED_OUTDATED, ""), WITS__ACT__ACT_REFUSE);
    else
        lesson_move_on(self, ongoing, study_lesson);
}

void learner_hears(mind *self, lesson *ongoing, const Wits__Message *message) {
    logic_fault fault;
    if (message->content_case == WITS__MESSAGE__CONTENT_LESSON && !ongoing->origin) {
        lesson_note_hearing(self, message, "the explanation");
        take_lesson(self, ongoing, message->lesson);
    } else if (message->content_case == WITS__MESSAGE__CONTENT_REPLY &&
               ongoing->stage == await_reply) {
        lesson_note_hearing(self, message, "the reply to its question");
        if (theory_from_wire(&ongoing->rules, &self->commons->words, message->reply->theory,
                             &fault))
            lesson_move_on(self, ongoing, study_lesson);
        else
            refuse_theory(self, ongoing, &fault);
    } else if (message->content_case == WITS__MESSAGE__CONTENT_VERDICT) {
        lesson_note_hearing(self, message, "that the lesson is off");
        lesson_report(self, ongoing,
                      verdict_new(self, 0, message->verdict->reason, message->verdict->detail),
                      NULL);
        ongoing->is_over = true;
        lesson_move_on(self, ongoing, linger);
    }
}

void learner_was_not_heard(mind *self, lesson *ongoing) {
    if (ongoing->stage == await_reply)
        give_up_waiting(self, ongoing, "its question was not heard");
    else
        ongoing->unheard++;
}

/* NULL if the learner will come. */
static Wits__Verdict *objection_to(mind *self, const Wits__Message *message) {
    const Wits__Invitation *invitation =
        message->content_case == WITS__MESSAGE__CONTENT_INVITATION ? message->invitation : NULL;
    const known_rule *known = invitation ? rulebook_find(&self->rules, invitation->rule) : NULL;
    if (message->channel != WITS__CHANNEL__CHANNEL_SPEECH)
        return verdict_new(self, 0, ENDED_UNHEARD, "a lesson is given by speech");
    if (known && invitation->origin &&
        text_equal(known->origin->theory, invitation->origin->theory) &&
        known->origin->version >= invitation->origin->version)
        return verdict_new(self, 1, ENDED_KNOWN, "");
    if (invitation && is_outdated(self, invitation->origin))
        return verdict_new(self, 0, ENDED_OUTDATED, "");
    bool is_busy =
        self->ongoing ? self->ongoing->stage != linger : self->task.purpose > FOR_A_LESSON;
    return is_busy ? verdict_new(self, 0, ENDED_BUSY, "") : NULL;
}

void learner_hears_of_lesson(mind *self, const Wits__Message *message) {
    Wits__Verdict *objection = objection_to(self, message);
    if (objection) {
        Wits__Message *reply =
            (message->channel == WITS__CHANNEL__CHANNEL_MAIL ? wits_mail : wits_say)(
                self->agent, message->sender, WITS__ACT__ACT_REFUSE);
        reply->conversation = message->conversation;
        verdict_attach(reply, objection);
        uint64_t heard = mind_note_hearing(self, message, "of a lesson");
        const char *reason = mind_phrase(self, "it declines: %s", objection->reason);
        notebook_add_cause(&self->memory.notes, mind_explain(self, reply, reason), heard);
        return;
    }
    bool is_invitation = message->content_case == WITS__MESSAGE__CONTENT_INVITATION;
    lesson *ongoing = lesson_begin(self, false, message->sender, message->conversation);
    ongoing->place = is_invitation && *message->invitation->place
                         ? atlas_place(&self->memory, message->invitation->place)
                         : self->memory.here;
    error fault;
    literal goal;
    bool has_goal =
        fact_from_wire(&goal, &ongoing->memory, &self->commons->words,
                       is_invitation ? message->invitation->goal : message->lesson->goal, &fault);
    if (has_goal)
        ongoing->goal = goal;
    notebook_credit(lesson_announce(self, ongoing), message);
    if (!has_goal) {
        fail_with(self, ongoing, verdict_new(self, 0, ENDED_BAD_THEORY, fault.message),
                  WITS__ACT__ACT_REFUSE);
    } else if (is_invitation) {
        lesson_say(self, ongoing, WITS__ACT__ACT_AGREE);
        lesson_move_on(self, ongoing, come);
    } else {
        take_lesson(self, ongoing, message->lesson);
    }
}
