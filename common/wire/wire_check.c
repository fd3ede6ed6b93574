/* Walks a stranger's bytes against the schema before they are decoded. */

#include <math.h>

#include "common/base/text.h"
#include "common/wire/wire.h"
#include "common/wire/wire_walk.h"

/* Two bytes of input can decode to a struct of a hundred, so the count needs its own bound. */
enum { MAX_PARTS = 1000000 };

static bool is_finite(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return isfinite(value);
}

static bool check_message(const ProtobufCMessageDescriptor *type, slice rest, size_t *parts,
                          error *err);

ALWAYS_INLINE bool check_value(const ProtobufCFieldDescriptor *field, const wire_field *value,
                               size_t *parts, error *err) {
    slice bytes = value->bytes;
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return check_message(field->descriptor, bytes, parts, err);
    case PROTOBUF_C_TYPE_STRING:
        return text_valid_length(bytes.bytes, bytes.size) == bytes.size ||
               fail(err, "%s is not UTF-8 text, or holds a NUL", field->name);
    case PROTOBUF_C_TYPE_ENUM:
        return protobuf_c_enum_descriptor_get_value(field->descriptor, (int)value->number) ||
               fail(err, "%s has the unknown value %d", field->name, (int)value->number);
    case PROTOBUF_C_TYPE_DOUBLE:
        return is_finite(value->number) || fail(err, "%s is not a finite number", field->name);
    default:
        return true;
    }
}

static bool check_field(const ProtobufCFieldDescriptor *field, const wire_field *value,
                        size_t *parts, error *err) {
    if (value->type == WIRE_DELIMITED && ++*parts > MAX_PARTS)
        return fail(err, "it has more than %d parts", MAX_PARTS);
    wire_field item = {.type = wire_type_of(field)};
    if (value->type == item.type)
        return check_value(field, value, parts, err);
    if (value->type != WIRE_DELIMITED || field->label != PROTOBUF_C_LABEL_REPEATED)
        return fail(err, "%s has the wrong type", field->name);
    for (slice packed = value->bytes; packed.size > 0;) {
        if (!wire_take_value(&packed, &item))
            return fail(err, "%s is cut off, or is not protobuf", field->name);
        if (!check_value(field, &item, parts, err))
            return false;
    }
    return true;
}

static bool check_message(const ProtobufCMessageDescriptor *type, slice rest, size_t *parts,
                          error *err) {
    for (wire_field next; rest.size > 0;) {
        if (!wire_take_tag(&rest, &next))
            return fail(err, "%s is cut off, or is not protobuf", type->short_name);
        const ProtobufCFieldDescriptor *field = wire_field_of(type, next.id);
        if (!field)
            return fail(err, "%s has no field number %u in this version", type->short_name,
                        next.id);
        if (!wire_take_value(&rest, &next))
            return fail(err, "%s is cut off, or is not protobuf", field->name);
        if (!check_field(field, &next, parts, err))
            return false;
    }
    return true;
}

bool wire_check(const ProtobufCMessageDescriptor *type, slice bytes, error *err) {
    size_t parts = 0;
    return check_message(type, bytes, &parts, err);
}
