/* `objects`: what each is, what it is called, and where it lies. */
#include "common/logic/parse.h"
#include "common/logic/scene.h"
#include "scenario/reader.h"

bool read_properties(reader *self, const node *entry, object_spec *out) {
    return read_color(self, entry, &out->color) && keys_fill(self, KEYS_OF_OBJECT, entry, out) &&
           node_name(node_get(entry, "key"), &out->key, self->err) &&
           read_attributes(self, node_get(entry, "attributes"), &out->attributes);
}

bool read_object_spec(reader *self, const node *entry, object_spec *out) {
    const node *type;
    *out = (object_spec){.color = "", .source = entry};
    if (!keys_check(KEYS_OF_OBJECT, entry, self->err) ||
        !node_require(entry, "type", "NOUN", &type, self->err) ||
        !node_folded(self->memory, type, &out->type, self->err))
        return false;
    uint32_t defined = names_find(&self->types, out->type);
    out->properties = defined == NONE
                          ? entry
                          : tree_merge(self->memory, self->type_defaults.items[defined], entry);
    return read_properties(self, out->properties, out) &&
           (!out->key || out->lid != WITS__LID__LID_NONE ||
            node_fail(node_get(out->properties, "key"), self->err,
                      "only what has a lid can have a key; add `lid: closed`"));
}

static bool read_object(reader *self, const node *entry, bool appears_later) {
    object_spec object;
    const char *name = NULL;
    uint32_t count;
    if (!read_object_spec(self, entry, &object) ||
        !node_name(node_get(entry, "name"), &name, self->err) ||
        !read_copies(self, entry, self->out->objects.count, MAX_OBJECTS, "objects", &count))
        return false;
    object.appears_later = appears_later;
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
        if (objects[around.index].is_door)
            return node_fail(where, self->err, "%s is a door, which holds nothing; name a place",
                             objects[around.index].name);
        if (around.index == index || index - around.index < object->start.choices)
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
    const scenario_spec *out = self->out;
    uint32_t *counts = arena_new(
        &self->scratch, out->objects.count ? scenario_count(out, A_PLACE) : 0, sizeof *counts);
    vec_each (object, &out->objects) {
        const location *around = &object->start;
        while (around->parent.kind == AN_OBJECT)
            around = &out->objects.items[around->parent.index].start;
        uint64_t room = (uint64_t)MAX(1, around->choices) * MAX_OBJECTS_IN_A_PLACE;
        if (around->parent.kind == A_PLACE && ++counts[around->parent.index] > room)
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
        if (object->is_door || object->start.parent.index == NONE)
            continue; /* The second kind is placed by the effect that makes it. */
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
