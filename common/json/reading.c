/* From JSON to a message. No message contains itself, so the schema bounds the recursion. */
#include <errno.h>
#include <inttypes.h>
#include <math.h>

#include "common/base/c_locale.h"
#include "common/base/text.h"
#include "common/json/base64.h"
#include "common/json/fields.h"
#include "common/json/mapping.h"

#define DIGITS "0123456789"
/* Beyond it, a double may already have been rounded. */
#define LARGEST_EXACT 0x1p53

typedef struct {
    arena *memory;
    buffer path; /* Of the value that is being read, as in ".messages[0].act". */
    error *err;
} json_reader;

static const char *place(json_reader *self) {
    return self->path.count > 0 ? buffer_text(&self->path) + 1 : "it";
}

static bool must_be(json_reader *self, const char *wanted) {
    return fail(self->err, "%s must be %s", place(self), wanted);
}

/* Any number may be written as a string. */
static bool to_decimal(const json_t *value, double *out) {
    const char *text = json_string_value(value);
    if (!text) {
        *out = json_number_value(value);
        return json_is_number(value);
    }
    char *end;
    *out = strtod_l(text, &end, c_locale());
    return *text && !*end && !text[strspn(text, DIGITS "+-.eE")] && isfinite(*out);
}

static bool to_integer(const json_t *value, bool *is_negative, uint64_t *magnitude) {
    if (json_is_integer(value)) {
        json_int_t number = json_integer_value(value);
        *is_negative = number < 0;
        *magnitude = *is_negative ? -(uint64_t)number : (uint64_t)number;
        return true;
    }
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    const char *digits = text + (*text == '-');
    if (*digits && !digits[strspn(digits, DIGITS)]) {
        errno = 0;
        *magnitude = strtoull(digits, NULL, 10);
        *is_negative = digits > text && *magnitude > 0;
        return errno == 0;
    }
    double number;
    if (!to_decimal(value, &number) || number != trunc(number) || fabs(number) > LARGEST_EXACT)
        return false;
    *is_negative = number < 0;
    *magnitude = (uint64_t)fabs(number);
    return true;
}

static bool read_integer(json_reader *self, integer_kind kind, const json_t *value, void *out) {
    uint64_t most = (kind.is_wide ? UINT64_MAX : UINT32_MAX) >> kind.is_signed;
    uint64_t most_below_zero = kind.is_signed ? most + 1 : 0;
    bool is_negative;
    uint64_t magnitude;
    if (!to_integer(value, &is_negative, &magnitude) ||
        magnitude > (is_negative ? most_below_zero : most))
        return fail(self->err, "%s must be a whole number from %s%" PRIu64 " to %" PRIu64,
                    place(self), kind.is_signed ? "-" : "", most_below_zero, most);
    uint64_t bits = is_negative ? -magnitude : magnitude;
    if (kind.is_wide)
        *(uint64_t *)out = bits;
    else
        *(uint32_t *)out = (uint32_t)bits;
    return true;
}

/* The usual slip is to leave out the prefix, as in "finished" for "PROGRESS_FINISHED". */
static bool refuse_choice(json_reader *self, const ProtobufCEnumDescriptor *type,
                          const char *typed) {
    suggestion hint = {.typed = typed};
    const char *meant = NULL;
    for (unsigned i = 0; i < type->n_values && !meant; i++) {
        const char *name = type->values[i].name;
        suggestion_consider(&hint, name);
        for (const char *gap = name; (gap = strchr(gap, '_')); gap++)
            if (strcasecmp_l(gap + 1, typed, c_locale()) == 0)
                meant = name;
    }
    hint.best = meant ? meant : hint.best;
    error_set(self->err, "%s is not a value of %s", place(self), type->short_name);
    suggestion_explain(&hint, self->err,
                       arena_format(self->memory, "give one such as \"%s\"",
                                    type->values[type->n_values - 1].name));
    return false;
}

static bool read_choice(json_reader *self, const ProtobufCEnumDescriptor *type, const json_t *value,
                        int *out) {
    const char *name = json_is_string(value) ? json_string_value(value) : "";
    const ProtobufCEnumValue *found = protobuf_c_enum_descriptor_get_value_by_name(type, name);
    int32_t number;
    if (!found && read_integer(self, (integer_kind){.is_signed = true}, value, &number))
        found = protobuf_c_enum_descriptor_get_value(type, number);
    if (!found)
        return refuse_choice(self, type, name);
    *out = found->value;
    return true;
}

static bool read_bytes(json_reader *self, const json_t *value, ProtobufCBinaryData *out) {
    slice bytes;
    if (!json_is_string(value) || !base64_decode(self->memory, json_string_value(value), &bytes))
        return must_be(self, "a string in base64");
    *out = wire_bytes(bytes);
    return true;
}

static ProtobufCMessage *read_message(json_reader *self, const ProtobufCMessageDescriptor *type,
                                      json_t *object);

static bool read_value(json_reader *self, const ProtobufCFieldDescriptor *field, json_t *value,
                       void *out) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return (*(ProtobufCMessage **)out = read_message(self, field->descriptor, value)) != NULL;
    case PROTOBUF_C_TYPE_STRING:
        if (!json_is_string(value))
            return must_be(self, "a string");
        *(char **)out = arena_text(self->memory, json_string_value(value));
        return true;
    case PROTOBUF_C_TYPE_BYTES:
        return read_bytes(self, value, out);
    case PROTOBUF_C_TYPE_DOUBLE:
        return to_decimal(value, out) || must_be(self, "a finite number");
    case PROTOBUF_C_TYPE_BOOL:
        *(protobuf_c_boolean *)out = json_is_true(value);
        return json_is_boolean(value) || must_be(self, "true or false");
    case PROTOBUF_C_TYPE_ENUM:
        return read_choice(self, field->descriptor, value, out);
    default:
        return read_integer(self, integer_kind_of(field), value, out);
    }
}

static bool read_list(json_reader *self, const ProtobufCFieldDescriptor *field, json_t *list,
                      ProtobufCMessage *message) {
    if (!json_is_array(list))
        return must_be(self, "a list, in [ ]");
    size_t count = json_array_size(list);
    uint8_t *items = arena_new(self->memory, count, value_size(field));
    *(uint8_t **)member_at(message, field->offset) = items;
    *(size_t *)member_at(message, field->quantifier_offset) = count;
    size_t path_length = self->path.count;
    for (size_t i = 0; i < count; i++) {
        self->path.count = path_length;
        buffer_format(&self->path, "[%zu]", i);
        if (!read_value(self, field, json_array_get(list, i), items + i * value_size(field)))
            return false;
    }
    return true;
}

static bool read_field(json_reader *self, const ProtobufCFieldDescriptor *field, json_t *value,
                       ProtobufCMessage *message) {
    if (field->label == PROTOBUF_C_LABEL_REPEATED)
        return read_list(self, field, value, message);
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) {
        uint32_t *chosen = member_at(message, field->quantifier_offset);
        if (*chosen)
            return fail(
                self->err, "%s cannot go with \"%s\"; keep one of them", place(self),
                protobuf_c_message_descriptor_get_field(message->descriptor, *chosen)->name);
        *chosen = field->id;
    }
    return read_value(self, field, value, member_at(message, field->offset));
}

static const ProtobufCFieldDescriptor *find_field(const ProtobufCMessageDescriptor *type,
                                                  const char *key) {
    const ProtobufCFieldDescriptor *found =
        protobuf_c_message_descriptor_get_field_by_name(type, key);
    for (unsigned i = 0; !found && i < type->n_fields; i++) {
        field_name name = camel_name(&type->fields[i]);
        if (text_equal(key, name.text))
            found = &type->fields[i];
    }
    return found;
}

static bool refuse_field(json_reader *self, const ProtobufCMessageDescriptor *type,
                         const char *key) {
    suggestion hint = {.typed = key};
    buffer remedy = {0};
    buffer_format(&remedy, "%s has", type->short_name);
    for (unsigned i = 0; i < type->n_fields; i++) {
        field_name name = camel_name(&type->fields[i]);
        suggestion_consider(&hint, arena_text(self->memory, name.text));
        buffer_format(&remedy, "%s %s", i > 0 ? "," : "", name.text);
    }
    error_set(self->err, "%s has the unknown field \"%.80s\"", place(self), key);
    suggestion_explain(&hint, self->err, buffer_text(&remedy));
    vec_free(&remedy);
    return false;
}

static bool read_member(json_reader *self, const json_t *object, const char *key, json_t *value,
                        ProtobufCMessage *message) {
    const ProtobufCFieldDescriptor *field = find_field(message->descriptor, key);
    if (!field)
        return refuse_field(self, message->descriptor, key);
    size_t path_length = self->path.count;
    buffer_format(&self->path, ".%s", key);
    if (!text_equal(key, field->name) && json_object_get(object, field->name))
        return fail(self->err, "%s is also given as \"%s\"; keep one of them", place(self),
                    field->name);
    bool read = json_is_null(value) || read_field(self, field, value, message);
    self->path.count = path_length;
    return read;
}

static ProtobufCMessage *read_message(json_reader *self, const ProtobufCMessageDescriptor *type,
                                      json_t *object) {
    ProtobufCMessage *message = wire_new_message(self->memory, type);
    bool well = json_is_object(object) || must_be(self, "an object, in { }");
    for (void *at = json_object_iter(object); well && at; at = json_object_iter_next(object, at))
        well = read_member(self, object, json_object_iter_key(at), json_object_iter_value(at),
                           message);
    return well ? message : NULL;
}

/* jansson's integers are signed and have 64 bits, so one that may not fit is made a string. */
static void quote_long_numbers(buffer *out, const char *text) {
    enum { MOST_SAFE_DIGITS = 18 };
    for (bool is_in_string = false; *text;) {
        size_t number = is_in_string ? 0 : strspn(text, DIGITS "+-.eE");
        size_t length = is_in_string && *text == '\\' && text[1] ? 2 : MAX(number, 1);
        const char *quote = number > MOST_SAFE_DIGITS ? "\"" : "";
        buffer_add_text(out, quote);
        buffer_add(out, text, length);
        buffer_add_text(out, quote);
        is_in_string ^= *text == '"';
        text += length;
    }
}

static json_t *parse(arena *memory, slice bytes, error *err) {
    const size_t strictly = JSON_DECODE_ANY | JSON_REJECT_DUPLICATES;
    if (text_valid_length(bytes.bytes, bytes.size) < bytes.size) {
        error_set(err, "it is not UTF-8 text, or holds a NUL");
        return NULL;
    }
    const char *text = bytes.size ? arena_text_part(memory, (char *)bytes.bytes, bytes.size) : "";
    json_error_t fault;
    json_t *value = json_loads(text, strictly, &fault);
    if (!value && json_error_code(&fault) == json_error_numeric_overflow) {
        buffer quoted = {0};
        quote_long_numbers(&quoted, text);
        value = json_loads(buffer_text(&quoted), strictly, &fault);
        vec_free(&quoted);
    }
    if (!value && json_error_code(&fault) == json_error_null_character)
        error_set(err, "a string in it holds a NUL; send such bytes as `data`");
    else if (!value)
        error_set(err, "it is not JSON: %s, at column %d", fault.text, fault.column);
    return value;
}

void *wire_from_json(arena *memory, const ProtobufCMessageDescriptor *type, slice text,
                     error *err) {
    json_t *value = parse(memory, text, err);
    json_reader self = {memory, .err = err};
    ProtobufCMessage *message = value ? read_message(&self, type, value) : NULL;
    vec_free(&self.path);
    json_decref(value);
    return message;
}
