/* Changes to objects, as an action's effects and scheduled events both write them. */
#include "common/logic/parse.h"
#include "scenario/reader.h"

static uint32_t variable_named(const rule *condition, const node *name) {
    return condition && !text_equal(name->text, "_") ? query_variable(condition, name->text) : NONE;
}

bool read_operand(reader *self, const node *name, const rule *condition, unsigned kinds,
                  operand *out) {
    *out = (operand){{CONSTANT_ATOM, .atom = name->text}, variable_named(condition, name)};
    return out->variable != NONE || resolve_one(self, name, kinds, &(entity){0});
}

static bool read_change(reader *self, const node *key, const node *value, const rule *condition,
                        property_change *out) {
    out->name = text_folded(self->memory, key->text);
    out->value = (operand){{CONSTANT_ATOM, .atom = ""}, variable_named(condition, value)};
    if (text_equal(out->name, "lid")) {
        out->value =
            (operand){{CONSTANT_ATOM, .atom = text_folded(self->memory, value->text)}, NONE};
        return node_choice(value, KEYS("open", "closed"), &(unsigned){0}, self->err);
    }
    if (text_equal(out->name, "color"))
        return node_is_empty(value) ||
               node_folded(self->memory, value, &out->value.value.atom, self->err);
    return read_attribute_name(self, key, &out->name) &&
           read_constant(self, value, &out->value.value);
}

static bool read_changes(reader *self, const node *entry, const rule *condition, effect *out) {
    const node *changes;
    if (!node_require(entry, "to", "{color: green}", &changes, self->err) ||
        !node_check_map(changes, "new properties", self->err))
        return false;
    out->changes = arena_new(self->memory, changes->count, sizeof *out->changes);
    out->change_count = changes->count;
    for (size_t i = 0; i < changes->count; i++)
        if (!read_change(self, changes->keys[i], changes->values[i], condition, &out->changes[i]))
            return false;
    return true;
}

static bool read_destination(reader *self, const node *entry, const rule *condition, effect *out) {
    const node *destination = node_get(entry, "on");
    out->on_top = destination != NULL;
    if (destination && node_get(entry, "in"))
        return node_fail(destination, self->err,
                         "an object goes either `in` or `on` something; remove one");
    unsigned kinds =
        KIND_BIT(AN_OBJECT) | (out->on_top ? 0 : KIND_BIT(A_PLACE) | KIND_BIT(AN_AGENT));
    return (destination || node_require(entry, "in", "PLACE", &destination, self->err)) &&
           read_operand(self, destination, condition, kinds, &out->destination);
}

bool read_effect(reader *self, const node *entry, const rule *condition, effect *out) {
    static const char *const keys[][4] = {[EFFECT_MOVE] = {"move", "in", "on"},
                                          [EFFECT_SET] = {"set", "to"},
                                          [EFFECT_REMOVE] = {"remove"}};
    *out = (effect){.kind = EFFECT_MOVE};
    while (out->kind <= EFFECT_REMOVE && !node_get(entry, keys[out->kind][0]))
        out->kind++;
    if (out->kind > EFFECT_REMOVE)
        return keys_check(KEYS_OF_EFFECT, entry, self->err) &&
               node_fail(entry, self->err, "this changes nothing; add `move`, `set` or `remove`");
    if (!node_check_keys(entry, "an effect", keys[out->kind], self->err) ||
        !read_operand(self, node_get(entry, keys[out->kind][0]), condition, KIND_BIT(AN_OBJECT),
                      &out->subject))
        return false;
    if (out->kind == EFFECT_MOVE)
        return read_destination(self, entry, condition, out);
    return out->kind != EFFECT_SET ||
           (read_changes(self, entry, condition, out) && check_state_change(self, out, entry));
}
