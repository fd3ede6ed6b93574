/* Passes what is heard to the side of a lesson that it is meant for. */
#include "agents/builtin/lesson.h"
#include "common/base/text.h"

static bool belongs_to(const lesson *ongoing, const char *partner, const char *conversation) {
    return ongoing && !ongoing->is_over && text_equal(ongoing->partner, partner) &&
           text_equal(ongoing->conversation, conversation);
}

void lessons_hear(mind *self, const Wits__Percept *percept) {
    for (size_t i = 0; i < percept->n_messages; i++) {
        const Wits__Message *message = percept->messages[i];
        bool is_for_me = !*message->to || text_equal(message->to, self->memory.own_name);
        bool starts_lesson = message->content_case == WITS__MESSAGE__CONTENT_INVITATION ||
                             message->content_case == WITS__MESSAGE__CONTENT_LESSON;
        if (message->content_case == WITS__MESSAGE__CONTENT_INVITATION)
            teaching_overhear(self, message);
        if (!is_for_me)
            continue;
        if (belongs_to(self->ongoing, message->sender, message->conversation) &&
            message->channel == WITS__CHANNEL__CHANNEL_SPEECH)
            (self->ongoing->as_instructor ? instructor_hears : learner_hears)(self, self->ongoing,
                                                                              message);
        else if (starts_lesson)
            learner_hears_of_lesson(self, message);
    }
    for (size_t i = 0; i < percept->n_bounces; i++)
        if (belongs_to(self->ongoing, percept->bounces[i]->to, percept->bounces[i]->conversation))
            (self->ongoing->as_instructor ? instructor_was_not_heard
                                          : learner_was_not_heard)(self, self->ongoing);
}

static void end_early(mind *self, Wits__Verdict *verdict) {
    if (!self->ongoing->is_over)
        lesson_report(self, self->ongoing, verdict, NULL);
    if (self->ongoing->as_instructor && !self->ongoing->is_over)
        teaching_has_ended(self, self->ongoing, verdict);
    lesson_close(self);
}

void lesson_abandon(mind *self) {
    if (self->ongoing)
        end_early(self, verdict_new(self, 0,
                                    self->ongoing->as_instructor ? ENDED_INSTRUCTOR_LEFT
                                                                 : ENDED_LEARNER_LEFT,
                                    ""));
}

void lesson_break_off(mind *self) {
    Wits__Verdict *verdict = verdict_new(self, 0, ENDED_BUSY, "something more urgent came up");
    if (!self->ongoing->is_over) {
        Wits__Message *excuse = lesson_say(self, self->ongoing, WITS__ACT__ACT_FAILURE);
        verdict_attach(excuse, verdict);
    }
    mind_stop(self);
    end_early(self, verdict);
}
