/* From a message to JSON. */
#include <inttypes.h>
#include <math.h>

#include "common/json/base64.h"
#include "common/json/fields.h"
#include "common/json/mapping.h"

static json_t *write_bytes(const ProtobufCBinaryData *bytes) {
    buffer text = {0};
    base64_encode(&text, wire_slice(*bytes));
    json_t *written = json_string(buffer_text(&text));
    vec_free(&text);
    return written;
}

static json_t *write_decimal(double number) {
    if (isfinite(number))
        return json_real(number);
    return json_string(isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
}

static json_t *write_choice(const ProtobufCEnumDescriptor *type, int number) {
    const ProtobufCEnumValue *known = protobuf_c_enum_descriptor_get_value(type, number);
    return known ? json_string(known->name) : json_integer(number);
}

/* A wide one is a string, since many languages would round it. */
static json_t *write_integer(integer_kind kind, const void *value) {
    if (kind.is_wide && kind.is_signed)
        return json_sprintf("%" PRId64, *(const int64_t *)value);
    if (kind.is_wide)
        return json_sprintf("%" PRIu64, *(const uint64_t *)value);
    return kind.is_signed ? json_integer(*(const int32_t *)value)
                          : json_integer(*(const uint32_t *)value);
}

static json_t *write_value(const ProtobufCFieldDescriptor *field, const void *value) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return wire_to_json(*(ProtobufCMessage *const *)value);
    case PROTOBUF_C_TYPE_STRING:
        return json_string(*(char *const *)value);
    case PROTOBUF_C_TYPE_BYTES:
        return write_bytes(value);
    case PROTOBUF_C_TYPE_DOUBLE:
        return write_decimal(*(const double *)value);
    case PROTOBUF_C_TYPE_BOOL:
        return json_boolean(*(const protobuf_c_boolean *)value);
    case PROTOBUF_C_TYPE_ENUM:
        return write_choice(field->descriptor, *(const int *)value);
    default:
        return write_integer(integer_kind_of(field), value);
    }
}

static bool is_set(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field) {
    static const uint8_t zeroes[sizeof(uint64_t)];
    const void *value = member_at(message, field->offset);
    const void *quantifier = member_at(message, field->quantifier_offset);
    if (field->label == PROTOBUF_C_LABEL_REPEATED)
        return *(const size_t *)quantifier > 0;
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF)
        return *(const uint32_t *)quantifier == field->id;
    if (field->type == PROTOBUF_C_TYPE_STRING)
        return **(char *const *)value != '\0';
    if (field->type == PROTOBUF_C_TYPE_BYTES)
        return ((const ProtobufCBinaryData *)value)->len > 0;
    return memcmp(value, zeroes, value_size(field)) != 0;
}

static json_t *write_field(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field) {
    const void *value = member_at(message, field->offset);
    if (field->label != PROTOBUF_C_LABEL_REPEATED)
        return write_value(field, value);
    const uint8_t *items = *(uint8_t *const *)value;
    size_t count = *(const size_t *)member_at(message, field->quantifier_offset);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, write_value(field, items + i * value_size(field)));
    return list;
}

json_t *wire_to_json(const ProtobufCMessage *message) {
    json_t *object = json_object();
    for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        if (!is_set(message, field))
            continue;
        field_name name = camel_name(field);
        json_object_set_new_nocheck(object, name.text, write_field(message, field));
    }
    return object;
}
