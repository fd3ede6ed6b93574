/* A lesson, from either side. It interrupts the agent's task, and moves through stages; each stage
 * is asked again on every step, as a task is. schemas/wits/lesson.proto shows the conversation. */
#pragma once

#include "agents/builtin/mind.h"

typedef struct lesson lesson;

/* Acts and returns true, or moves the lesson to another stage or its end and returns false. */
typedef bool lesson_stage(mind *self, lesson *ongoing);

struct lesson {
    lesson_stage *stage;
    bool as_instructor;
    bool is_over; /* The learner only lingers, in case another lesson follows. */
    arena memory;
    const char *partner, *conversation;
    literal goal;
    uint32_t place;
    theory rules;
    Wits__Origin *origin;
    text_list things;
    VEC(literal) claims;
    size_t things_handled; /* Pointed at, or inspected. */
    unsigned waits, unheard;

    /* The instructor's: */
    bool is_brief, learner_is_ready;
    bool *told;       /* By rule. */
    uint32_t offered; /* The serial of a learned rule that it passes on unasked, or NONE. */
    /* The learner's: */
    id_list asked; /* Predicates. */
    unsigned rounds;
    Wits__Message *to_say; /* Once it is back beside the example. */
};

/* How a lesson can end. docs/teaching.md explains each. */
#define ENDED_LEARNED "learned"
#define ENDED_KNOWN "already known"
#define ENDED_BUSY "busy"
#define ENDED_UNHEARD "out of earshot"
#define ENDED_NOT_IN_VIEW "example not in view"
#define ENDED_GAP "gap in the theory"
#define ENDED_WRONG_EXAMPLE "wrong example"
#define ENDED_UNSURE "cannot tell"
#define ENDED_BAD_THEORY "bad theory"
#define ENDED_OUTDATED "outdated theory"
#define ENDED_TOO_COSTLY "too costly"
#define ENDED_INSTRUCTOR_LEFT "the instructor left"
#define ENDED_LEARNER_LEFT "the learner left"

/* lesson.c */
/* Sets the current task aside. The caller fills in the goal and calls lesson_announce. */
lesson *lesson_begin(mind *self, bool as_instructor, const char *partner, const char *conversation);
Wits__Note *lesson_announce(mind *self, lesson *ongoing);
/* Makes a message a cause of all that follows in the lesson. */
void lesson_note_hearing(mind *self, const Wits__Message *message, const char *what);
bool lesson_move_on(mind *self, lesson *ongoing, lesson_stage *next);
/* Notes how it ended. `proved` may be NULL. */
Wits__Note *lesson_report(mind *self, lesson *ongoing, const Wits__Verdict *verdict,
                          const study *proved);
/* Takes the interrupted task up again. */
bool lesson_close(mind *self);

Wits__Verdict *verdict_new(mind *self, uint32_t status, const char *reason, const char *detail);
Wits__Message *lesson_say(mind *self, const lesson *ongoing, Wits__Act act);
void verdict_attach(Wits__Message *message, Wits__Verdict *verdict);
/* Returns true once the ticks have passed. */
bool lesson_wait(mind *self, uint32_t ticks);
/* Ends beside the example's first thing, where the two meet. */
progress lesson_attend(mind *self, lesson *ongoing);
/* Inspects the lesson's things and whatever else the proof turns on. Fills `out` unless WORKING. */
progress lesson_observe(mind *self, lesson *ongoing, study *out);
bool lesson_has_audience(const mind *self, const lesson *ongoing);

/* Every stage, and then NULL. A snapshot names a stage by its position here. */
extern lesson_stage *const learner_stages[], *const instructor_stages[];

/* learner.c, instructor.c: each takes a message or a bounce from the lesson's conversation. */
void learner_hears_of_lesson(mind *self, const Wits__Message *message);
void learner_hears(mind *self, lesson *ongoing, const Wits__Message *message);
void learner_was_not_heard(mind *self, lesson *ongoing);
void instructor_hears(mind *self, lesson *ongoing, const Wits__Message *message);
void instructor_was_not_heard(mind *self, lesson *ongoing);

/* instructor.c: the caller fills in the goal, the place, the rules and the origin, and then
 * invites. */
lesson *instructor_begin(mind *self, const char *learner);
/* `grounds` are why it teaches, and the rules that it teaches from. */
void instructor_invite(mind *self, lesson *ongoing, const char *rule_text, cause_list grounds);

/* attempts.c */
uint32_t teaching_pause(mind *self);
/* `reason` is NULL if the learner has learned it. */
void teaching_move_on(intention *task, const char *learner, const char *reason);
void teaching_has_ended(mind *self, const lesson *ongoing, const Wits__Verdict *verdict);
/* Whoever offers a rule need not be offered it. */
void teaching_overhear(mind *self, const Wits__Message *message);
