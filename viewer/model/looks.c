#include "viewer/model/looks.h"

#include "common/base/output.h"
#include "common/logic/scene.h"

/* More than a legend could tell apart. */
enum { MOST_VALUES = 10 };

/* A key is a kind, and then for each trait its name, one of these, and its value as a text. */
enum { A_WORD = 'w', A_NUMBER = 'n' };

static const char *const kind_names[] = {
    [A_PLACE] = "places", [AN_AGENT] = "agents", [AN_OBJECT] = "objects"};

void looks_free(looks *self) {
    names_free(&self->known);
    json_decref(self->ranges);
    vec_free(&self->key);
}

static void add_trait(buffer *key, const char *name, constant value) {
    if (value.kind == CONSTANT_ATOM && !*value.atom)
        return;
    buffer_add(key, name, strlen(name) + 1);
    vec_push(key, value.kind == CONSTANT_ATOM ? A_WORD : A_NUMBER);
    if (value.kind == CONSTANT_ATOM)
        buffer_add_text(key, value.atom);
    else
        buffer_format(key, "%.17g",
                      value.kind == CONSTANT_INTEGER ? (double)value.integer : value.decimal);
    vec_push(key, '\0');
}

json_t *look_to_json(const looks *self, uint32_t number) {
    json_t *look = json_object();
    if (number == 0)
        return look;
    const name_entry *key = &self->known.entries.items[number - 1];
    for (const char *name = key->text + 1; name < key->text + key->length;) {
        const char *value = name + strlen(name) + 1;
        json_object_set_new(look, name,
                            *value == A_WORD ? json_string(value + 1)
                                             : json_plain_number(strtod(value + 1, NULL)));
        name = value + strlen(value) + 1;
    }
    return look;
}

static bool holds(const json_t *list, const json_t *value) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), value))
            return true;
    return false;
}

/* Each of the next two returns whether it changed the range. */
static bool stretch(json_t *range, const char *end, json_t *value, int direction) {
    const json_t *before = json_object_get(range, end);
    if (before && COMPARE(json_number_value(value), json_number_value(before)) != direction)
        return false;
    json_object_set(range, end, value);
    return true;
}

static bool list(json_t *range, json_t *value) {
    json_t *values = json_object_get(range, "values");
    if (json_is_true(json_object_get(range, "more")) || holds(values, value))
        return false;
    if (json_array_size(values) < MOST_VALUES)
        json_array_append(values, value);
    else
        json_object_set_new(range, "more", json_true());
    return true;
}

static void widen_ranges(looks *self, entity_kind kind, uint32_t number) {
    self->ranges = self->ranges ? self->ranges : looks_ranges_to_json(self);
    json_t *ranges = json_object_get(self->ranges, kind_names[kind]);
    json_t *look = look_to_json(self, number);
    const char *name;
    json_t *value;
    json_object_foreach (look, name, value) {
        if (!json_object_get(ranges, name))
            json_object_set_new(ranges, name, json_pack("{s[] sb}", "values", "more", false));
        json_t *range = json_object_get(ranges, name);
        self->edition += list(range, value);
        self->edition += json_is_number(value) && stretch(range, "least", value, -1);
        self->edition += json_is_number(value) && stretch(range, "most", value, 1);
    }
    json_decref(look);
}

uint32_t looks_number(looks *self, entity_kind kind, const char *type, const char *color,
                      attribute_list attributes) {
    self->key.count = 0;
    vec_push(&self->key, (uint8_t)kind);
    add_trait(&self->key, "type", constant_atom(type));
    add_trait(&self->key, "color", constant_atom(color));
    vec_each (each, &attributes)
        add_trait(&self->key, each->name, each->value);
    uint32_t before = names_count(&self->known);
    uint32_t number = names_add_bytes(&self->known, self->key.items, self->key.count) + 1;
    if (number > before)
        widen_ranges(self, kind, number);
    return number;
}

json_t *looks_ranges_to_json(const looks *self) {
    return self->ranges ? json_deep_copy(self->ranges)
                        : json_pack("{s{} s{} s{}}", "agents", "objects", "places");
}
