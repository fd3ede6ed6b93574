/* `attributes` and `color`, which places, agents and objects have alike. */
#include "common/logic/parse.h"
#include "common/logic/scene.h"
#include "scenario/reader.h"

bool read_attribute_name(reader *self, const node *key, const char **out) {
    if (!node_folded(self->memory, key, out, self->err))
        return false;
    *out = text_joined(self->memory, *out);
    if (scene_has_predicate(*out, 2) || text_equal(*out, "lid") || text_equal(*out, "isa") ||
        !predicate_is_allowed(*out, 2))
        return node_fail(
            key, self->err,
            "\"%s\" cannot name an attribute, as rules give it another meaning; rename it", *out);
    vec_each (network, &self->out->networks)
        if (network->name != *out && text_equal(network->name, *out))
            return node_fail(
                key, self->err,
                "\"%s\" is a network; use `tie` and `untie` for it, or choose another name", *out);
    names_add(&self->out->attributes, *out);
    return true;
}

bool read_constant(reader *self, const node *value, constant *out) {
    *out = (constant){.kind = CONSTANT_INTEGER};
    if (node_is_integer(value, &out->integer))
        return true;
    out->kind = CONSTANT_DECIMAL;
    if (node_is_decimal(value, &out->decimal))
        return true;
    *out = (constant){CONSTANT_ATOM, .atom = ""};
    return node_is_empty(value) || node_name(value, &out->atom, self->err);
}

static int compare_attributes(const void *left, const void *right) {
    return strcmp(((const attribute *)left)->name, ((const attribute *)right)->name);
}

bool read_attributes(reader *self, const node *attributes, attribute_list *out) {
    if (!attributes)
        return true;
    if (!node_check_map(attributes, "attributes", self->err))
        return false;
    if (attributes->count > MAX_ATTRIBUTES)
        return node_fail(attributes, self->err, "anything has at most %d attributes; remove some",
                         MAX_ATTRIBUTES);
    for (size_t i = 0; i < attributes->count; i++) {
        attribute given;
        if (!read_attribute_name(self, attributes->keys[i], &given.name) ||
            !read_constant(self, attributes->values[i], &given.value))
            return false;
        if (!node_is_empty(attributes->values[i]))
            arena_append(self->memory, out->items, out->count, given);
    }
    memory_sort(out->items, out->count, sizeof *out->items, compare_attributes);
    for (size_t i = 1; i < out->count; i++)
        if (compare_attributes(&out->items[i - 1], &out->items[i]) == 0)
            return node_fail(attributes, self->err,
                             "duplicate attribute \"%s\", in another spelling; remove one",
                             out->items[i].name);
    return true;
}

bool read_color(reader *self, const node *entry, const char **out) {
    size_t color = node_key_index(entry, "color");
    if (color < entry->count && entry->values[color]->kind == NODE_SCALAR &&
        !*entry->values[color]->text)
        return node_fail(
            entry->keys[color], self->err,
            "`color` has no value; # starts a comment, so write \"#ff0000\" in quotes");
    return node_folded(self->memory, node_get(entry, "color"), out, self->err);
}

Wits__Attribute **attributes_to_wire(arena *memory, attribute_list all, const char *const *shown,
                                     size_t *count) {
    Wits__Attribute **listed = all.count ? arena_take(memory, all.count * sizeof *listed) : NULL;
    *count = 0;
    vec_each (each, &all) {
        if (shown && !text_is_among(each->name, shown))
            continue;
        Wits__Attribute *wire = listed[(*count)++] = wire_new(memory, attribute);
        wire->name = wire_text(each->name);
        wire->value = constant_to_wire(memory, each->value);
    }
    return listed;
}
