/* Effects, as actions, events and laws all write them. */
#include <ctype.h>

#include "common/logic/parse.h"
#include "common/logic/scene.h"
#include "scenario/reader.h"

uint32_t variable_named(const rule *condition, const node *value) {
    return condition && !text_equal(value->text, "_") ? query_variable(condition, value->text)
                                                      : NONE;
}

bool check_variable(reader *self, const node *value, effect_scope scope) {
    bool is_known = variable_named(scope.condition, value) != NONE;
    if (is_known && scope.is_law && *value->text == '_')
        return node_fail(
            value, self->err,
            "a match has no value for %s, as it starts with _; give it a capital letter instead",
            value->text);
    if (is_known || !scope.condition || value->quoted || !isupper((unsigned char)*value->text) ||
        scenario_find(self->out, value->text).kind != NOWHERE)
        return true;
    if (strpbrk(value->text, "+-*/"))
        return node_fail(
            value, self->err,
            "an effect does not calculate; add `Result is %.80s` to `when`, and write Result here",
            value->text);
    return node_fail(
        value, self->err,
        "`when` has no variable %s; bind it there, or put it in quotes if it is a word",
        value->text);
}

bool read_operand(reader *self, const node *name, const rule *condition, unsigned kinds,
                  operand *out) {
    *out = (operand){constant_atom(name->text), variable_named(condition, name)};
    return out->variable != NONE || resolve_one(self, name, kinds, &(entity){0});
}

static bool read_party(reader *self, const node *name, effect_scope scope, unsigned kinds,
                       operand *out) {
    *out = (operand){constant_atom(name->text), NONE};
    return (!scope.is_law || check_variable(self, name, scope)) &&
           (scenario_may_make(self->out, name->text) ||
            read_operand(self, name, scope.condition, kinds, out));
}

static bool read_value(reader *self, const char *name, const node *value, constant *out) {
    int64_t size = 0;
    if (text_equal(name, "lid") &&
        !node_choice(value, KEYS("open", "closed"), &(unsigned){0}, self->err))
        return false;
    if (text_equal(name, "size") && !read_length(self, value, 1, &size))
        return false;
    if (text_equal(name, "type") && node_is_empty(value))
        return node_fail(value, self->err, "everything has a type; write the new one");
    if (text_is_among(name, WORDS("lid", "type", "color")))
        return node_is_empty(value) || node_folded(self->memory, value, &out->atom, self->err);
    return read_constant(self, value, out);
}

bool read_change(reader *self, const node *key, const node *value, effect_scope scope,
                 effect *out) {
    property_change change = {text_folded(self->memory, key->text),
                              {constant_atom(""), variable_named(scope.condition, value)}};
    bool is_attribute = !text_is_among(change.name, WORDS("lid", "type", "color", "size"));
    /* An action's `set` has always taken any other capitalised word for itself. */
    bool is_strict = scope.is_law || out->kind != EFFECT_SET;
    if ((is_attribute && !read_attribute_name(self, key, &change.name)) ||
        (is_strict && !check_variable(self, value, scope)) ||
        (change.value.variable == NONE &&
         !read_value(self, change.name, value, &change.value.value)))
        return false;
    if (is_attribute)
        vec_push(&self->out->changed_attributes, key);
    arena_append(self->memory, out->changes, out->change_count, change);
    return true;
}

/* An effect on a variable can be checked only when it happens. */
static bool check_change(reader *self, const node *key, entity subject) {
    const char *name = text_folded(self->memory, key->text);
    bool is_for_objects = text_is_among(
        name, subject.kind == A_PLACE ? WORDS("lid", "size", "color") : WORDS("lid", "size"));
    return subject.kind == NOWHERE || subject.kind == AN_OBJECT || !is_for_objects ||
           node_fail(key, self->err, "%s has no `%s`; set one of its attributes instead",
                     subject.kind == A_PLACE ? "a place" : "an agent", name);
}

static entity named_subject(const reader *self, const effect *what) {
    return what->subject.variable == NONE ? scenario_find(self->out, what->subject.value.atom)
                                          : (entity){0};
}

static bool read_set(reader *self, const node *entry, effect_scope scope, effect *out) {
    const node *changes;
    if (!read_party(self, node_get(entry, "set"), scope, ANY_KIND, &out->subject) ||
        !node_require(entry, "to", "{color: green}", &changes, self->err) ||
        !node_check_map(changes, "new properties", self->err))
        return false;
    for (size_t i = 0; i < changes->count; i++)
        if (!check_change(self, changes->keys[i], named_subject(self, out)) ||
            !read_change(self, changes->keys[i], changes->values[i], scope, out))
            return false;
    return check_state_change(self, out, entry);
}

bool read_destination(reader *self, const node *entry, effect_scope scope, unsigned kinds,
                      effect *out) {
    const node *destination = node_get(entry, "on");
    out->on_top = destination != NULL;
    if (destination && node_get(entry, "in"))
        return node_fail(destination, self->err,
                         "an object goes either `in` or `on` something; remove one");
    if (!destination && !node_require(entry, "in", "PLACE", &destination, self->err))
        return false;
    kinds = out->on_top ? KIND_BIT(AN_OBJECT) : kinds;
    return destination->kind == NODE_MAP
               ? read_any(self, destination, kinds, &out->any)
               : read_party(self, destination, scope, kinds, &out->destination);
}

static bool read_loose_subject(reader *self, const node *name, effect_scope scope, effect *out) {
    if (!read_party(self, name, scope, KIND_BIT(AN_AGENT) | KIND_BIT(AN_OBJECT), &out->subject))
        return false;
    entity subject = named_subject(self, out);
    return subject.kind != AN_OBJECT || !self->out->objects.items[subject.index].is_door ||
           node_fail(name, self->err,
                     "%s is a door, which stays where it is; set its `lid` instead", name->text);
}

static bool read_move(reader *self, const node *entry, effect_scope scope, effect *out) {
    if (!read_loose_subject(self, node_get(entry, "move"), scope, out))
        return false;
    if (named_subject(self, out).kind == AN_AGENT && node_get(entry, "on"))
        return node_fail(node_get(entry, "on"), self->err,
                         "an agent is always in a place; write `in` for `on`");
    return read_destination(self, entry, scope, ANY_KIND, out);
}

static bool read_removal(reader *self, const node *entry, effect_scope scope, effect *out) {
    return read_loose_subject(self, node_get(entry, "remove"), scope, out);
}

static bool read_tie(reader *self, const node *entry, effect_scope scope, effect *out) {
    const node *pair = node_get(entry, out->kind == EFFECT_TIE ? "tie" : "untie");
    if (pair->kind != NODE_LIST || pair->count != 2 ||
        text_equal(pair->values[0]->text, pair->values[1]->text))
        return node_fail(pair, self->err, "a tie is between two agents; write them as [A, B]");
    return read_party(self, pair->values[0], scope, KIND_BIT(AN_AGENT), &out->subject) &&
           read_party(self, pair->values[1], scope, KIND_BIT(AN_AGENT), &out->destination) &&
           find_network(self, entry, node_get(entry, "by"), &out->source);
}

/* Only now can later effects use the variable. */
static bool read_alias(reader *self, const node *name, effect_scope scope, effect *out) {
    rule *condition = scope.condition;
    if (!name)
        return true;
    if (!condition || !isupper((unsigned char)*name->text) ||
        variable_named(condition, name) != NONE || out->copies.variable != NONE ||
        out->copies.value.integer != 1)
        return node_fail(name, self->err,
                         "`as` names one new thing for the later effects of an action or a law; "
                         "write a new variable, such as Child, and no `count`");
    const char **all = arena_new(self->memory, condition->variable_count + 1, sizeof *all);
    for (uint32_t i = 0; i < condition->variable_count; i++)
        all[i] = condition->variable_names[i];
    all[condition->variable_count] = name->text;
    condition->variable_names = all;
    out->made = condition->variable_count++;
    return true;
}

bool read_effect(reader *self, const node *entry, effect_scope scope, effect *out) {
    static const struct {
        const char *keys[6];
        bool (*read)(reader *self, const node *entry, effect_scope scope, effect *out);
    } kinds[] = {
        [EFFECT_MOVE] = {{"move", "in", "on"}, read_move},
        [EFFECT_SET] = {{"set", "to"}, read_set},
        [EFFECT_REMOVE] = {{"remove"}, read_removal},
        [EFFECT_APPEAR] = {{"appear", "as"}, read_appearance},
        [EFFECT_SPAWN] = {{"spawn", "in", "attributes", "count", "as"}, read_spawn},
        [EFFECT_TIE] = {{"tie", "by"}, read_tie},
        [EFFECT_UNTIE] = {{"untie", "by"}, read_tie},
    };
    const operand nothing = {constant_atom(""), NONE};
    *out = (effect){EFFECT_MOVE, nothing, nothing,
                    .copies = {{CONSTANT_INTEGER, .integer = 1}, NONE}, .made = NONE};
    while (out->kind < COUNT_OF(kinds) && !node_get(entry, kinds[out->kind].keys[0]))
        out->kind++;
    if (out->kind == COUNT_OF(kinds))
        return keys_check(KEYS_OF_EFFECT, entry, self->err) &&
               node_fail(entry, self->err,
                         "this changes nothing; add `move`, `set`, `remove`, `appear`, `spawn`, "
                         "`tie` or `untie`");
    return node_check_keys(entry, "an effect", kinds[out->kind].keys, self->err) &&
           kinds[out->kind].read(self, entry, scope, out) &&
           read_alias(self, node_get(entry, "as"), scope, out);
}

static bool check_parameters(reader *self, const node *tree, const rule *condition) {
    for (size_t i = 0; tree && i < tree->count; i++)
        if (!check_parameters(self, tree->values[i], condition))
            return false;
    return !tree || !tree->is_substitute || variable_named(condition, tree) == NONE ||
           node_fail(tree, self->err,
                     "this parameter's value, %s, is also a variable where an effect uses it; "
                     "rename the variable",
                     tree->text);
}

bool read_effects(reader *self, const node *list, effect_scope scope, effect_list *out) {
    enum { MAX_EFFECTS = 1000 };
    out->count = node_item_count(list);
    if (out->count > MAX_EFFECTS)
        return node_fail(list, self->err, "an action or a law has at most %d effects; split it",
                         MAX_EFFECTS);
    out->items = arena_new(self->memory, out->count, sizeof *out->items);
    for (size_t i = 0; i < out->count; i++)
        if (!read_effect(self, node_item(list, i), scope, &out->items[i]))
            return false;
    return check_parameters(self, list, scope.condition);
}
