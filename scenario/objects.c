/* `objects`: what each is, what it is called, and where it lies. */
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
    names_add(&self->attributes, *out);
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
    return strcmp((*(Wits__Attribute *const *)left)->name,
                  (*(Wits__Attribute *const *)right)->name);
}

static bool read_attributes(reader *self, const node *attributes, object_spec *out) {
    if (!attributes)
        return true;
    if (!node_check_map(attributes, "attributes", self->err))
        return false;
    if (attributes->count > MAX_ATTRIBUTES)
        return node_fail(attributes, self->err, "an object has at most %d attributes; remove some",
                         MAX_ATTRIBUTES);
    for (size_t i = 0; i < attributes->count; i++) {
        Wits__Attribute *attribute = wire_new(self->memory, attribute);
        constant value;
        if (!read_attribute_name(self, attributes->keys[i], (const char **)&attribute->name) ||
            !read_constant(self, attributes->values[i], &value))
            return false;
        attribute->value = constant_to_wire(self->memory, value);
        if (!node_is_empty(attributes->values[i]))
            arena_append(self->memory, out->attributes, out->attribute_count, attribute);
    }
    memory_sort(out->attributes, out->attribute_count, sizeof *out->attributes, compare_attributes);
    for (size_t i = 1; i < out->attribute_count; i++)
        if (compare_attributes(&out->attributes[i - 1], &out->attributes[i]) == 0)
            return node_fail(attributes, self->err,
                             "duplicate attribute \"%s\", in another spelling; remove one",
                             out->attributes[i]->name);
    return true;
}

bool read_properties(reader *self, const node *entry, object_spec *out) {
    size_t color = node_key_index(entry, "color");
    if (color < entry->count && entry->values[color]->kind == NODE_SCALAR &&
        !*entry->values[color]->text)
        return node_fail(
            entry->keys[color], self->err,
            "`color` has no value; # starts a comment, so write \"#ff0000\" in quotes");
    return keys_fill(KEYS_OF_OBJECT, entry, out, self->err) &&
           node_folded(self->memory, node_get(entry, "color"), &out->color, self->err) &&
           read_attributes(self, node_get(entry, "attributes"), out);
}

static bool read_object(reader *self, const node *entry, bool appears_later) {
    object_spec object = {.color = "", .appears_later = appears_later, .source = entry};
    const node *type;
    const char *name = NULL;
    uint32_t count;
    if (!keys_check(KEYS_OF_OBJECT, entry, self->err) ||
        !node_require(entry, "type", "NOUN", &type, self->err) ||
        !node_folded(self->memory, type, &object.type, self->err) ||
        !node_name(node_get(entry, "name"), &name, self->err) ||
        !read_copies(self, entry, self->out->objects.count, MAX_OBJECTS, "objects", &count))
        return false;
    uint32_t defined = names_find(&self->types, object.type);
    object.properties = defined == NONE
                            ? entry
                            : tree_merge(self->memory, self->type_defaults.items[defined], entry);
    if (!read_properties(self, object.properties, &object))
        return false;
    bool counted = node_get(entry, "count") != NULL;
    entity first = {AN_OBJECT, (uint32_t)self->out->objects.count};
    for (uint32_t copy = 0; copy < count; copy++) {
        object.name = name ? reader_copy_name(self, name, counted, copy) : NULL;
        object.start.parent.index = copy; /* Kept here until name_and_place_objects. */
        vec_push(&self->out->objects, object);
    }
    return !name || reader_declare(self, node_get(entry, "name"), name, counted, first, count);
}

bool read_objects(reader *self, const node *entries, bool appear_later) {
    if (entries && entries->kind == NODE_MAP && entries->count > 0 && !node_get(entries, "type") &&
        entries->values[0]->kind == NODE_MAP)
        return node_fail(entries, self->err,
                         "objects are a list; write each as `- {type: NOUN, name: %s, in: PLACE}`",
                         entries->keys[0]->text);
    for (size_t i = 0; i < node_item_count(entries); i++)
        if (!read_object(self, node_item(entries, i), appear_later))
            return false;
    return true;
}

/* The type and the next number that is free, as in chair_3. */
static bool name_after_type(reader *self, uint32_t index) {
    object_spec *object = &self->out->objects.items[index];
    const char *stem = text_joined(self->memory, object->type);
    uint32_t id = names_add(&self->auto_named, stem);
    vec_extend(&self->auto_numbers, (size_t)id + 1);
    do
        object->name = reader_copy_name(self, stem, true, self->auto_numbers.items[id]++);
    while (names_find(&self->out->names, object->name) != NONE);
    return reader_declare(self, object->source, object->name, false, (entity){AN_OBJECT, index}, 1);
}

static bool check_nesting(reader *self, uint32_t index) {
    const object_spec *objects = self->out->objects.items;
    const object_spec *object = &objects[index];
    const node *where = node_get(object->source, object->start.on_top ? "on" : "in");
    entity around = object->start.parent;
    for (unsigned depth = 1; around.kind == AN_OBJECT && depth <= MAX_NESTED_OBJECTS; depth++) {
        if (around.index == index)
            return node_fail(where, self->err,
                             "%s lies in or on itself; put it in a place or another object",
                             object->name);
        if (objects[around.index].appears_later && !object->appears_later)
            return node_fail(where, self->err, "%s appears only later; let %s appear with it",
                             objects[around.index].name, object->name);
        around = objects[around.index].start.parent;
    }
    if (around.kind != AN_OBJECT)
        return true;
    return node_fail(
        where, self->err,
        "the objects around %s form a circle, or are more than %d deep; put one of them in a place",
        object->name, MAX_NESTED_OBJECTS);
}

/* All that a search shows must fit in one percept. */
static bool check_crowding(reader *self) {
    enum { MAX_OBJECTS_IN_A_PLACE = 20000 };
    const scenario_spec *out = self->out;
    uint32_t *counts = arena_new(self->memory, out->places.count, sizeof *counts);
    vec_each (object, &out->objects) {
        entity around = object->start.parent;
        while (around.kind == AN_OBJECT)
            around = out->objects.items[around.index].start.parent;
        if (around.kind == A_PLACE && ++counts[around.index] > MAX_OBJECTS_IN_A_PLACE)
            return node_fail(object->source, self->err,
                             "a place holds at most %d objects; spread them over more places",
                             MAX_OBJECTS_IN_A_PLACE);
    }
    return true;
}

bool name_and_place_objects(reader *self) {
    uint32_t count = (uint32_t)self->out->objects.count;
    for (uint32_t i = 0; i < count; i++)
        if (!self->out->objects.items[i].name && !name_after_type(self, i))
            return false;
    vec_each (object, &self->out->objects) {
        if (!read_location(self, object->source,
                           KIND_BIT(A_PLACE) | KIND_BIT(AN_AGENT) | KIND_BIT(AN_OBJECT),
                           object->start.parent.index, &object->start))
            return false;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!check_nesting(self, i))
            return false;
    return check_crowding(self);
}
