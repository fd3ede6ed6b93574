/* The effects that make something: `appear` and `spawn`. */
#include "common/logic/scene.h"
#include "scenario/reader.h"

static bool read_count(reader *self, const node *count, effect_scope scope, effect *out) {
    uint32_t copies = 1;
    out->copies.variable = count ? variable_named(scope.condition, count) : NONE;
    bool read = !count || (check_variable(self, count, scope) &&
                           (out->copies.variable != NONE ||
                            node_count32(count, 0, MAX_COPIES_AT_ONCE, &copies, self->err)));
    out->copies.value.integer = copies;
    return read;
}

static bool read_attribute_changes(reader *self, const node *attributes, effect_scope scope,
                                   effect *out) {
    if (!read_attributes(self, attributes, &(attribute_list){0}))
        return false;
    for (size_t i = 0; attributes && i < attributes->count; i++)
        if (!read_change(self, attributes->keys[i], attributes->values[i], scope, out))
            return false;
    return true;
}

bool read_spawn(reader *self, const node *entry, effect_scope scope, effect *out) {
    const node *name = node_get(entry, "spawn");
    suggestion hint = {.typed = ""};
    if (!node_name(name, &hint.typed, self->err))
        return false;
    vec_each (cohort, &self->out->cohorts) {
        suggestion_consider(&hint, cohort->seats->name);
        if (!text_equal(cohort->seats->name, hint.typed))
            continue;
        cohort->is_spawned = true;
        out->source = (uint32_t)(cohort - self->out->cohorts.items);
        bool has_a_start = !node_get(entry, "in") && cohort->start.parent.kind != NOWHERE;
        return (has_a_start || read_destination(self, entry, scope, ANY_KIND, out)) &&
               read_count(self, node_get(entry, "count"), scope, out) &&
               read_attribute_changes(self, node_get(entry, "attributes"), scope, out);
    }
    node_explain(name, self->err, "there is no entry \"%s\" under `agents`", hint.typed);
    suggestion_explain(&hint, self->err, "add one, with `count: 0` if none is there at the start");
    return false;
}

/* What is left is the same for every copy, and so can be its prototype. */
static const node *without_varying_keys(reader *self, const node *entry) {
    for (const char *const *key =
             KEYS("in", "on", "count", "attributes", "color", "size", "lid", "state");
         *key; key++) {
        const node *value = node_get(entry, *key);
        bool varies = text_is_among(*key, WORDS("in", "on", "count", "attributes")) ||
                      (value && !value->quoted && *value->text >= 'A' && *value->text <= 'Z');
        entry = varies ? tree_with(self->memory, entry, *key, NULL) : entry;
    }
    return entry;
}

bool declare_named_appearances(reader *self, const node *owners) {
    for (size_t i = 0; owners && owners->kind == NODE_MAP && i < owners->count; i++) {
        const node *effects = node_get(owners->values[i], "effects");
        for (size_t k = 0; k < node_item_count(effects); k++) {
            const node *entry = node_get(node_item(effects, k), "appear");
            if (!node_get(entry, "name"))
                continue;
            if (!read_objects(self, without_varying_keys(self, entry), true))
                return false;
            vec_last(&self->out->objects)->start.parent.index = NONE;
        }
    }
    return true;
}

static bool add_prototype(reader *self, const node *entry) {
    object_spec made;
    if (!read_object_spec(self, entry, &made) || !read_nature(self, made.properties, &made.smart))
        return false;
    vec_push(&self->out->prototypes, made);
    return true;
}

static const node *with_type(reader *self, const node *entry, const char *type) {
    node *word = arena_copy(self->memory, node_get(entry, "type"), sizeof *word);
    word->text = arena_text(self->memory, type);
    return tree_with(self->memory, entry, "type", word);
}

static bool add_prototypes(reader *self, const node *entry, bool type_varies, effect *out) {
    out->source = (uint32_t)(self->out->objects.count + self->out->prototypes.count);
    out->source_count = 1 + (type_varies ? names_count(&self->types) : 0);
    bool read = add_prototype(self, type_varies ? with_type(self, entry, "thing") : entry);
    for (uint32_t type = 0; read && type + 1 < out->source_count; type++)
        read = add_prototype(self, with_type(self, entry, names_text(&self->types, type)));
    return read;
}

/* Each value that is a variable, and each attribute, becomes a change to the new object. */
static bool read_varying_keys(reader *self, const node *entry, const node *fixed,
                              effect_scope scope, effect *out) {
    for (size_t i = 0; i < entry->count; i++) {
        const char *key = text_folded(self->memory, entry->keys[i]->text);
        const node *value = entry->values[i];
        bool is_variable = variable_named(scope.condition, value) != NONE;
        bool may_vary = text_is_among(key, WORDS("color", "size", "lid", "state")) ||
                        (text_equal(key, "type") && !node_get(entry, "name"));
        if (text_is_among(key, WORDS("in", "on", "count", "attributes")) || node_is_empty(value))
            continue;
        if (is_variable && !may_vary)
            return node_fail(value, self->err,
                             "the `%s` of this object cannot be a variable; write the value itself",
                             key);
        if (may_vary && (is_variable || !node_get(fixed, key)
                             ? !read_change(self, entry->keys[i], value, scope, out)
                             : !check_variable(self, value, scope)))
            return false;
    }
    return read_attribute_changes(self, node_get(entry, "attributes"), scope, out);
}

static bool read_spot_of_prototype(reader *self, const node *entry, effect *out) {
    object_spec *made = (object_spec *)scenario_prototype(self->out, out->source);
    if (!node_get(entry, "at"))
        return true;
    if (out->destination.variable != NONE || out->source_count > 1)
        return node_fail(node_get(entry, "at"), self->err,
                         "a spot goes only with a named place and type; remove `at`");
    out->destination.value = constant_atom("");
    return read_location(self, entry, ANY_KIND, 0, &made->start);
}

bool read_appearance(reader *self, const node *effect_entry, effect_scope scope, effect *out) {
    const node *entry = node_get(effect_entry, "appear");
    const node *name = node_get(entry, "name");
    const node *type;
    if (!keys_check(KEYS_OF_OBJECT, entry, self->err) ||
        !node_require(entry, "type", "NOUN", &type, self->err))
        return false;
    if (name && node_get(entry, "count"))
        return node_fail(
            node_get(entry, "count"), self->err,
            "copies that an effect makes are named after their type; remove `name` or `count`");
    const node *fixed = without_varying_keys(self, entry);
    out->source = name ? scenario_find(self->out, name->text).index : NONE;
    out->source_count = 1;
    return read_varying_keys(self, entry, fixed, scope, out) &&
           (name ||
            add_prototypes(self, fixed, variable_named(scope.condition, type) != NONE, out)) &&
           read_destination(self, entry, scope, ANY_KIND, out) &&
           read_spot_of_prototype(self, entry, out) &&
           read_count(self, node_get(entry, "count"), scope, out);
}
