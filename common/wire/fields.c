#include "common/wire/fields.h"

#include <ctype.h>

#include "common/base/text.h"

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
