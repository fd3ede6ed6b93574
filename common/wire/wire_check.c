/* Walks a stranger's bytes against the schema before they are decoded. */

#include <math.h>

#include "common/base/text.h"
#include "common/wire/messages.h"
#include "common/wire/wire.h"
#include "common/wire/wire_walk.h"

/* Two bytes of input can decode to a struct of a hundred, so the count needs its own bound. */
enum { MAX_PARTS = 1000000 };

static bool is_finite(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return isfinite(value);
}

typedef bool checker(slice rest, size_t *parts, error *err);
static checker *const checkers[NO_MESSAGE];

ALWAYS_INLINE bool check_value(const ProtobufCFieldDescriptor *field, message_type inner,
                               const wire_field *value, size_t *parts, error *err) {
    slice bytes = value->bytes;
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return checkers[inner](bytes, parts, err);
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

ALWAYS_INLINE bool check_column(const ProtobufCFieldDescriptor *field, const wire_field *value,
                                error *err) {
    if (value->type != WIRE_DELIMITED || !(field->flags & PROTOBUF_C_FIELD_FLAG_PACKED))
        return fail(err, "%s has the wrong type", field->name);
    wire_field item = {.type = wire_type_of(field)};
    for (slice packed = value->bytes; packed.size > 0;) {
        if (!wire_take_value(&packed, &item))
            return fail(err, "%s is cut off, or is not protobuf", field->name);
        if (!check_value(field, NO_MESSAGE, &item, NULL, err))
            return false;
    }
    return true;
}

ALWAYS_INLINE bool check_field(const ProtobufCFieldDescriptor *field, message_type inner,
                               const wire_field *value, size_t *parts, error *err) {
    return value->type == wire_type_of(field) ? check_value(field, inner, value, parts, err)
                                              : check_column(field, value, err);
}

/* `rest` begins with a field that is cut off or unknown. */
static bool explain_fault(const ProtobufCMessageDescriptor *type, slice rest, error *err) {
    wire_field next;
    if (!wire_take_tag(&rest, &next))
        return fail(err, "%s is cut off, or is not protobuf", type->short_name);
    const ProtobufCFieldDescriptor *field = protobuf_c_message_descriptor_get_field(type, next.id);
    return field
               ? fail(err, "%s is cut off, or is not protobuf", field->name)
               : fail(err, "%s has no field number %u in this version", type->short_name, next.id);
}

#define CHECK_FIELD(id, inner, ...) \
    case id: { \
        CONSTANT_FIELD(__VA_ARGS__); \
        if (!check_field(&field, inner, &next, parts, err)) \
            return false; \
        continue; \
    }

#define DEFINE_CHECKER(Name, descriptor, ...) \
    static bool check_##Name(slice rest, size_t *parts, error *err) { \
        for (slice before = rest; rest.size > 0; before = rest) { \
            wire_field next; \
            if (!wire_take_field(&rest, &next)) \
                return explain_fault(&descriptor, before, err); \
            if (next.type == WIRE_DELIMITED && ++*parts > MAX_PARTS) \
                return fail(err, "it has more than %d parts", MAX_PARTS); \
            switch (next.id) { EACH_FIELD_OF_##Name(CHECK_FIELD) } \
            return explain_fault(&descriptor, before, err); \
        } \
        return true; \
    }
EACH_MESSAGE(DEFINE_CHECKER)

#define CHECKER(Name, ...) check_##Name,
static checker *const checkers[] = {EACH_MESSAGE(CHECKER)};

bool wire_check(const ProtobufCMessageDescriptor *type, slice bytes, error *err) {
    size_t parts = 0;
    return checkers[message_type_of(type)](bytes, &parts, err);
}
