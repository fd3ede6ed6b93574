/* `actions`: verbs that a scenario defines by their conditions and effects. */
#include "common/logic/parse.h"
#include "common/wire/failures.h"
#include "scenario/reader.h"

static void declare_verb(reader *self, const char *verb, uint32_t ticks) {
    if (names_add(&self->out->verbs, verb) < self->out->actions.count)
        return;
    rule always = {.head.predicate = NONE,
                   .variable_count = GIVEN_VARIABLES,
                   .variable_names = (const char **)given_variables};
    vec_push(&self->out->actions,
             (action_spec){ticks, always, .otherwise = failure_words(FAILURE_OF_CONDITION)});
}

void declare_built_in_verbs(reader *self) {
    for (size_t verb = 0; verb < built_in_verb_count; verb++)
        declare_verb(self, built_in_verbs[verb].event.name, MAX(1, built_in_verbs[verb].ticks));
}

bool read_durations(reader *self, const node *durations) {
    bool read = keys_check(KEYS_OF_DURATIONS, durations, self->err);
    for (size_t verb = 0; read && verb < built_in_verb_count; verb++)
        read = read_ticks32(self, node_get(durations, built_in_verbs[verb].event.name), 1,
                            &self->out->actions.items[verb].ticks);
    return read;
}

/* A verb is also a key in tasks and steps, a kind in the log and a predicate in expectations. */
static bool is_reserved(reader *self, const char *verb) {
    bool is_of_an_effect = text_is_among(verb, WORDS("spawn", "tie", "untie"));
    return names_find(&self->out->verbs, verb) != NONE ||
           (event_kind_find(text_joined(self->memory, verb)) && !is_of_an_effect) ||
           (task_kind_find(verb) && !text_is_among(verb, WORDS("achieve", "request"))) ||
           text_is_among(verb,
                         WORDS("get", "ask", "do", "in every", "for each", "in", "on", "to", "with",
                               "topic", "refusal", "lost", "note", "listen", "smell"));
}

bool declare_action(reader *self, const node *name) {
    const char *verb = "";
    if (!node_folded(self->memory, name, &verb, self->err))
        return false;
    if (is_reserved(self, verb))
        return node_fail(name, self->err,
                         "\"%s\" has a meaning already; give the action another name", verb);
    declare_verb(self, verb, 1);
    return true;
}

static uint32_t number_of(reader *self, const node *name) {
    return names_find(&self->out->verbs, text_folded(&self->scratch, name->text));
}

static bool is_built_in(reader *self, const node *name) {
    return number_of(self, name) < built_in_verb_count;
}

/* Touch and taste exist unasked, but are like the scenario's own in that it may define them. */
bool declare_actions(reader *self, const node *actions) {
    if (!node_check_map(actions, "actions by name", self->err))
        return false;
    for (size_t i = 0; actions && i < actions->count; i++)
        if (!is_built_in(self, actions->keys[i]) && !declare_action(self, actions->keys[i]))
            return false;
    declare_verb(self, "touch", 1);
    declare_verb(self, "taste", 1);
    return true;
}

static bool takes_an_object(uint32_t verb) {
    return verb >= built_in_verb_count || built_in_verbs[verb].targets != 0;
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

static bool read_action(reader *self, const node *name, const node *entry) {
    action_spec *out = &self->out->actions.items[number_of(self, name)];
    const node *when = node_get(entry, "when");
    if (is_built_in(self, name) &&
        (out->source || !when || node_get(entry, "effects") || node_get(entry, "ticks")))
        return node_fail(name, self->err,
                         "\"%s\" has a meaning already; give the action another name, or give the "
                         "built-in one only "
                         "`when` and `otherwise`",
                         name->text);
    out->source = entry;
    return keys_check(KEYS_OF_ACTION, entry, self->err) &&
           read_ticks32(self, node_get(entry, "ticks"), 1, &out->ticks) &&
           node_name(node_get(entry, "otherwise"), &out->otherwise, self->err) &&
           (!when || read_query(self, when, given_variables, GIVEN_VARIABLES, &out->condition)) &&
           read_effects(self, node_get(entry, "effects"), (effect_scope){&out->condition},
                        &out->effects);
}

bool read_actions(reader *self, const node *actions) {
    for (size_t i = 0; actions && i < actions->count; i++)
        if (!read_action(self, actions->keys[i], actions->values[i]))
            return false;
    return true;
}

bool check_action_conditions(reader *self) {
    vec_each (action, &self->out->actions)
        if (!check_predicates(self, node_get(action->source, "when"), &action->condition, false))
            return false;
    return true;
}
