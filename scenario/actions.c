/* `actions`: verbs that a scenario defines by their conditions and effects. */
#include "common/logic/parse.h"
#include "scenario/events.h"
#include "scenario/reader.h"

enum { SEARCH_TICKS = 3 };

static const char *const built_in_verbs[] = {"go",    "look", "search", "inspect", "point", "open",
                                             "close", "take", "put",    "give",    "say",   "wait"};
static const char *const given_variables[GIVEN_VARIABLES] = {"Agent", "Target", "Other"};

void declare_built_in_verbs(reader *self) {
    for (size_t verb = 0; verb < BUILT_IN_VERBS; verb++) {
        names_add(&self->out->verbs, built_in_verbs[verb]);
        vec_push(&self->out->actions,
                 (action_spec){.ticks = verb == VERB_SEARCH ? SEARCH_TICKS : 1});
    }
}

bool read_durations(reader *self, const node *durations) {
    if (!node_check_keys(
            durations, "ticks by action",
            KEYS("look", "search", "inspect", "point", "open", "close", "take", "put", "give"),
            self->err))
        return false;
    for (size_t verb = 0; verb < BUILT_IN_VERBS; verb++)
        if (!node_count32(node_get(durations, built_in_verbs[verb]), 1, UINT32_MAX,
                          &self->out->actions.items[verb].ticks, self->err))
            return false;
    return true;
}

/* A verb is also a key in steps, a kind in the log and a predicate in expectations. */
static bool is_reserved(reader *self, const char *verb) {
    static const char *const words[] = {
        "get",   "fetch",  "visit", "idle",   "explore", "wander",  "do",   "in every", "for each",
        "in",    "on",     "to",    "with",   "topic",   "refusal", "lost", "note",     "sense",
        "teach", "revise", "play",  "listen", "smell",   "find",    "ask"};
    bool reserved = names_find(&self->out->verbs, verb) != NONE ||
                    event_predicate_find(text_joined(self->memory, verb));
    for (size_t i = 0; i < COUNT_OF(words); i++)
        reserved |= text_equal(verb, words[i]);
    return reserved;
}

static void declare_verb(reader *self, const char *verb) {
    if (names_add(&self->out->verbs, verb) < self->out->actions.count)
        return;
    rule always = {.head.predicate = NONE,
                   .variable_count = GIVEN_VARIABLES,
                   .variable_names = (const char **)given_variables};
    vec_push(&self->out->actions, (action_spec){1, always, .otherwise = "conditions not met"});
}

/* Touch and taste exist unasked, but are like the scenario's own in that it may define them. */
bool declare_actions(reader *self, const node *actions) {
    if (!node_check_map(actions, "actions by name", self->err))
        return false;
    for (size_t i = 0; actions && i < actions->count; i++) {
        const char *verb = "";
        if (!node_folded(self->memory, actions->keys[i], &verb, self->err))
            return false;
        if (is_reserved(self, verb))
            return node_fail(actions->keys[i], self->err,
                             "\"%s\" has a meaning already; give the action another name", verb);
        declare_verb(self, verb);
    }
    declare_verb(self, "touch");
    declare_verb(self, "taste");
    return true;
}

static bool takes_an_object(uint32_t verb) {
    return verb != VERB_LOOK && verb != VERB_SEARCH && verb != VERB_SAY && verb != VERB_WAIT;
}

bool read_verb(reader *self, const node *word, uint32_t *out) {
    suggestion hint = {.typed = ""};
    if (!node_folded(&self->scratch, word, &hint.typed, self->err))
        return false;
    *out = names_find(&self->out->verbs, hint.typed);
    if (*out != NONE && takes_an_object(*out))
        return true;
    for (uint32_t verb = 0; verb < names_count(&self->out->verbs); verb++)
        if (takes_an_object(verb))
            suggestion_consider(&hint, names_text(&self->out->verbs, verb));
    node_explain(word, self->err, "\"%s\" is no action that can be done to an object", hint.typed);
    suggestion_explain(&hint, self->err, "use touch or taste, or define it under `actions`");
    return false;
}

static bool read_action(reader *self, const node *entry, action_spec *out) {
    const node *when = node_get(entry, "when");
    if (!node_check_keys(entry, "an action", KEYS("when", "effects", "ticks", "otherwise"),
                         self->err) ||
        !node_count32(node_get(entry, "ticks"), 1, UINT32_MAX, &out->ticks, self->err) ||
        !node_name(node_get(entry, "otherwise"), &out->otherwise, self->err) ||
        (when && !read_query(self, when, given_variables, GIVEN_VARIABLES, &out->condition)))
        return false;
    const node *effects = node_get(entry, "effects");
    out->effect_count = node_item_count(effects);
    out->effects = arena_new(self->memory, out->effect_count, sizeof *out->effects);
    for (size_t i = 0; i < out->effect_count; i++)
        if (!read_effect(self, node_item(effects, i), &out->condition, &out->effects[i]))
            return false;
    return true;
}

bool read_actions(reader *self, const node *actions) {
    for (size_t i = 0; actions && i < actions->count; i++)
        if (!read_action(self, actions->values[i], &self->out->actions.items[BUILT_IN_VERBS + i]))
            return false;
    return true;
}

bool check_action_conditions(reader *self, const node *actions) {
    for (size_t i = 0; actions && i < actions->count; i++)
        if (!check_predicates(self, node_get(actions->values[i], "when"),
                              &self->out->actions.items[BUILT_IN_VERBS + i].condition, false))
            return false;
    return true;
}
