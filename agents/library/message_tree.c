#include "message_tree.h"

#include <float.h>

#include "common/base/text.h"
#include "common/wire/fields.h"
#include "common/yaml/read.h"
#include "language.h"

static bool read_enum(arena *memory, const ProtobufCEnumDescriptor *type, const node *value,
                      int *out, error *err) {
    const char **choices = arena_new(memory, type->n_values + 1, sizeof *choices);
    for (unsigned i = 0; i < type->n_values; i++)
        choices[i] = field_enum_words(memory, type, type->values[i].value);
    unsigned chosen = 0;
    bool read = node_choice(value, choices, &chosen, err);
    *out = type->values[chosen].value;
    return read;
}

static bool read_value(arena *memory, const ProtobufCFieldDescriptor *field, const node *value,
                       void *out, error *err) {
    bool is_so = false;
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        *(void **)out = message_from_tree(memory, field->descriptor, value, err);
        return *(void **)out != NULL;
    case PROTOBUF_C_TYPE_STRING:
        *(const char **)out = "";
        return node_text(value, out, err);
    case PROTOBUF_C_TYPE_DOUBLE:
        return node_number(value, -DBL_MAX, DBL_MAX, out, err);
    case PROTOBUF_C_TYPE_ENUM:
        return read_enum(memory, field->descriptor, value, out, err);
    case PROTOBUF_C_TYPE_UINT32:
        return node_count32(value, 0, UINT32_MAX, out, err);
    case PROTOBUF_C_TYPE_UINT64:
        return node_count(value, 0, INT64_MAX, out, err);
    case PROTOBUF_C_TYPE_SINT64:
        return node_is_integer(value, out) || node_fail(value, err, "expected a whole number");
    case PROTOBUF_C_TYPE_BOOL:
        if (!node_bool(value, &is_so, err))
            return false;
        *(protobuf_c_boolean *)out = is_so;
        return true;
    default:
        return node_fail(value, err, "%s cannot be written as text; leave it out", field->name);
    }
}

static size_t item_size(const ProtobufCFieldDescriptor *field) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
    case PROTOBUF_C_TYPE_STRING:
        return sizeof(void *);
    case PROTOBUF_C_TYPE_BOOL:
    case PROTOBUF_C_TYPE_ENUM:
    case PROTOBUF_C_TYPE_UINT32:
        return sizeof(uint32_t);
    default:
        return sizeof(uint64_t);
    }
}

static bool read_field(arena *memory, char *message, const ProtobufCFieldDescriptor *field,
                       const node *value, error *err) {
    void *at = message + field->offset;
    void *quantifier = message + field->quantifier_offset;
    if (field->label != PROTOBUF_C_LABEL_REPEATED)
        return read_value(memory, field, value, at, err);
    size_t count = *(size_t *)quantifier = node_item_count(value);
    char *items = *(void **)at = arena_new(memory, count, item_size(field));
    for (size_t i = 0; i < count; i++)
        if (!read_value(memory, field, node_item(value, i), items + i * item_size(field), err))
            return false;
    return true;
}

void *message_from_tree(arena *memory, const ProtobufCMessageDescriptor *type, const node *map,
                        error *err) {
    if (map->kind == NODE_SCALAR && type == &wits__theory__descriptor) {
        error cause;
        void *parsed = read_theory_text(memory, map->text, &cause);
        if (!parsed)
            node_explain(map, err, "%s", cause.message);
        return parsed;
    }
    const char **keys = arena_new(memory, type->n_fields + 1, sizeof *keys);
    for (unsigned i = 0; i < type->n_fields; i++)
        keys[i] = text_folded(memory, type->fields[i].name);
    if (!node_check_keys(map, arena_format(memory, "a %s", type->short_name), keys, err))
        return NULL;
    void *message = wire_new_message(memory, type);
    for (unsigned i = 0; i < type->n_fields; i++) {
        const node *value = node_get(map, keys[i]);
        if (value && !read_field(memory, message, &type->fields[i], value, err))
            return NULL;
    }
    return message;
}
