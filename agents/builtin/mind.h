/* What the built-in agent's files share.
 *
 * The agent has a stack of intentions. The top one is asked again after each action and each piece
 * of news, and works out from memory what to do now. So an interruption, a failure or a better lead
 * needs no code of its own. */
#pragma once

#include "agents/builtin/agenda.h"
#include "agents/builtin/builtin.h"
#include "agents/minds/concepts/sensorium.h"
#include "agents/minds/goals/forecast.h"
#include "agents/minds/places/hearsay.h"
#include "agents/minds/teaching/rulebook.h"
#include "common/logic/substitution.h"
#include "common/wire/failures.h"
#include "common/wire/sensations.h"

struct builtin_commons {
    const knowledge_base *base;
    bool narrate;
    commonsense *sense; /* NULL until the first agent starts. */
    symbols words;
    stock memories;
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
    uint32_t it;             /* The thing last got, or NONE. */
    uint32_t it_came_from;   /* A place. */
    bool has_changed_things; /* From then on, the match need not stay true. */
    unsigned step_failures;
    size_t done_count, failed_count;
    bool awaits_part;
    bool sleeps; /* Between the rounds of one that repeats. */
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

/* What outlasts one go at a task, since a new rule or a new match can give cause for another. */
typedef struct {
    enum { TASK_PENDING, TASK_PUT_OFF, TASK_ENDED, TASK_STANDING } status;
    names handled; /* A job's matches, or its places if it has no query. */

    /* Of a job that repeats, after its first round: */
    uint64_t note;
    uint32_t post;     /* The place where it waits. */
    uint64_t next_try; /* A tick. */
    unsigned failures; /* Of rounds, in a row. */
} task_record;

typedef VEC(char *) owned_texts;
typedef VEC(look) owned_looks;

typedef struct {
    bool has_planned;
    owned_texts plan; /* The keys of its steps. */
    owned_texts gist; /* Those that make it what it is, in words. */
    uint64_t plan_note;
    char *seeking;  /* What the plan's search is for, or NULL. */
    char *step_key; /* Of the last step, as are the next two. */
    owned_looks relied_on, changes;
    owned_looks to_check;
    moment acted_at;
    names steps_taken;
    id_list times_taken;
    unsigned inspections;
    uint32_t walks,
        turns; /* Since it last did anything else: those begun, and those broken off for another. */
    id_list shunned; /* Places that it could not get to. */
    char *obstacle;  /* The latest reason for that. */

    id_list asked; /* People who have heard it ask how. */
    char *lack;    /* What that was about. */
    uint32_t skills_revision;
    uint64_t listens_until;
} goal_state;

/* The asker's side of a request. */
typedef struct {
    enum {
        REQUEST_UNSENT,
        REQUEST_CALLED,
        REQUEST_ASKED,
        REQUEST_AGREED,
        REQUEST_DONE,
        REQUEST_FAILED
    } stage;
    char *conversation, *worker; /* NULL until there is one. */
    uint32_t place;              /* Where it asked. */
    uint64_t due, patience;      /* A tick, and ticks. */
    names bidders, failed;
    uint64_t lowest_bid; /* The worker's. */
} request_state;

/* The action under way, or the one that has just ended. */
typedef struct {
    enum { DEED_NONE, DEED_UNDER_WAY, DEED_SUCCEEDED, DEED_FAILED } state;
    char *verb, *target, *other;
    char *clears_way_to; /* The target of the `go` that it is in aid of, or NULL. */
    /* Of a failure, during that step only: */
    failure cause;
    const char *reason;
} deed;

/* In rising order of urgency. */
typedef enum {
    FOR_A_TASK,
    FOR_A_REQUEST,
    FOR_THE_ROUTINE,
    FOR_A_NEED,
    FOR_A_LESSON,
    FOR_A_REACTION
} purpose;

/* Something that the agent has set out to do. One that is more urgent is stacked on it, and so is a
 * part of it, which has its purpose and index. All zeroes is one that has not begun. */
typedef struct {
    purpose purpose;
    uint32_t index; /* Among the profile's tasks, routine, needs or reactions. */
    bool is_part;
    const Wits__Task *given; /* NULL for a need, for a lesson, and when no task is left. */
    Wits__Task *own_copy;    /* Which `given` then is, unless it is one of the profile's tasks. */
    task_record record;      /* Likewise. */
    Wits__Message *order;    /* The request that it serves, or NULL. */
    bool is_cancelled;
    bool opens_lock;
    uint32_t lock, lock_bars; /* The thing, and the place that lies behind it or NONE. */

    moment began;
    uint64_t note, last_word; /* Notes: why it began, and what else bears on its end. */
    uint64_t last_act;        /* The note of its latest intent, or 0. */
    uint32_t home;
    hunt search;
    id_list refused; /* Things that could not be taken or inspected. */
    id_list used_up; /* Things that this task has got once already. */
    uint64_t paused_until;
    unsigned harms;
    char *last_alarm; /* What last broke it off as it came into a place, or NULL. */
    moment last_alarm_visit;
    deed ended;          /* A success that it was broken off too soon to see. */
    progress part_ended; /* WORKING until one of its steps that is a task has ended. */

    bool step_acted; /* A step of a job or of a plan has started its action. */
    bool has_strolled;
    const char *wanted; /* The type that a `find` has drawn. */
    teaching_state teaching;
    play_state play;
    /* These are large, and NULL until they are written to. */
    job_state *job;
    goal_state *goal;
    request_state *request;
    error *account; /* What came of it, or why it gave up. */
} intention;

/* The first of each pair is to write to, and the second to read. */
NEVER_NULL job_state *job_of(intention *self);
NEVER_NULL const job_state *job_so_far(const intention *self);
NEVER_NULL goal_state *goal_of(intention *self);
NEVER_NULL const goal_state *goal_so_far(const intention *self);
NEVER_NULL request_state *request_of(intention *self);
NEVER_NULL const request_state *request_so_far(const intention *self);
NEVER_NULL error *account_of(intention *self);
NEVER_NULL const char *account_so_far(const intention *self);
void intention_forget_account(intention *self);

/* A need that could not be met. */
typedef struct {
    uint64_t next_search; /* A tick. */
    uint64_t pause;       /* Before that; 0 unless the last search was in vain. */
} frustration;

typedef struct {
    uint32_t chosen; /* The thing that the current need or curiosity is after, or NONE. */
    VEC(frustration) by_need;
} errand;

/* An action that has failed. It is not tried again before `until`, unless there is a reason. */
typedef struct {
    char *verb, *target, *other, *reason;
    uint32_t place; /* Where it failed, if only there; or NONE. */
    failure cause;
    unsigned count;
    uint64_t failed_at, until;
    uint64_t note;                      /* Of its target, as last seen. */
    uint32_t closed_place, closed_door; /* What stopped a walk, or NONE. */
} setback;

/* A place or a thing that has harmed the agent. */
typedef struct {
    uint32_t place, thing; /* Either may be NONE. */
    char *what;
    unsigned count;
    uint64_t until;
    bool is_here;
    uint64_t note;
} hazard;

/* A lock that it found no way to open, when it knew so much. */
typedef struct {
    uint32_t thing;
    uint64_t knowledge;
    char *reason;
} dead_end;

/* What stands in the agent's way. All zeroes is nothing. */
typedef struct {
    VEC(setback) setbacks;
    VEC(hazard) hazards;
    VEC(dead_end) dead_ends;
    id_list barred; /* Places that count as unreachable for now. */
} hindrance;

typedef struct {
    Wits__Message *order; /* It has no sender if the mind's own program gave it. */
    uint64_t note, ticks;
} commission;

/* How a task that the mind's own program gave it has ended. */
typedef struct {
    uint64_t number;
    progress state;
    char *account;
} receipt;

enum { MOST_WAITING = 10000 };

/* Work for others. */
typedef struct {
    VEC(commission) waiting;
    VEC(Wits__Message *) owed; /* Answers that wait for their hearer, where there is no mail. */
    uint32_t requests_made, tasks_given;
    VEC(receipt) receipts;
} dealings;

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
    hindrance way;
    atlas memory;
    VEC(Wits__Message *) unanswered; /* Questions, oldest first, for free_unpacked. */
    speaking_turn turn;
    hearsay heard;
    deed doing;

    id_list fetched;      /* Things, which are not fetched again. */
    task_record *records; /* By task. */
    bool has_finished;

    /* During one step: */
    bool has_seen_news;       /* Of places and things. */
    bool has_only_met_people; /* Who have told it nothing. */
    bool must_stop;           /* The action under way is no longer wanted. */
    uint64_t wake_by;         /* A tick, or 0. */
    intention *next_part;

    intention task;           /* The one on top. */
    VEC(intention) suspended; /* The first is for the profile's tasks. */

    rulebook rules;
    const Wits__OwnTheory *own_theory; /* NULL if it was given none. */
    Wits__OwnTheory *revised_theory;   /* Which that then is, or NULL. */
    uint32_t revisions;
    theory own_rules;
    struct lesson *ongoing; /* NULL between lessons. */
    uint32_t lessons_given;
    names offers_settled; /* Pairs of a person and a rule's serial. */
    uint64_t next_offer;  /* A tick. */

    know_how *skills;       /* NULL until it has use for them. */
    id_list skills_told_to; /* By person: the revision up to which it has passed them on. */
    VEC(names) answered;    /* By reaction: the matches that it has started for, while they hold. */
    VEC(uint64_t)
    habit_ends; /* By entry of the routine: the tick at which its latest time is up. */
    dealings work;

    errand errand;
    id_list warned_up_to; /* By person: how many of its harms it has told of. */
    uint64_t answer_due;  /* The tick until which its last question may be answered. */
} mind;

/* Why an action was chosen. */
typedef struct {
    const char *text;
    uint64_t causes[3];
} motive;

/* mind.c */
NEVER_NULL const Wits__Temperament *mind_temperament(const mind *self);
NEVER_NULL sensorium *mind_senses(mind *self);
NEVER_NULL know_how *mind_skills(mind *self);
void deed_free(deed *self);
void hunt_reset(hunt *self);
void job_state_free(job_state *self);
void intention_free(intention *self);

void owned_texts_clear(owned_texts *self);
void looks_replace(owned_looks *self, look_list others);
/* Replaces an owned text. The new one may be NULL. */
void text_replace(char **owned, const char *text);
void intention_push(mind *self, intention next);
void intention_pop(mind *self);
/* From the top, which is 0. NULL past the bottom. */
intention *intention_at(const mind *self, size_t depth);
/* What the top one is a part of, or else itself. */
NEVER_NULL intention *intention_whole(const mind *self);
NEVER_NULL task_record *intention_record(const mind *self);
void mind_wake_by(mind *self, uint64_t tick);
/* Forgets the action, and has it stopped unless another starts in this step. */
void mind_stop(mind *self);
/* Takes up again the tasks that speak of a concept whose rules have this serial or a later one. */
void tasks_reconsider(mind *self, uint32_t first_new_rule);
uint32_t task_concept(mind *self, const Wits__Task *task, size_t index);

/* setbacks.c */

/* NULL unless that has failed since it last succeeded. */
setback *setback_find(const mind *self, const char *verb, const char *target, const char *other);
bool setback_holds(const mind *self, const setback *which);
/* It holds, and has come too often to wait for. */
bool setback_is_final(const mind *self, const setback *which);
/* For the deed that has just ended. */
void setbacks_take_outcome(mind *self);
/* A change in what an action was done to is a reason to try again. */
void setbacks_perceive(mind *self, const Wits__Percept *percept);
/* All but the hazards. */
void way_forget(mind *self);

/* deeds.c */
/* Starts the action, unless it is the one under way. After a setback it waits first, or gives up.
 */
progress mind_act(mind *self, wits_action action, motive why);
/* Does nothing until that tick or until there is news. `why` may be NULL. Always WORKING. */
progress mind_pause(mind *self, uint64_t until, motive why);
void mind_note_intent(mind *self, const char *verb, const char *target, motive why);
/* Notes a turn that the task has taken. */
Wits__Note *mind_remark(mind *self, Wits__Source source, const char *text);
/* Learns what it can from how the last action ended. */
void mind_take_outcome(mind *self, const Wits__Outcome *outcome);
bool mind_is_going(const mind *self);
bool mind_has_just(const mind *self, const char *verb, bool succeeded);
PRINTF_LIKE(2) const char *mind_phrase(mind *self, const char *format, ...);
/* Prints a line in the agent's log. */
PRINTF_LIKE(2) void mind_narrate(mind *self, const char *format, ...);
#define give_up(self, ...) (error_set(account_of(&(self)->task), __VA_ARGS__), GAVE_UP)

/* parts.c */

/* For a task from outside. Those within it are checked when their turn comes. */
bool task_check(const Wits__Task *task, error *err);
/* In the step's memory. NULL if it is unsound. */
Wits__Task *task_decode(mind *self, ProtobufCBinaryData encoded, error *err);
/* A copy in the step's memory, with values for variables. `it` may be the last of them. */
Wits__Task *task_bind(mind *self, const Wits__Task *task, binding_list values);
/* Has the task stacked on the current one, once that has returned. NULL if the stack is too high.
 */
intention *mind_begin_part(mind *self, const Wits__Task *task);

/* hazards.c */

/* `left` is the place that it was in before this percept. */
void hazards_perceive(mind *self, const Wits__Percept *percept, uint32_t left);
void hazard_add(mind *self, uint32_t place, uint32_t thing, const char *what);
bool hazard_holds(const mind *self, const hazard *which);
bool mind_shuns_thing(const mind *self, uint32_t thing);
/* Whether it is in a place that is harming it now. */
bool mind_is_in_harm(mind *self);

/* way.c */

/* After mind_take_outcome. A walk that was stopped may become the opening of a door. */
void way_take_outcome(mind *self, const Wits__Outcome *outcome);
/* Works out which places are barred. */
void way_review(mind *self);
/* Whether it is barred, but by nothing that the agent has given up on. */
bool way_may_clear(mind *self, uint32_t place);
/* Whether nothing is known to stand in the way. */
bool way_is_plain(mind *self, const doorway *door);
/* The closed door from here to that place, or to any if that is NONE. NULL if it knows of none. */
const char *way_closed_door(const mind *self, uint32_t place);
/* As way_may_clear, for a closed thing. */
bool way_may_unlock(mind *self, uint32_t thing);
void way_give_up_on_lock(mind *self, uint32_t thing, const char *reason);
/* Adds what it has found locked or closed for good, to the account of a search that failed. */
void way_add_excuses(mind *self, error *account);
progress mind_go_to(mind *self, uint32_t place, motive why);
/* Goes back there, if it can. DONE if there is no walking to do. */
progress mind_stay_at(mind *self, uint32_t place);
/* It fetches the key if it must. */
progress mind_open(mind *self, uint32_t thing, motive why);

/* finding.c */

/* Goes there, searches it and opens what is closed, as far as that was not done since then. */
progress mind_look_through(mind *self, uint32_t place, moment since, motive why);
/* Ends in the same place as a thing or an agent, with no lid in the way. */
progress find_named(mind *self, const char *name);
/* Ends with the agent in sight, or if `to_speak`, as near as it can come. */
progress find_person(mind *self, const char *name, bool to_speak);
/* Ends holding so many things of this type, and adds them to `taken`, whose others it passes over.
 * `thing` is the last. */
progress find_and_take(mind *self, const char *type, uint32_t count, id_list *taken,
                       uint32_t *thing);
/* Ends beside a thing of this type, if possible one that the verb has not just failed on. */
progress find_for_use(mind *self, const char *type, const char *verb, uint32_t *thing);
/* NONE if it remembers none. */
uint32_t mind_nearest_thing(mind *self, kind type, const id_list *taken);
/* Looks for something that memory does not hold, so it is never DONE. */
progress find_by_searching(mind *self, quarry wanted, const char *in_words);
/* Ends with a thing of this type in sight. */
progress find_one(mind *self, const char *type);
/* `distances` is from atlas_distances, and may be NULL for a thing that is here. */
int64_t mind_distance_to(const mind *self, uint32_t thing, const int64_t *distances);
/* The nearest place that passes the test, or NONE. */
uint32_t mind_nearest_place(mind *self, bool (*is_wanted)(mind *self, uint32_t place));

/* inquiry.c */

/* A query, judged on all of memory. */
typedef struct {
    arena memory;
    theory rules;
    rule query;
    judgement verdicts;
} inquiry;

/* Close it only if this succeeds. */
bool inquiry_open(mind *self, inquiry *out, const Wits__Goal *asked, moment since, error *err);
void inquiry_close(inquiry *self);
/* With the agent's name for Self. */
const char *mind_personalise(mind *self, const char *query);
/* Has the agent woken when the time that the text speaks of changes. */
void mind_watch_the_clock(mind *self, const char *text);
uint64_t mind_note_match(mind *self, judgement *verdicts, const rule *query, const term *values);
/* In the step's memory, with room for one more. */
binding_list mind_list_values(mind *self, const rule *query, const term *values);

/* achieve.c, planning.c, asking_how.c, telling_how.c */

int64_t mind_speed(const mind *self);
progress goal_pursue(mind *self, const Wits__Task *entry);
/* `state` is NULL for a goal that it only considers. Free the forecast. */
void mind_forecast(mind *self, const Wits__Goal *goal, const goal_state *state, bool may_search,
                   forecast *out);
void goal_keep_plan(mind *self, const Wits__Goal *goal, const forecast *plan);
/* DONE once there is nobody left to ask. `anywhere` takes in those who are out of sight. */
progress goal_ask_how(mind *self, const Wits__Goal *goal, const char *lack, bool anywhere);
/* Returns whether it knew anything to tell. */
bool skills_tell(mind *self, const Wits__Message *question);
void skills_pass_on(mind *self);

/* letters.c, requests.c, estimates.c, service.c */

/* A message in the step's memory, for mind_send. The detail may be NULL. */
Wits__Message *mind_draft(mind *self, const char *to, Wits__Act act, const char *conversation,
                          const char *detail);
/* By speech if the hearer is in earshot, and else by mail or when they next meet. Returns the note
 * that gives the reason. */
Wits__Note *mind_send(mind *self, const Wits__Message *draft, const char *reason);
/* The same for a reply, which goes the way that the message came. */
Wits__Note *mind_reply(mind *self, const Wits__Message *heard, Wits__Message *draft,
                       const char *reason);
void mind_send_what_is_owed(mind *self);
/* Notes why it sends a message of this step. The caller adds the causes. */
Wits__Note *mind_explain(mind *self, const Wits__Message *sent, const char *reason);
/* Notes that it heard a message which it is about to answer. Returns the note's id. */
uint64_t mind_note_hearing(mind *self, const Wits__Message *heard, const char *what);
bool mind_hears(const mind *self, const char *person);
progress request_pursue(mind *self, const Wits__Task *entry);
/* Returns whether the message belongs to one of its requests. */
bool requests_hear(mind *self, const Wits__Message *message);
void requests_take_bounce(mind *self, const Wits__Bounce *bounce);
/* For a request that is broken off for good. */
void request_cancel(mind *self);
/* The ticks that a task would take, if it ends in `home`, which may be NONE. NEVER if it would not.
 */
uint64_t task_estimate(mind *self, const Wits__Task *task, uint32_t home);
#define NEVER UINT64_MAX
/* What a worker says if there is nothing more to tell. */
#define JUST_DONE "done"
#define NO_LONGER_WANTED "it is no longer wanted"
void service_hear(mind *self, const Wits__Percept *percept);
/* Stacks the next piece of work for others, if there is any. `from` is NULL for anyone's. */
bool service_take_up(mind *self, const char *from);
void service_report(mind *self, progress state, uint64_t note);
/* Returns whether the message is about work in hand, which it may cancel. */
bool service_follow_up(mind *self, const Wits__Message *message);
void dealings_free(dealings *self);

/* reactions.c, routine.c. Each makes an intention if one is due. */

bool reactions_review(mind *self, intention *out);
bool routine_review(mind *self, intention *out);
bool routine_is_over(const mind *self, const intention *which);

/* intentions.c */

void intentions_pursue(mind *self, const Wits__Percept *percept);

/* tasks.c, job.c, steps.c, play.c */

typedef enum { ENDS, NEVER_ENDS, IS_LEISURE } task_course; /* Leisure never ends either. */

task_course task_course_of(const Wits__Task *task);
progress task_pursue(mind *self);
/* Whether it has nothing better to do than to idle or wander. */
bool intention_is_at_rest(const intention *self);
progress job_pursue(mind *self, const Wits__Task *entry);
progress job_return_to_post(mind *self, task_record *record);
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
/* Forgets the matches that have stopped being true, so that they are new if they come again. */
void job_forget_lapsed(mind *self, judgement *verdicts);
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
/* Whether the errand that is on has lost its point. */
bool needs_are_met(mind *self);
/* Gives the interrupted task its place back. */
void errand_end(mind *self);

/* snapshot.c, which must keep each field above that outlasts a step. */
void mind_save(const mind *self, buffer *out);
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

/* WORKING while its last question may still be answered. */
progress mind_await_answer(mind *self);

/* An answer from a built-in agent takes two. */
enum { TICKS_FOR_AN_ANSWER = 5 };
/* How long to wait for an answer. One thought puts the question, the hearer may be in the middle of
 * another, and a third answers. */
static inline uint32_t mind_patience(const mind *self, uint32_t ticks) {
    return ticks + 3 * MIN(wits_profile(self->agent)->allowance, UINT32_MAX / 8);
}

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
/* For something more urgent. An instructor tries again later. */
void lesson_break_off(mind *self);
void lesson_free(mind *self);
