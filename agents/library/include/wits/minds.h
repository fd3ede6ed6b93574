/* The minds of Wits, for any program: link libwits-minds. It opens no socket. docs/minds.md has
 * examples.
 *
 * Errors. Each `err` may be NULL. A call clears it, or else fills it in and returns NULL or false.
 * Bad input changes nothing. Only running out of memory ends the process.
 *
 * Memory. Arguments are borrowed for the call. Release a handle with its own `_free`, in any order,
 * and every other pointer that is returned without `const` with wits_free. All accept NULL.
 *
 * Threads. A wits_knowledge and the places and rules made from it are for one thread at a time.
 * Any other handle may have a thread of its own.
 *
 * Text is UTF-8. In a type of thing or place, letter case, plurals and `_` for a space make no
 * difference. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "error.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

void wits_free(void *result);

/* ---- Common sense ---- */

typedef struct wits_knowledge wits_knowledge;

typedef struct {
    const char *type;
    double value;
} wits_score;

/* Best first, and then by name. */
typedef struct {
    const wits_score *items;
    size_t count;
} wits_scores;

/* Opens a base from `wits kb build`. If `path` is NULL, opens $WITS_KNOWLEDGE, or else the default
 * that the `wits` command caches, which is compiled from WordNet if it is not there yet. */
wits_knowledge *wits_knowledge_open(const char *path, wits_error *err);
void wits_knowledge_free(wits_knowledge *self);

/* False is "no" if the status is WITS_OK. */
bool wits_knowledge_is_a(wits_knowledge *self, const char *type, const char *category,
                         wits_error *err);

/* The types of place that suggest a thing, each with the chance that it holds one. */
wits_scores *wits_knowledge_where(wits_knowledge *self, const char *thing, wits_error *err);

/* The classes of thing that a type of place suggests, each with that chance. */
wits_scores *wits_knowledge_holds(wits_knowledge *self, const char *place, wits_error *err);

/* ---- Places: one character's experience of rooms, on top of common sense ---- */

typedef struct wits_places wits_places;

typedef struct {
    const char *type;  /* NULL if there is no telling. */
    double confidence; /* From 0 to 1. */
    wits_scores scores;
} wits_classification;

wits_places *wits_places_new(wits_knowledge *knowledge, wits_error *err);
void wits_places_free(wits_places *self);

/* Counts a visit to a room of this type, on which these types of thing were seen. */
bool wits_places_visit(wits_places *self, const char *place, const char *const *things,
                       size_t count, wits_error *err);

/* The type of a room that holds these types of thing. With `among_count` 0, the candidates are the
 * types visited, and the rooms that common sense suggests. */
wits_classification *wits_places_classify(wits_places *self, const char *const *things,
                                          size_t count, const char *const *among,
                                          size_t among_count, wits_error *err);

/* That such a place holds such a thing: above 0 and at most 1. It is 0 only after an error. */
double wits_places_chance(wits_places *self, const char *thing, const char *place, wits_error *err);

/* ---- Explanation-based learning. Theories, facts and queries are as in docs/rules.md. ---- */

typedef struct wits_rule wits_rule;

typedef struct {
    const char *text; /* Without quotes. */
    bool is_number;
} wits_value;

/* A table without repeats, sorted by its texts. Row r is `width` values from values[r * width]. */
typedef struct {
    const wits_value *values;
    size_t count, width;
    const char *const *variables; /* A query's, by column. NULL for a rule's matches. */
} wits_matches;

/* Proves `example`, such as "ripe(fig_1)", from the theory and the facts, and generalises the
 * proof. What the facts do not state is false. `knowledge` tells `type` that a fig is a fruit, and
 * may be NULL. With WITS_NO_EXPLANATION, the message lists the sub-goals that failed. */
wits_rule *wits_rule_learn(wits_knowledge *knowledge, const char *theory, const char *facts,
                           const char *example, wits_error *err);
void wits_rule_free(wits_rule *self);

/* Canonical text, which lives as long as the rule. */
const char *wits_rule_text(const wits_rule *self);

/* The arguments of the rule's head, for all that it is true of. The rule brings along whatever it
 * needs of its theory. */
wits_matches *wits_rule_match(const wits_rule *self, const char *facts, wits_error *err);

/* ---- Concepts: what goes together in a series of sensations. See docs/concepts.md. ---- */

typedef struct wits_concepts wits_concepts;

typedef struct {
    const char *stream, *token; /* As in "taste" and "sweet". */
} wits_sensation;

typedef struct {
    const wits_sensation *items;
    size_t count;
} wits_sensations;

typedef struct {
    wits_sensations sensations; /* Sorted. */
    const uint32_t *leads_to;   /* The fluents that it links to, by position. */
    size_t link_count;
} wits_fluent;

typedef struct {
    const wits_fluent *items;
    size_t count;
} wits_fluents;

typedef enum { WITS_METHOD_TOLERANT, WITS_METHOD_PAPER } wits_method;

wits_concepts *wits_concepts_new(wits_method method, wits_error *err);
void wits_concepts_free(wits_concepts *self);

/* Takes all that is sensed on the next step. Order and repeats mean nothing. */
bool wits_concepts_add_step(wits_concepts *self, wits_sensations sensed, wits_error *err);

/* Searches all the steps so far, so do not call it on every one. */
wits_fluents *wits_concepts_fluents(const wits_concepts *self, wits_error *err);

/* ---- Affordances: what to expect of a thing, from tries of it and of its like ---- */

typedef struct wits_affordances wits_affordances;

typedef enum {
    WITS_PROSPECT_UNKNOWN,
    WITS_PROSPECT_HARMFUL,   /* It brings something that is avoided. */
    WITS_PROSPECT_USELESS,   /* It brings nothing that is avoided or sought. */
    WITS_PROSPECT_PROMISING, /* It brings something that is sought, and no harm. */
} wits_prospect;

typedef struct {
    wits_prospect prospect;
    double confidence; /* From 0 to 1. For the unknown: how unlike anything tried it is. */
    const char *like;  /* The tried thing that this rests on, or NULL. */
} wits_expectation;

wits_affordances *wits_affordances_new(wits_sensations sought, wits_sensations avoided,
                                       wits_error *err);
void wits_affordances_free(wits_affordances *self);

/* `appearance` is how the thing looked, sounded and smelled beforehand; `outcome` is what came of
 * doing `verb` to it. */
bool wits_affordances_add_try(wits_affordances *self, const char *verb, const char *thing,
                              wits_sensations appearance, wits_sensations outcome, wits_error *err);

wits_expectation *wits_affordances_expect(wits_affordances *self, const char *verb,
                                          const char *thing, wits_sensations appearance,
                                          wits_error *err);

/* ---- The whole built-in agent. Bytes are encoded messages of schemas/wits. ---- */

typedef struct wits_mind wits_mind;

typedef struct {
    const uint8_t *data;
    size_t size;
} wits_bytes;

/* What a mind shares with a caller who also draws numbers, sends messages or makes notes in the
 * same agent's name. */
typedef struct {
    uint64_t random_state, messages_sent, notes_made;
} wits_counters;

/* A Welcome with one seat, for a program that has no broker. `profile` is YAML or JSON, or NULL,
 * with the fields of Profile in seat.proto and the Welcome's `types`. A Theory or a Literal is
 * written in the rule language. */
wits_bytes *wits_welcome_make(const char *name, uint64_t seed, const char *profile,
                              wits_error *err);

/* The agent in the seat of this name, which may be NULL if the Welcome has only one. */
wits_mind *wits_mind_new(wits_knowledge *knowledge, wits_bytes welcome, const char *seat,
                         wits_error *err);
void wits_mind_free(wits_mind *self);

/* From a Percept to a Decision. Give it every percept, with rising ticks, and an empty one at the
 * decision's `wake_at`. After a task is assigned or cancelled, the last tick may come again, with
 * an empty percept. `counters` is NULL, or is read and then brought up to date. */
wits_bytes *wits_mind_step(wits_mind *self, uint64_t tick, wits_bytes percept,
                           wits_counters *counters, wits_error *err);

/* Says that the caller has started an action of its own, which cancels the mind's. The mind goes on
 * perceiving and talking, and takes up its task again on the next outcome. Before that, it acts
 * only for a lesson. */
void wits_mind_overrule(wits_mind *self);

/* Matches a query against what the mind remembers, with the rules that it holds or has learned. */
wits_matches *wits_mind_ask(wits_mind *self, const char *query, wits_error *err);

/* Sightings: what the mind would tell someone who asked for the thing of this name. */
wits_bytes *wits_mind_where(wits_mind *self, const char *thing, wits_error *err);

typedef struct {
    const char *place, *thing; /* Types. */
    double rate;
} wits_rate;

typedef struct {
    const wits_rate *items;
    size_t count;
} wits_rates;

/* The occurrence rates that it holds beyond common sense: given, seen or told. */
wits_rates *wits_mind_rates(wits_mind *self, wits_error *err);

/* Gives it a task, in YAML or JSON as in a scenario, such as "achieve: holding(Self, lamp)". From
 * the next step on it takes such tasks in order, after those of its profile; `idle` and `wander`
 * give way. Returns the task's number, or 0. */
uint64_t wits_mind_assign(wits_mind *self, const char *task, wits_error *err);
/* Names the caller's note that a task which is still waiting follows from, for `wits why`. */
bool wits_mind_give_reason(wits_mind *self, uint64_t number, uint64_t note, wits_error *err);
/* The next step ends it. One that has ended is left as it is. */
bool wits_mind_cancel(wits_mind *self, uint64_t number, wits_error *err);

typedef struct {
    enum { WITS_TASK_WAITING, WITS_TASK_UNDER_WAY, WITS_TASK_DONE, WITS_TASK_GAVE_UP } state;
    const char *account; /* What came of it, or why it gave up. It may be empty. */
} wits_progress;

wits_progress *wits_mind_progress(wits_mind *self, uint64_t number, wits_error *err);

/* A PlanReport: its current goal, and the steps that are left, without the walks between them.
 * While it searches, the steps say what for. Both are empty if it has no goal. */
wits_bytes *wits_mind_plan(wits_mind *self, wits_error *err);

/* All of the mind, with its Welcome. The mind that is loaded decides as this one would have. */
wits_bytes *wits_mind_save(wits_mind *self, wits_error *err);
wits_mind *wits_mind_load(wits_knowledge *knowledge, wits_bytes bytes, wits_error *err);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
