/* `types`: what a scenario adds to common sense, and the defaults for objects of each type. */
#include "scenario/reader.h"

bool read_type_list(reader *self, const node *list, char ***types, size_t *count) {
    for (size_t i = 0; i < node_item_count(list); i++) {
        const char *type = "";
        if (!node_folded(self->memory, node_item(list, i), &type, self->err))
            return false;
        arena_append(self->memory, *types, *count, wire_text(type));
    }
    return true;
}

static bool read_sense(reader *self, const node *sense, Wits__TypeDefinition *out) {
    enum { MOST_SENSES = 99 };
    if (sense && node_is_integer(sense, &(int64_t){0}))
        return node_count32(sense, 1, MOST_SENSES, &out->sense_number, self->err);
    return node_folded(self->memory, sense, (const char **)&out->sense_class, self->err);
}

static bool read_type(reader *self, const node *key, const node *entry) {
    Wits__TypeDefinition *type = wire_new(self->memory, type_definition);
    if (!node_folded(self->memory, key, (const char **)&type->name, self->err) ||
        !keys_check(KEYS_OF_TYPE, entry, self->err) ||
        !read_sense(self, node_get(entry, "sense"), type) ||
        !read_type_list(self, node_get(entry, "is a"), &type->is_a, &type->n_is_a) ||
        !read_type_list(self, node_get(entry, "found in"), &type->found_in, &type->n_found_in) ||
        !read_properties(self, entry, &(object_spec){0}))
        return false;
    if (names_add(&self->types, type->name) < self->type_defaults.count)
        return node_fail(key, self->err,
                         "the type \"%s\" is defined twice, in different spellings; keep one",
                         type->name);
    vec_push(&self->type_defaults, entry);
    /* An entry with defaults only describes the world, which agents are not told of. */
    if (type->sense_number || *type->sense_class || type->n_is_a || type->n_found_in)
        wire_append(self->memory, self->out->plan, types, type);
    return true;
}

bool read_types(reader *self, const node *types) {
    if (!node_check_map(types, "types by name", self->err))
        return false;
    for (size_t i = 0; types && i < types->count; i++)
        if (!read_type(self, types->keys[i], types->values[i]))
            return false;
    return true;
}
