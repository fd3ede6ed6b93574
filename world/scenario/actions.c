/* `actions`: verbs that a scenario defines by their conditions and effects. */
#include "common/logic/parse.h"
#include "world/scenario/events.h"
#include "world/scenario/reader.h"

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
    static const char *const words[] = {"get",    "fetch", "visit",    "idle",     "explore",
                                        "wander", "do",    "in every", "for each", "in",
                                        "on",     "to",    "with",     "topic",    "refusal",
                                        "lost",   "note",  "sense",    "teach",    "revise"};
    bool reserved = names_find(&self->out->verbs, verb) != NONE ||
                    event_predicate_find(text_joined(self->memory, verb));
    for (size_t i = 0; i < COUNT_OF(words); i++)
        reserved |= text_equal(verb, words[i]);
    return reserved;
}

static bool read_action(reader *self, const node *key, const node *entry) {
    const char *verb = "";
    action_spec action = {.ticks = 1, .otherwise = "conditions not met"};
    action.condition = (rule){.head.predicate = NONE,
                              .variable_count = GIVEN_VARIABLES,
                              .variable_names = (const char **)given_variables};
    const node *when = node_get(entry, "when");
    if (!node_folded(self->memory, key, &verb, self->err) ||
        !node_check_keys(entry, "an action", KEYS("when", "effects", "ticks", "otherwise"),
                         self->err) ||
        !node_count32(node_get(entry, "ticks"), 1, UINT32_MAX, &action.ticks, self->err) ||
        !node_name(node_get(entry, "otherwise"), &action.otherwise, self->err) ||
        (when && !read_query(self, when, given_variables, GIVEN_VARIABLES, &action.condition)))
        return false;
    if (is_reserved(self, verb))
        return node_fail(key, self->err,
                         "\"%s\" has a meaning already; give the action another name", verb);
    const node *effects = node_get(entry, "effects");
    action.effect_count = node_item_count(effects);
    action.effects = arena_new(self->memory, action.effect_count, sizeof *action.effects);
    for (size_t i = 0; i < action.effect_count; i++)
        if (!read_effect(self, node_item(effects, i), &action.condition, &action.effects[i]))
            return false;
    names_add(&self->out->verbs, verb);
    vec_push(&self->out->actions, action);
    return true;
}

bool read_actions(reader *self, const node *actions) {
    if (!node_check_map(actions, "actions by name", self->err))
        return false;
    for (size_t i = 0; actions && i < actions->count; i++)
        if (!read_action(self, actions->keys[i], actions->values[i]))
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
