#include "common/fields.h"

#include <ctype.h>

#include "common/text.h"

field_value field_get(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                      size_t item) {
    const void *at = (const char *)message + field->offset;
    if (field->label == PROTOBUF_C_LABEL_REPEATED)
        at = *(void *const *)at;
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return (field_value){FIELD_MESSAGE, .message = ((ProtobufCMessage *const *)at)[item]};
    case PROTOBUF_C_TYPE_STRING: {
        const char *text = ((char *const *)at)[item];
        return (field_value){FIELD_TEXT, .bytes = {(const uint8_t *)text, text ? strlen(text) : 0}};
    }
    case PROTOBUF_C_TYPE_BYTES: {
        ProtobufCBinaryData data = ((const ProtobufCBinaryData *)at)[item];
        return (field_value){FIELD_BYTES, .bytes = {data.data, data.len}};
    }
    case PROTOBUF_C_TYPE_DOUBLE:
        return (field_value){FIELD_DECIMAL, .decimal = ((const double *)at)[item]};
    case PROTOBUF_C_TYPE_BOOL:
        return (field_value){FIELD_BOOL, .number = ((const protobuf_c_boolean *)at)[item] != 0};
    case PROTOBUF_C_TYPE_ENUM:
        return (field_value){FIELD_ENUM, .number = ((const uint32_t *)at)[item]};
    case PROTOBUF_C_TYPE_UINT32:
        return (field_value){FIELD_UNSIGNED, .number = ((const uint32_t *)at)[item]};
    case PROTOBUF_C_TYPE_SINT64:
        return (field_value){FIELD_SIGNED, .number = ((const uint64_t *)at)[item]};
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
        return (field_value){FIELD_UNSIGNED, .number = ((const uint64_t *)at)[item]};
    default:
        abort(); /* The schema uses no other type, and a test keeps it so. */
    }
}

const char *field_enum_words(arena *memory, const ProtobufCEnumDescriptor *type, int value) {
    const ProtobufCEnumValue *found = protobuf_c_enum_descriptor_get_value(type, value);
    if (!found)
        return "unknown";
    const char *words = found->name;
    for (const char *letter = type->short_name; *letter; letter++) /* Skip the enum's own name. */
        if (isupper((unsigned char)*letter))
            words += strcspn(words, "_") + 1;
    return text_folded(memory, words);
}
