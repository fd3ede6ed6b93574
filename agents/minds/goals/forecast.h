/* Plans from an agent's own memory. Where that has gaps, a plan supposes the best: that a thing
 * will be found, or that an inspection will show what is wanted. Those become steps of the plan,
 * which is made again once they have been taken. */
#pragma once

#include "agents/minds/goals/know_how.h"

typedef enum { STEP_GO, STEP_FIND, STEP_INSPECT, STEP_WAIT, STEP_ACT, STEP_GOAL } step_kind;

/* What it takes to make sure of a fact about something. */
typedef struct {
    enum { LOOK_AT, LOOK_CLOSELY, LOOK_INTO } how;
    const char *name;
} look;

typedef struct {
    look *items;
    size_t count;
} look_list;

typedef struct {
    step_kind kind;
    const char *verb, *target, *other; /* Empty for none. */
    bool on_top;
    bool is_type; /* What is to be found is any of that type. */
    uint32_t ticks;
    uint32_t skill;      /* NONE unless one has a say in it. */
    look_list relies_on; /* What its condition reads. */
    look_list changes;
    const char *words;
    const char *key; /* By which a later forecast knows it. */
} planned_step;

typedef struct {
    const char *verb, *target;
} shunned_action;

typedef struct {
    const atlas *memory;
    const know_how *skills;
    const char *goal, *rules;
    const int64_t *distances; /* By place. UNREACHABLE for one to keep out of. */
    int64_t speed;
    moment since;        /* An older inspection may be out of date. */
    uint32_t doubt_cost; /* The ticks that it would spend to avoid relying on luck. */
    VEC(shunned_action) shunned;
    text_list earlier; /* The keys of a plan to keep to, if it still works. */
    bool may_search;
} forecast_request;

typedef struct {
    VEC(planned_step) steps; /* The last is the goal. None if there is no plan. */
    uint64_t ticks;
    bool has_search;
    /* With a search, or without a plan: the conditions that it has no sure way to, and why. */
    const char *lack;
    error why_not;
    bool reads_attributes; /* So any thing that it has not inspected might help. */
    bool fears_attributes; /* Or might stand in the way. */
    bool lacks_things;
    bool needs_know_how; /* Nothing that it could find would help. */
    arena memory;
} forecast;

void forecast_make(const forecast_request *request, forecast *out);
void forecast_free(forecast *self);

/* Appends the known skills that could help with a question. */
void skills_for_question(const know_how *known, const Wits__How *question, id_list *out);
