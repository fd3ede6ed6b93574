/* What the built-in agent's files share.
 *
 * A task is asked again after each action and each piece of news, and works out from memory what to
 * do now. So an interruption, a failure or a better lead needs no code of its own. */
#pragma once

#include "agents/builtin/agenda.h"
#include "agents/builtin/builtin.h"
#include "agents/minds/concepts/sensorium.h"
#include "agents/minds/places/hearsay.h"
#include "agents/minds/teaching/rulebook.h"
#include "common/wire/failures.h"
#include "common/wire/sensations.h"

struct builtin_commons {
    const knowledge_base *base;
    bool narrate;
    commonsense *sense; /* NULL until the first agent starts. */
    symbols words;
    route_finder routes;
    arena step_memory;
    buffer snapshot;
};

typedef enum { WORKING, DONE, GAVE_UP } progress;

/* The search for one thing or agent. All zeroes is one that has not begun. */
typedef struct {
    moment began;
    bool has_room;
    uint32_t room;   /* Once there, the agent finishes it before choosing again. */
    id_list visited; /* Places tried for an agent, or things seen from near by for a need. */
    unsigned sweeps;
    id_list asked;       /* People. */
    const char *seeking; /* During find_by_searching: what should draw the eye. */
    shortlist shortlisted;
    /* The last question to which memory held no answer, and the atlas's edition then. */
    kind unknown;
    uint64_t unknown_in;
} hunt;

typedef struct {
    bool has_query, under_way;
    rule query;
    arena memory;
    agenda verdicts;

    term *match;
    uint64_t match_note;
    uint32_t site; /* The place that the steps are for, or NONE. */
    size_t step;
    bool step_acted;
    uint32_t it;             /* The thing last got, or NONE. */
    uint32_t it_came_from;   /* A place. */
    bool has_changed_things; /* From then on, the match need not stay true. */
    unsigned step_failures;
    size_t done_count, failed_count;
} job_state;

typedef struct {
    size_t learner, failures;
    unsigned tries;
    bool must_wait;
} teaching_state;

typedef struct {
    bool has_begun;
    uint32_t thing;
    size_t verb;
} play_state;

/* What outlasts one go at a task, since a new rule can give cause for another. */
typedef struct {
    enum { TASK_PENDING, TASK_PUT_OFF, TASK_ENDED } status;
    names handled; /* A job's matches, or its places if it has no query. */
} task_record;

/* What the current task remembers. It starts as all zeroes. */
typedef struct {
    moment began;
    uint64_t note;
    uint32_t home;
    hunt search;
    id_list refused; /* Things that could not be taken or inspected. */
    id_list used_up; /* Things that this task has got once already. */
    bool has_strolled;
    const char *wanted; /* The type that a `find` has drawn. */
    job_state job;
    teaching_state teaching;
    play_state play;
    error account; /* What came of it, or why it gave up. */
} task_state;

/* A need that could not be met. */
typedef struct {
    uint64_t next_search; /* A tick. */
    uint64_t pause;       /* Before that; 0 unless the last search was in vain. */
} frustration;

/* A need or curiosity, while it has the task's place. */
typedef struct {
    task_state *interrupted; /* NULL unless the errand is on. */
    size_t urge;
    uint32_t chosen; /* A thing, or NONE. */
    VEC(frustration) by_need;
} errand;

/* The action under way, or the one that has just ended. */
typedef struct {
    enum { DEED_NONE, DEED_UNDER_WAY, DEED_SUCCEEDED, DEED_FAILED } state;
    char *verb, *target, *other;
    char *clears_way_to; /* The target of the `go` that it is in aid of, or NULL. */

    /* Of a failure, during that step only: */
    failure cause;
    const char *reason;
} deed;

/* What has stood in the agent's way during this task. All zeroes is nothing. */
typedef struct {
    unsigned waits; /* For room, since it last entered a place. */
    id_list barred; /* Places that count as unreachable for now. */
    char *reason;   /* For the latest of those. */
} hindrance;

/* The wait to speak in a crowd. All zeroes is none. */
typedef struct {
    bool is_waiting;
    uint64_t due; /* A tick. */
    names topics; /* What others have said meanwhile. */
    id_list times_heard;
    size_t voices; /* The messages spoken in this step's percept. */
} speaking_turn;

/* What a step without news reads comes first, where the SDK fetches it ahead. */
typedef struct {
    wits_agent *agent;
    builtin_commons *commons;
    uint64_t alarm;    /* The tick at which it has asked to be woken. */
    sensorium *senses; /* NULL until it has use for one. */
    atlas memory;
    hearsay heard;
    deed doing;

    id_list fetched;      /* Things, which are not fetched again. */
    task_record *records; /* By task. */
    size_t task_index;
    bool has_finished;
    moment survey_began; /* The start of a `for each` under way, which relies on all seen since; or
                            0. */
    task_state task;

    rulebook rules;
    const Wits__OwnTheory *own_theory; /* NULL if it was given none. */
    theory own_rules;
    struct lesson *ongoing; /* NULL between lessons. */
    uint32_t lessons_given;
    names offers_settled; /* Pairs of a person and a rule's serial. */
    uint64_t next_offer;  /* A tick. */

    errand errand;
    id_list warned_up_to; /* By person: how many of its harms it has told of. */
    hindrance way;
    speaking_turn turn;
    VEC(Wits__Message *) unanswered; /* Questions, oldest first, for free_unpacked. */
} mind;

/* Why an action was chosen. */
typedef struct {
    const char *text;
    uint64_t causes[3];
} motive;

/* mind.c */
NEVER_NULL const Wits__Temperament *mind_temperament(const mind *self);
NEVER_NULL sensorium *mind_senses(mind *self);
void hunt_reset(hunt *self);
void way_forget(mind *self);
void job_state_free(job_state *self);
void task_state_free(task_state *self);
/* Takes up again the tasks that speak of a concept whose rules have this serial or a later one. */
void tasks_reconsider(mind *self, uint32_t first_new_rule);
uint32_t task_concept(mind *self, const Wits__Task *task, size_t index);

/* deeds.c */
/* Starts the action, unless it is the one under way. Always WORKING. */
progress mind_act(mind *self, wits_action action, motive why);
void mind_note_intent(mind *self, const char *verb, const char *target, motive why);
/* Notes a turn that the task has taken. */
Wits__Note *mind_remark(mind *self, Wits__Source source, const char *text);
/* Learns what it can from how the last action ended. */
void mind_take_outcome(mind *self, const Wits__Outcome *outcome);
bool mind_is_going(const mind *self);
bool mind_has_just(const mind *self, const char *verb, bool succeeded);
void deed_free(deed *self);
PRINTF_LIKE(2) const char *mind_phrase(mind *self, const char *format, ...);
/* Prints a line in the agent's log. */
PRINTF_LIKE(2) void mind_narrate(mind *self, const char *format, ...);
#define give_up(self, ...) (error_set(&(self)->task.account, __VA_ARGS__), GAVE_UP)

/* way.c */

/* After mind_take_outcome. A walk that was stopped may become the opening of a door, or a wait. */
void way_take_outcome(mind *self, const Wits__Outcome *outcome);
/* A door that is seen to be open may lead to what was barred. */
void way_perceive(mind *self, const Wits__Percept *percept);

/* finding.c */
progress mind_go_to(mind *self, uint32_t place, motive why);
/* Goes there, searches it and opens what is closed, as far as that was not done since then. */
progress mind_look_through(mind *self, uint32_t place, moment since, motive why);
/* Ends in the same place as a thing or an agent, with no lid in the way. */
progress find_named(mind *self, const char *name);
/* Ends with the agent in sight, or if `to_speak`, as near as it can come. */
progress find_person(mind *self, const char *name, bool to_speak);
/* Ends holding a thing of this type, and adds it to `taken`, whose others it passes over. */
progress find_and_take(mind *self, const char *type, id_list *taken, uint32_t *thing);
/* Looks for something that memory does not hold, so it is never DONE. */
progress find_by_searching(mind *self, quarry wanted, const char *in_words);
/* Ends with a thing of this type in sight. */
progress find_one(mind *self, const char *type);
/* `distances` is from atlas_distances, and may be NULL for a thing that is here. */
int64_t mind_distance_to(const mind *self, uint32_t thing, const int64_t *distances);
/* The nearest place that passes the test, or NONE. */
uint32_t mind_nearest_place(mind *self, bool (*is_wanted)(mind *self, uint32_t place));

/* tasks.c, job.c, steps.c, play.c */
void tasks_pursue(mind *self);
/* Whether no task is left but to idle or wander. */
bool mind_is_at_leisure(const mind *self);
progress job_pursue(mind *self, const Wits__Task *entry);
progress job_do_step(mind *self, const Wits__Step *step);
progress play_pursue(mind *self, const Wits__Task *entry);

/* matches.c */
const Wits__Job *job_given(const mind *self);
names *job_handled(const mind *self);
bool job_covers(mind *self, uint32_t place);
uint32_t job_site_of(const mind *self, const term *row);
bool job_is_open(mind *self, const term *row);
/* The subject may be TERM_ANY. */
const relation *job_collect(mind *self, judgement *verdicts, term name, facts *matches);
/* Whether that subject has a true match that is still to be handled. */
bool job_has_open_match(mind *self, judgement *verdicts, term name);
/* A thing whose inspection could decide whether that subject matches, or NONE. */
uint32_t job_doubt_about(mind *self, judgement *verdicts, term name);

/* agenda.c. Each judgement is of the job's query, and borrows `part`, which starts empty. */
void judge_all(mind *self, judgement *out);
void judge_subject(mind *self, term name, excerpt *part, judgement *out);
/* Enough to hold the nearest open match. On failure the task has its account, and `out` is set. */
bool judge_nearest(mind *self, excerpt *part, judgement *out);
bool agenda_covers(const mind *self, const judgement *verdicts, term name);
/* As doubt_about, after judge_nearest. */
uint32_t agenda_doubt(mind *self, judgement *verdicts, referent which);
/* One of its matches has been handled. */
void agenda_reopen(mind *self, term name);

/* needs.c */
bool needs_exist(const mind *self);
/* Returns whether a need or curiosity keeps the agent busy. */
bool needs_pursue(mind *self);
/* Gives the interrupted task its place back. */
void errand_end(mind *self);

/* snapshot.c, which must keep each field above that outlasts a step. */
void mind_save(const mind *self);
/* Into a mind that has just started. After a failure it is fit only to be stopped. */
bool mind_restore(mind *self, slice state, error *err);

/* talk.c */
void talk_listen(mind *self, const Wits__Percept *percept);
void talk_share(mind *self);
void talk_warn(mind *self);

/* turns.c */
/* To all in earshot. If it may not, it is woken when it may. */
bool turn_is_mine(mind *self);
/* While it waits, it has heard someone say what it might have said on this topic. */
void turn_count_voice(mind *self, const char *topic);
bool turn_has_heard(const mind *self, const char *topic);
void turn_end(speaking_turn *self);

/* asking.c */
/* `to` may be NULL. */
void ask_where(mind *self, const char *to, quarry wanted);
/* Asks if anyone is in earshot who has not been asked on this search. */
void ask_around(mind *self, quarry wanted);
void questions_answer(mind *self, const Wits__Percept *percept);
void questions_free(mind *self);

/* teaching.c */
progress mind_hold_theory(mind *self, const Wits__OwnTheory *own);
bool mind_knows_concept(const mind *self, uint32_t predicate);
progress teaching_pursue(mind *self, const Wits__Task *entry);
/* Starts a lesson, if someone in earshot may lack one of the agent's rules. */
void teaching_offer(mind *self);

/* lesson.c, dialogue.c */
void lessons_hear(mind *self, const Wits__Percept *percept);
/* Returns whether a lesson is still under way. */
bool lesson_continue(mind *self);
/* For an agent that has been away from the world. */
void lesson_abandon(mind *self);
void lesson_free(mind *self);
