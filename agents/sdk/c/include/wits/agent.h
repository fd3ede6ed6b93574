/* The C SDK. Fill in a wits_agent_kind and pass it to wits_run; docs/agents.md has a whole agent.
 *
 * Percepts, messages and notes are the protobuf-c structs of schemas/wits. Everything that a step
 * is given or makes lives until that step returns. Text passed to these functions is copied. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "wits/seat.pb-c.h"
#include "wits/turn.pb-c.h"

typedef struct wits_agent wits_agent;

/* One process may host many agents, so keep each one's state apart: their results must not depend
 * on who shares a process. Only `step` is required. */
typedef struct {
    void *shared; /* Passed to start and restore. */
    /* Returns the agent's state. Called just before its first step, as part of that turn. */
    void *(*start)(wits_agent *agent, void *shared);
    void (*step)(wits_agent *agent, void *state, const Wits__Percept *percept);
    void (*stop)(void *state); /* When the run ends, or the agent is removed. */
    /* Give both or neither. `save` calls wits_save; `restore` stands in for `start`. */
    void (*save)(wits_agent *agent, const void *state);
    void *(*restore)(wits_agent *agent, void *shared, const uint8_t *bytes, size_t size);
    /* A restarted seat with `deterministic: false` is told each past turn here, after `start` or
     * `restore`, and is not asked again. Whatever it decides meanwhile is dropped. */
    void (*recall)(wits_agent *agent, void *state, uint64_t tick, const Wits__Percept *percept,
                   const Wits__Decision *decision);
} wits_agent_kind;

typedef struct {
    const char *broker;       /* NULL for $WITS_BROKER. Token and keys come from the environment. */
    const char *const *names; /* The seats to claim; none for all that the token opens. */
    size_t name_count;
} wits_options;

/* Hosts agents until the run ends. `options` may be NULL. Returns an exit status for main, after
 * explaining any failure on stderr. */
int wits_run(const wits_agent_kind *kind, const wits_options *options);

/* What the agent knows without perceiving. All but the tick last as long as the agent. */
const char *wits_name(const wits_agent *agent);
uint64_t wits_tick(const wits_agent *agent);
const Wits__Profile *wits_profile(const wits_agent *agent);
Wits__TypeDefinition *const *wits_types(const wits_agent *agent, size_t *count);
/* What it brings from an earlier run, or NULL. */
const Wits__Heritage *wits_heritage(const wits_agent *agent);

uint64_t wits_seed(const wits_agent *agent);
/* The scenario's parameters as a JSON object, and one of them that is a number. */
const char *wits_parameters(const wits_agent *agent);
double wits_parameter(const wits_agent *agent, const char *name, double otherwise);
/* Its own `settings`, as a JSON object. */
const char *wits_settings(const wits_agent *agent);

typedef struct {
    uint64_t day; /* From 1. */
    uint32_t hour, minute;
} wits_time;

/* NULL if the scenario has no clock, and the time is then always the first midnight. */
const Wits__Clock *wits_clock(const wits_agent *agent);
wits_time wits_time_now(const wits_agent *agent);

/* An attribute of a Thing or a Figure, as in wits_number(percept->own, "age"). It is 0, or empty,
 * if there is no such attribute. */
#define wits_number(seen, name) wits_number_among((seen)->attributes, (seen)->n_attributes, name)
#define wits_text(seen, name) wits_text_among((seen)->attributes, (seen)->n_attributes, name)
double wits_number_among(Wits__Attribute *const *attributes, size_t count, const char *name);
const char *wits_text_among(Wits__Attribute *const *attributes, size_t count, const char *name);

/* The agent's own stream, the only randomness that keeps a run repeatable. */
uint64_t wits_random_below(wits_agent *agent, uint64_t bound);
double wits_random_fraction(wits_agent *agent);

/* Members that are left out are absent. See Action in schemas/wits/turn.proto. */
typedef struct {
    const char *verb, *target, *other;
    bool on_top;
    const Wits__Point *position;
    uint32_t ticks;
    const char *seeking;
} wits_action;

/* Starts an action, which cancels the current one. The last call in a step counts. */
void wits_act(wits_agent *agent, wits_action action);

/* Each returns a message for the caller to give content, with the id that a bounce would name.
 * Speech may be addressed to NULL. */
Wits__Message *wits_say(wits_agent *agent, const char *to, Wits__Act act);
Wits__Message *wits_mail(wits_agent *agent, const char *to, Wits__Act act);
Wits__Message *wits_publish(wits_agent *agent, const char *topic, Wits__Act act);
void wits_set_text(wits_agent *agent, Wits__Message *message, const char *text);
void wits_set_data(wits_agent *agent, Wits__Message *message, const void *bytes, size_t size);
/* The text of a JSON object, which Python and JavaScript agents receive as a dict or an object. */
void wits_set_json(wits_agent *agent, Wits__Message *message, const char *json);
/* Makes the message the first of a new conversation, which awaits replies for so many ticks.
 * Returns the conversation's id, which replies repeat. */
const char *wits_open_conversation(wits_agent *agent, Wits__Message *message, uint64_t within);
/* To the sender, by the same channel and in the same conversation. */
Wits__Message *wits_reply(wits_agent *agent, const Wits__Message *heard, Wits__Act act);

void wits_subscribe(wits_agent *agent, const char *topic);
void wits_unsubscribe(wits_agent *agent, const char *topic);
/* The next tick's percept will say who is present. */
void wits_ask_directory(wits_agent *agent);

/* Whoever offers a service gets the mail for it. */
void wits_offer(wits_agent *agent, const char *service);
void wits_withdraw(wits_agent *agent, const char *service);
Wits__Message *wits_mail_service(wits_agent *agent, const char *service, Wits__Act act);
/* The next tick's `directory` will say who offers it. */
void wits_look_up(wits_agent *agent, const char *service);

/* An empty note with its id, for the caller to fill in. */
Wits__Note *wits_note(wits_agent *agent);

/* For the scenario's `reported` measures. It is a note too. */
void wits_report(wits_agent *agent, const char *name, double value);
/* To a language model, against the scenario's budget of `calls`. */
void wits_count_calls(wits_agent *agent, uint32_t calls);

void wits_wake_at(wits_agent *agent, uint64_t tick);
/* One of several, which the percept's `alarms` lists at that tick. It replaces any of the same
 * name, and tick 0 cancels that. */
void wits_set_alarm(wits_agent *agent, const char *name, uint64_t tick);

/* A run ends early once all its agents have finished. */
void wits_set_finished(wits_agent *agent, bool finished);

/* Zeroed memory that lasts until the step returns. */
void *wits_allocate(wits_agent *agent, size_t size);

/* Appends to the snapshot that `save` is making. */
void wits_save(wits_agent *agent, const void *bytes, size_t size);

/* Ends the process once this step returns. The user sees the reason, the agent and the tick. */
void wits_fail(wits_agent *agent, const char *reason);
