/* The learner's side of a lesson. It learns only what it has proved from its own perception. */
#include "agents/builtin/lesson.h"
#include "common/logic/encoding.h"
#include "common/text.h"

enum { MAX_QUESTIONS = 3, MOST_GOALS_REPORTED = 20 };
/* In ticks, and in waits of that length. */
enum {
    WAIT_TICKS = 10,
    WAITS_FOR_ABSENT_INSTRUCTOR = 10,
    WAITS_FOR_SILENT_INSTRUCTOR = 50,
    LINGER_TICKS = 4
};

static lesson_stage come, await_lesson, study_lesson, come_back, await_reply, linger;

/* What the learner has to say waits until it is back where the instructor is. */
static bool prepare_to_say(mind *self, lesson *class, const Wits__Message *message) {
    class->to_say = wire_copy(&class->memory, &message->base);
    return lesson_move_on(self, class, come_back);
}

static bool end_with(mind *self, lesson *class, Wits__Verdict *verdict, Wits__Act act) {
    Wits__Message *message = wire_new(&self->commons->step_memory, message);
    message->act = act;
    give_verdict(message, verdict);
    return prepare_to_say(self, class, message);
}

static bool fail_with(mind *self, lesson *class, Wits__Verdict *verdict, Wits__Act act) {
    lesson_report(self, class, verdict, NULL);
    class->is_over = true;
    return end_with(self, class, verdict, act);
}

static bool give_up_waiting(mind *self, lesson *class, const char *detail) {
    lesson_report(self, class, new_verdict(self, 0, ENDED_INSTRUCTOR_LEFT, detail), NULL);
    class->is_over = true;
    return lesson_move_on(self, class, linger);
}

static bool refuse_theory(mind *self, lesson *class, const logic_fault *fault) {
    const char *detail = phrase(self, "%s, in rule %u: %s", fault_kind_name(fault->kind),
                                fault->line, fault->cause.message);
    return fail_with(self, class, new_verdict(self, 0, ENDED_BAD_THEORY, detail),
                     WITS__ACT__ACT_REFUSE);
}

static bool come(mind *self, lesson *class) {
    progress state = attend(self, class);
    if (state == WORKING)
        return true;
    if (state == GAVE_UP)
        return fail_with(self, class,
                         new_verdict(self, 0, ENDED_NOT_IN_VIEW, self->task.account.message),
                         WITS__ACT__ACT_FAILURE);
    lesson_say(self, class, WITS__ACT__ACT_INFORM);
    return lesson_move_on(self, class, await_lesson);
}

static bool await_lesson(mind *self, lesson *class) {
    if (!has_waited(self, WAIT_TICKS))
        return true;
    if (class->unheard >= WAITS_FOR_ABSENT_INSTRUCTOR ||
        ++class->waits >= WAITS_FOR_SILENT_INSTRUCTOR)
        return give_up_waiting(self, class, "no explanation came");
    if (class->unheard > 0 || !partner_is_in_earshot(self, class))
        lesson_say(self, class, WITS__ACT__ACT_INFORM);
    return false;
}

static Wits__FailedGoal *failed_goal_to_wire(mind *self, const failed_goal *failed) {
    Wits__FailedGoal *wire = wire_new(&self->commons->step_memory, failed_goal);
    wire->obstacle = failed->obstacle;
    wire->goal = literal_to_wire(&self->commons->step_memory, &self->commons->words, &failed->goal);
    return wire;
}

/* The gaps that it has not asked about yet, or NULL. */
static Wits__Question *new_question(mind *self, lesson *class, const diagnosis *why) {
    Wits__Question *question = wire_new(&self->commons->step_memory, question);
    vec_each (failed, &why->failed) {
        if (failed->obstacle == WITS__OBSTACLE__OBSTACLE_GAP &&
            question->n_gaps < MOST_GOALS_REPORTED &&
            id_list_add(&class->asked, failed->goal.predicate))
            wire_append(&self->commons->step_memory, question, gaps,
                        failed_goal_to_wire(self, failed));
    }
    return question->n_gaps > 0 ? question : NULL;
}

static bool report_obstacles(mind *self, lesson *class, const study *attempt) {
    Wits__Verdict *verdict = new_verdict(
        self, 0, attempt->outcome == STUDY_UNSURE ? ENDED_UNSURE : ENDED_WRONG_EXAMPLE, "");
    for (size_t i = 0; i < MIN(attempt->why.failed.count, MOST_GOALS_REPORTED); i++) {
        const failed_goal *failed = &attempt->why.failed.items[i];
        if (failed->obstacle == WITS__OBSTACLE__OBSTACLE_GAP)
            verdict->reason = wire_text(ENDED_GAP);
        verdict->detail =
            wire_text(phrase(self, "%s%s%s", verdict->detail, i ? "; " : "", failed->text));
        wire_append(&self->commons->step_memory, verdict, failed,
                    failed_goal_to_wire(self, failed));
    }
    return fail_with(self, class, verdict,
                     text_equal(verdict->reason, ENDED_WRONG_EXAMPLE) ? WITS__ACT__ACT_REFUSE
                                                                      : WITS__ACT__ACT_FAILURE);
}

static bool learn(mind *self, lesson *class, study *proved) {
    bool is_new = !rulebook_covers(&self->rules, &proved->lesson, class->origin);
    Wits__Verdict *verdict = new_verdict(self, 1, is_new ? ENDED_LEARNED : ENDED_KNOWN, "");
    uint64_t note = lesson_report(self, class, verdict, &proved->example);
    uint32_t first_new_rule = self->rules.serials;
    rulebook_learn(&self->rules, proved,
                   &(lesson_source){&class->rules, class->origin, class->partner, note});
    reconsider_tasks(self, first_new_rule);
    class->is_over = true;
    return end_with(self, class, verdict, WITS__ACT__ACT_AGREE);
}

static bool conclude(mind *self, lesson *class, study *attempt) {
    if (attempt->outcome == STUDY_UNFIT || attempt->outcome == STUDY_TOO_COSTLY) {
        const char *reason = attempt->outcome == STUDY_UNFIT ? ENDED_BAD_THEORY : ENDED_TOO_COSTLY;
        return fail_with(self, class, new_verdict(self, 0, reason, attempt->fault.message),
                         WITS__ACT__ACT_REFUSE);
    }
    Wits__Question *question = new_question(self, class, &attempt->why);
    if (!question && attempt->outcome == STUDY_PROVED)
        return learn(self, class, attempt);
    if (!question || class->rounds++ == MAX_QUESTIONS)
        return report_obstacles(self, class, attempt);
    Wits__Message *message = wire_new(&self->commons->step_memory, message);
    message->act = WITS__ACT__ACT_QUERY;
    message->content_case = WITS__MESSAGE__CONTENT_QUESTION;
    message->question = question;
    return prepare_to_say(self, class, message);
}

static bool study_lesson(mind *self, lesson *class) {
    study attempt;
    progress state = observe(self, class, &attempt);
    if (state == WORKING)
        return true;
    if (state == GAVE_UP)
        return fail_with(self, class,
                         new_verdict(self, 0, ENDED_NOT_IN_VIEW, self->task.account.message),
                         WITS__ACT__ACT_FAILURE);
    conclude(self, class, &attempt);
    study_free(&attempt);
    return false;
}

static bool come_back(mind *self, lesson *class) {
    if (!partner_is_in_earshot(self, class) && class->things_handled > 0 &&
        attend(self, class) == WORKING)
        return true;
    const Wits__Message *prepared = wire_copy(&self->commons->step_memory, &class->to_say->base);
    Wits__Message *message = lesson_say(self, class, prepared->act);
    message->content_case = prepared->content_case;
    if (class->is_over)
        message->verdict = prepared->verdict;
    else
        message->question = prepared->question;
    return lesson_move_on(self, class, class->is_over ? linger : await_reply);
}

static bool await_reply(mind *self, lesson *class) {
    return !has_waited(self, WAIT_TICKS) || give_up_waiting(self, class, "no reply came");
}

static bool linger(mind *self, lesson *class) {
    (void)class;
    return !has_waited(self, LINGER_TICKS) || lesson_close(self);
}

static bool read_example(mind *self, lesson *class, const Wits__Lesson *told, error *err) {
    symbols *words = &self->commons->words;
    if (!fact_from_wire(&class->goal, &class->memory, words, told->goal, err))
        return false;
    for (size_t i = 0; i < told->n_things; i++)
        vec_push(&class->things, arena_text(&class->memory, told->things[i]));
    for (size_t i = 0; i < told->n_example; i++) {
        literal claim;
        if (!fact_from_wire(&claim, &class->memory, words, told->example[i], err))
            return false;
        vec_push(&class->claims, claim);
    }
    return true;
}

static bool is_outdated(const mind *self, const Wits__Origin *origin) {
    return origin && origin->version < rulebook_version(&self->rules, origin->theory);
}

static void take_lesson(mind *self, lesson *class, const Wits__Lesson *told) {
    logic_fault fault = {.kind = FAULT_SYNTAX};
    class->origin = told->origin ? wire_copy(&class->memory, &told->origin->base)
                                 : wire_new(&class->memory, origin);
    if (!*class->origin->instructor)
        class->origin->instructor = wire_text(class->partner);
    if (!*class->origin->theory)
        class->origin->theory = class->origin->instructor;
    class->origin->hops++;
    if (!read_example(self, class, told, &fault.cause))
        fail_with(self, class, new_verdict(self, 0, ENDED_BAD_THEORY, fault.cause.message),
                  WITS__ACT__ACT_REFUSE);
    else if (!theory_from_wire(&class->rules, &self->commons->words, told->theory, &fault))
        refuse_theory(self, class, &fault);
    else if (is_outdated(self, class->origin))
        fail_with(self, class, new_verdict(self, 0, ENDED_OUTDATED, ""), WITS__ACT__ACT_REFUSE);
    else
        lesson_move_on(self, class, study_lesson);
}

void learner_hears(mind *self, lesson *class, const Wits__Message *message) {
    logic_fault fault;
    if (message->content_case == WITS__MESSAGE__CONTENT_LESSON && !class->origin) {
        take_lesson(self, class, message->lesson);
    } else if (message->content_case == WITS__MESSAGE__CONTENT_REPLY &&
               class->stage == await_reply) {
        if (theory_from_wire(&class->rules, &self->commons->words, message->reply->theory, &fault))
            lesson_move_on(self, class, study_lesson);
        else
            refuse_theory(self, class, &fault);
    } else if (message->content_case == WITS__MESSAGE__CONTENT_VERDICT) {
        lesson_report(self, class,
                      new_verdict(self, 0, message->verdict->reason, message->verdict->detail),
                      NULL);
        class->is_over = true;
        lesson_move_on(self, class, linger);
    }
}

void learner_was_not_heard(mind *self, lesson *class) {
    if (class->stage == await_reply)
        give_up_waiting(self, class, "its question was not heard");
    else
        class->unheard++;
}

/* NULL if the learner will come. */
static Wits__Verdict *objection_to(mind *self, const Wits__Message *message) {
    const Wits__Invitation *invitation =
        message->content_case == WITS__MESSAGE__CONTENT_INVITATION ? message->invitation : NULL;
    const known_rule *known = invitation ? rulebook_find(&self->rules, invitation->rule) : NULL;
    if (message->channel != WITS__CHANNEL__CHANNEL_SPEECH)
        return new_verdict(self, 0, ENDED_UNHEARD, "a lesson is given by speech");
    if (known && (!invitation->origin || known->origin->version >= invitation->origin->version))
        return new_verdict(self, 1, ENDED_KNOWN, "");
    if (invitation && is_outdated(self, invitation->origin))
        return new_verdict(self, 0, ENDED_OUTDATED, "");
    return self->class && self->class->stage != linger ? new_verdict(self, 0, ENDED_BUSY, "")
                                                       : NULL;
}

void learner_hears_of_lesson(mind *self, const Wits__Message *message) {
    Wits__Verdict *objection = objection_to(self, message);
    if (objection) {
        Wits__Message *reply =
            (message->channel == WITS__CHANNEL__CHANNEL_MAIL ? wits_mail : wits_say)(
                self->agent, message->sender, WITS__ACT__ACT_REFUSE);
        reply->conversation = message->conversation;
        give_verdict(reply, objection);
        return;
    }
    bool is_invitation = message->content_case == WITS__MESSAGE__CONTENT_INVITATION;
    lesson *class = lesson_begin(self, false, message->sender, message->conversation);
    class->place = is_invitation && *message->invitation->place
                       ? atlas_place(&self->memory, message->invitation->place)
                       : self->memory.here;
    error fault;
    literal goal;
    bool has_goal =
        fact_from_wire(&goal, &class->memory, &self->commons->words,
                       is_invitation ? message->invitation->goal : message->lesson->goal, &fault);
    if (has_goal)
        class->goal = goal;
    lesson_announce(self, class);
    if (!has_goal) {
        fail_with(self, class, new_verdict(self, 0, ENDED_BAD_THEORY, fault.message),
                  WITS__ACT__ACT_REFUSE);
    } else if (is_invitation) {
        lesson_say(self, class, WITS__ACT__ACT_AGREE);
        lesson_move_on(self, class, come);
    } else {
        take_lesson(self, class, message->lesson);
    }
}
