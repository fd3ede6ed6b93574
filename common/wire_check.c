/* Walks a stranger's bytes against the schema before protobuf-c sees them. */
#include <endian.h>
#include <math.h>

#include "common/text.h"
#include "common/wire.h"

/* Two bytes of input can decode to a struct of a hundred, so the count needs its own bound. */
enum { MAX_PARTS = 1000000 };

enum { VARINT = 0, FIXED_64 = 1, DELIMITED = 2 };

static bool take_varint(slice *rest, uint64_t *value) {
    *value = 0;
    for (unsigned shift = 0; shift < 64 && rest->size > 0; shift += 7) {
        uint8_t byte = *rest->bytes++;
        rest->size--;
        *value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static bool take_bytes(slice *rest, uint64_t size, slice *taken) {
    if (size > rest->size)
        return false;
    *taken = (slice){rest->bytes, size};
    *rest = (slice){rest->bytes + size, rest->size - size};
    return true;
}

static bool is_finite(slice bytes) {
    union {
        uint64_t bits;
        double value;
    } number;
    memcpy(&number.bits, bytes.bytes, sizeof number.bits);
    number.bits = le64toh(number.bits);
    return isfinite(number.value);
}

static bool check_message(const ProtobufCMessageDescriptor *type, slice rest, size_t *parts,
                          error *err);

/* A wire type that does not suit the field is left for protobuf-c to refuse. */
static bool check_field(const ProtobufCFieldDescriptor *field, unsigned wire_type, slice *rest,
                        size_t *parts, error *err) {
    uint64_t number;
    slice bytes;
    if (wire_type == VARINT && take_varint(rest, &number)) {
        if (field->type == PROTOBUF_C_TYPE_ENUM &&
            !protobuf_c_enum_descriptor_get_value(field->descriptor, (int)number))
            return fail(err, "%s has the unknown value %d", field->name, (int)number);
        return true;
    }
    if (wire_type == FIXED_64 && take_bytes(rest, sizeof(double), &bytes)) {
        if (field->type == PROTOBUF_C_TYPE_DOUBLE && !is_finite(bytes))
            return fail(err, "%s is not a finite number", field->name);
        return true;
    }
    if (wire_type != DELIMITED || !take_varint(rest, &number) || !take_bytes(rest, number, &bytes))
        return fail(err, "%s is cut off, or is not protobuf", field->name);
    if (++*parts > MAX_PARTS)
        return fail(err, "it has more than %d parts", MAX_PARTS);
    if (field->type == PROTOBUF_C_TYPE_STRING &&
        text_valid_length(bytes.bytes, bytes.size) < bytes.size)
        return fail(err, "%s is not UTF-8 text, or holds a NUL", field->name);
    return field->type != PROTOBUF_C_TYPE_MESSAGE ||
           check_message(field->descriptor, bytes, parts, err);
}

static bool check_message(const ProtobufCMessageDescriptor *type, slice rest, size_t *parts,
                          error *err) {
    while (rest.size > 0) {
        uint64_t tag;
        if (!take_varint(&rest, &tag) || tag > UINT32_MAX)
            return fail(err, "%s is cut off, or is not protobuf", type->short_name);
        const ProtobufCFieldDescriptor *field =
            protobuf_c_message_descriptor_get_field(type, (unsigned)(tag >> 3));
        if (!field)
            return fail(err, "%s has no field number %u in this version", type->short_name,
                        (unsigned)(tag >> 3));
        if (!check_field(field, tag & 7, &rest, parts, err))
            return false;
    }
    return true;
}

bool wire_check(const ProtobufCMessageDescriptor *type, slice bytes, error *err) {
    size_t parts = 0;
    return check_message(type, bytes, &parts, err);
}
