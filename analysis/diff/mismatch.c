#include "analysis/diff/mismatch.h"

#include "analysis/story/story.h"
#include "common/wire/fields.h"

static bool are_equal(field_value left, field_value right) {
    switch (left.kind) {
    case FIELD_TEXT:
    case FIELD_BYTES:
        return slice_equal(left.bytes, right.bytes);
    case FIELD_DECIMAL:
        return left.decimal == right.decimal;
    default:
        return left.number == right.number;
    }
}

static const char *value_text(arena *memory, const ProtobufCMessage *message,
                              const ProtobufCFieldDescriptor *field, size_t item) {
    enum { MOST_SHOWN = 200 };
    json_t *whole = message_to_json(message);
    json_t *value = json_object_get(whole, field->name);
    if (field->label == PROTOBUF_C_LABEL_REPEATED)
        value = json_array_get(value, item);
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) : NULL;
    const char *shown = text ? arena_format(memory, "%.*s%s", MOST_SHOWN, text,
                                            strlen(text) > MOST_SHOWN ? "..." : "")
                             : "nothing";
    free(text);
    json_decref(whole);
    return shown;
}

static const char *field_path(arena *memory, const ProtobufCFieldDescriptor *field, size_t item) {
    return field->label == PROTOBUF_C_LABEL_REPEATED
               ? arena_format(memory, "%s[%zu]", field->name, item)
               : field->name;
}

static bool field_differs(arena *memory, const ProtobufCMessage *left,
                          const ProtobufCMessage *right, const ProtobufCFieldDescriptor *field,
                          mismatch *out) {
    size_t counts[] = {field_count(left, field), field_count(right, field)};
    size_t item = 0;
    for (; item < MIN(counts[0], counts[1]); item++) {
        field_value ours = field_get(left, field, item);
        field_value theirs = field_get(right, field, item);
        if (ours.kind != FIELD_MESSAGE && !are_equal(ours, theirs))
            break;
        if (ours.kind == FIELD_MESSAGE &&
            mismatch_find(memory, ours.message, theirs.message, out)) {
            out->path = arena_format(memory, "%s.%s", field_path(memory, field, item), out->path);
            return true;
        }
    }
    if (item == MAX(counts[0], counts[1]))
        return false;
    *out =
        (mismatch){field_path(memory, field, item),
                   {value_text(memory, left, field, item), value_text(memory, right, field, item)}};
    return true;
}

bool mismatch_find(arena *memory, const ProtobufCMessage *left, const ProtobufCMessage *right,
                   mismatch *out) {
    for (unsigned i = 0; i < left->descriptor->n_fields; i++)
        if (field_differs(memory, left, right, &left->descriptor->fields[i], out))
            return true;
    return false;
}
